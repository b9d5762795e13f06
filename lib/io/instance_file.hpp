#pragma once

#include <string>
#include <string_view>

#include "pegwise/core/instance.hpp"

namespace pegwise::io {

/// Reads the file of `--instance`: a JSON object, a PDDL problem, or the metadata of a Reasoning Gym task.
Description read_instance_file(const std::string& path);

/// The same for text in memory. Errors name `source`.
Description read_instance_text(std::string_view text, std::string_view source);

}  // namespace pegwise::io
