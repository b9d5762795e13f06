// The syntax of bracketed lists, as JSON, Python and their kin write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pegwise::io::plans {

constexpr std::size_t longest_item = 1 << 12;
constexpr int deepest_item = 64;

/// The length of the commas, spaces and comments that `text` begins with. Adds its line breaks to `line`.
inline std::size_t gap_length(std::string_view text, std::uint64_t& line) {
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '#' || (letter == '/' && text.substr(at).starts_with("//"))) {
      const std::size_t end = text.find('\n', at);
      if (end == std::string_view::npos) return text.size();
      at = end - 1;
    } else if (letter == '\n') {
      ++line;
    } else if (letter != ',' && letter != ' ' && letter != '\r' && letter != '\t') {
      break;
    }
  }
  return at;
}

/// The length of the item that `text` begins with: a string, a bracketed group, or a bare word.
/// 0 if it does not end within `longest_item`. Throws an InputError past `deepest_item`.
std::size_t item_length(std::string_view text, std::uint64_t& line);

}  // namespace pegwise::io::plans
