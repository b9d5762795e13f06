#pragma once

#include <cstddef>
#include <string>

namespace pegwise {

/// A whole text file, without its byte order mark; `-` is standard input.
/// Throws an InputError if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes = std::size_t{256} << 20);

}  // namespace pegwise
