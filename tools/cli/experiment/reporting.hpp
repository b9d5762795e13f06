#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pegwise/cli/command.hpp"

namespace pegwise::cli {

/// Writes the report on `folders` to `out`, and prints its tables as text or JSON.
ExitCode report_on(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& out,
                   const std::string& format);

}  // namespace pegwise::cli
