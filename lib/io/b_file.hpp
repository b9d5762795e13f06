// The OEIS's table of a sequence: `n value` on each line, and comments after `#`.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "pegwise/core/big_integer.hpp"

namespace pegwise::io {

/// Also reads the two columns as a spreadsheet saves them, below any headings.
/// Throws an InputError that names the line.
std::map<std::int64_t, BigInteger> read_b_file(const std::string& path);

}  // namespace pegwise::io
