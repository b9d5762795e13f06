#include "pegwise/io/plans/list_items.hpp"

#include <array>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"

namespace pegwise::io::plans {
namespace {

enum class ItemSign : std::uint8_t { plain, opener, closer, quote, newline, comma };

constexpr std::array<ItemSign, 256> item_signs = [] {
  std::array<ItemSign, 256> signs{};
  signs['['] = signs['('] = signs['{'] = ItemSign::opener;
  signs[']'] = signs[')'] = signs['}'] = ItemSign::closer;
  signs['"'] = signs['\''] = ItemSign::quote;
  signs[','] = ItemSign::comma;
  signs['\n'] = ItemSign::newline;
  return signs;
}();

}  // namespace

std::size_t item_length(std::string_view text, std::uint64_t& line) {
  text = text.substr(0, longest_item);
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const ItemSign sign = item_signs[static_cast<unsigned char>(text[at])];
    if (sign == ItemSign::plain) continue;
    if (sign == ItemSign::opener) {
      if (++depth >= deepest_item)
        throw InputError(fmt::format("brackets nest deeper than the limit of {}", deepest_item));
    } else if (sign == ItemSign::quote) {
      const char quote = text[at];
      for (++at; at < text.size() && text[at] != quote; ++at) at += text[at] == '\\' ? 1 : 0;
      if (depth == 0 && at < text.size()) return at + 1;
    } else if (depth == 0) {
      return at;
    } else if (sign == ItemSign::closer && --depth == 0) {
      return at + 1;
    } else if (sign == ItemSign::newline) {
      ++line;
    }
  }
  return 0;
}

}  // namespace pegwise::io::plans
