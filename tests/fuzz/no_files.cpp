// A fuzzer's input may name any path, so the fuzzers are linked with readers that open none.
#include "pegwise/core/error.hpp"
#include "pegwise/core/file.hpp"
#include "pegwise/puzzles/dot.hpp"

namespace pegwise {

std::string read_file(const std::string& /*path*/, std::size_t /*most_bytes*/) {
  throw InputError("a fuzzer reads no files");
}

DotGraph read_dot(const std::string& /*path*/) { throw InputError("a fuzzer reads no files"); }

}  // namespace pegwise
