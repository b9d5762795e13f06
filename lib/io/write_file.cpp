#include "pegwise/io/write_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "pegwise/core/text.hpp"
#include "pegwise/io/output.hpp"

namespace pegwise::io {

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code shows_on_opening;
  std::filesystem::create_directories(path.parent_path(), shows_on_opening);
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) {
    throw WriteError(fmt::format("cannot write {}: {}", in_quotes(path.string()), std::strerror(errno)));
  }
}

}  // namespace pegwise::io
