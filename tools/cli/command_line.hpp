#pragma once

#include <string>
#include <vector>

#include "pegwise/core/catalogue.hpp"

namespace pegwise::cli {

/// Runs the command in `words`, which leave out the program's name, and returns the exit code.
int run_command_line(const Catalogue& catalogue, const std::vector<std::string>& words);

}  // namespace pegwise::cli
