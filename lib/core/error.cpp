#include "pegwise/core/error.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pegwise/core/text.hpp"

namespace pegwise {
namespace {

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter != right[column - 1] ? 1 : 0);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

InputError unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
  const std::string typed = lower_case(name);
  const auto distance = [&](const std::string& candidate) { return edit_distance(typed, candidate); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  const std::string advice = nearest != known.end() && distance(*nearest) <= 2 + typed.size() / 8
                                 ? fmt::format("did you mean '{}'?", *nearest)
                                 : fmt::format("choose from {}", fmt::join(known, ", "));
  return InputError{fmt::format("unknown {} {}; {}", kind, in_quotes(name), advice)};
}

}  // namespace pegwise
