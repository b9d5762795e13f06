#pragma once

#include "pegwise/cli/command.hpp"

namespace pegwise::cli {

std::string overview(const std::vector<Command>& commands);
std::string help_text(const Command& command);

}  // namespace pegwise::cli
