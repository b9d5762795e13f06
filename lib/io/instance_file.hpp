#pragma once

#include <string>

#include "pegwise/core/instance.hpp"

namespace pegwise::io {

/// Reads the file of `--instance`.
Description read_instance_file(const std::string& path);

}  // namespace pegwise::io
