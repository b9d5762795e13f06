#pragma once

#include <string>

#include "pegwise/cli/command.hpp"

namespace pegwise::cli {

/// Reads a JSON object whose keys are the command's options. A file that it names is relative to it.
Arguments read_config_file(const std::string& path, const Command& command);

}  // namespace pegwise::cli
