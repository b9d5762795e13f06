#include "pegwise/io/write_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "pegwise/core/text.hpp"

namespace pegwise::io {

void write_file(const std::filesystem::path& path, std::string_view text) {
  write_file(path, [&](const Output& output) { output(text); });
}

void write_file(const std::filesystem::path& path, const std::function<void(const Output&)>& write) {
  std::error_code shows_on_opening;
  std::filesystem::create_directories(path.parent_path(), shows_on_opening);
  std::ofstream file(path, std::ios::binary);
  const auto check = [&](const std::ostream& stream) {
    if (!stream)
      throw WriteError(fmt::format("cannot write {}: {}", in_quotes(path.string()), std::strerror(errno)));
  };
  write([&](std::string_view text) { check(file << text); });
  check(file.flush());
}

}  // namespace pegwise::io
