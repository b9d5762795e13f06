// Long JSON strings, which the JSON library reads a byte at a time: several times slower than we judge them.
#pragma once

#include <string>
#include <string_view>

namespace pegwise::io {

/// The length of the value that `text` begins with, or 0 if it does not end. It is not validated.
std::size_t json_value_length(std::string_view text);

/// The text of a string, given without its quotes. Throws an InputError for a bad escape.
std::string unescape_json(std::string_view text);

}  // namespace pegwise::io
