#pragma once

#include <filesystem>
#include <string_view>

namespace pegwise::io {

/// Writes or replaces a file, and makes the folders above it. Throws WriteError.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace pegwise::io
