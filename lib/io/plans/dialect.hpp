// The part of reading a plan that depends on the puzzle.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/io/plans/statement.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"

namespace pegwise::io::plans {

using Cells = std::vector<std::string>;

class Dialect {
 public:
  virtual ~Dialect() = default;

  virtual Statement read_line(std::string_view text) = 0;
  virtual Statement read_item(std::string_view text) { return read_line(text); }

  /// Whether the line is a move as the puzzle writes it, so that brackets in it begin no list.
  virtual bool is_own_move(std::string_view /*text*/) { return false; }

  /// If these cells are a table's header: the columns that make up a move. Otherwise empty.
  virtual std::vector<std::size_t> columns_of(const Cells& header) const = 0;

  /// The cells of those columns, in that order.
  virtual Statement read_cells(const Cells& cells) = 0;

  /// The length of the state that `text` begins with, or 0. The text is a line, or else all that follows
  /// a bracket. The state is kept for `is_start` and `advance`. `ends_text` marks the last line.
  virtual std::size_t take_state_line(std::string_view text, bool in_trace, bool ends_text) = 0;
  virtual std::size_t take_bracketed_state(std::string_view /*text*/) { return 0; }

  virtual bool is_start() const = 0;
  virtual void restart_trace() = 0;

  /// The step from the state before to the one just taken.
  virtual Statement advance() = 0;
};

std::unique_ptr<Dialect> hanoi_dialect(const hanoi::Instance& instance, const Description& given);

/// Reads what the instance's own `move_text`, `move_fields` and replay write.
std::unique_ptr<Dialect> generic_dialect(const Instance& instance, const Catalogue& catalogue,
                                         Budget& budget);

/// Drops a bullet or a step number such as `12.`, `Step 3:` or `0.000:`.
inline std::string_view without_marker(std::string_view line) {
  const auto is_digit = [&](std::size_t at) {
    return at < line.size() && line[at] >= '0' && line[at] <= '9';
  };
  std::size_t at = 0;
  const auto skip_spaces = [&] {
    while (at < line.size() && line[at] == ' ') ++at;
  };
  skip_spaces();
  if (line.substr(at).starts_with("- ")) line.remove_prefix(std::exchange(at, 0) + 2);
  const std::string_view rest = line.substr(at);
  if (rest.starts_with("Step ") || rest.starts_with("step ") || rest.starts_with("Move ")) at += 5;
  skip_spaces();
  if (!is_digit(at)) return line;
  while (is_digit(at)) ++at;
  if (at < line.size() && line[at] == '.' && is_digit(at + 1)) {
    for (++at; is_digit(at);) ++at;
    if (!line.substr(at).starts_with(':')) return line;
  }
  const bool marked = at < line.size() && (line[at] == '.' || line[at] == ':' || line[at] == ')');
  return marked && !is_digit(at + 1) ? line.substr(at + 1) : line;
}

}  // namespace pegwise::io::plans
