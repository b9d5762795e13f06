#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pegwise/io/plans/dialect.hpp"
#include "pegwise/io/plans/drafts.hpp"
#include "pegwise/io/plans/step_cache.hpp"
#include "pegwise/io/plans/table.hpp"
#include "pegwise/io/text_stream.hpp"

namespace pegwise::io::plans {

/// Goes through a text once, and hands its lines, lists and states to the drafts.
class Scanner {
 public:
  Scanner(TextStream& text, const PlanContext& context);

  /// Throws an InputError if the text passes a limit.
  Judgement run();

  std::uint64_t line() const { return line_; }

 private:
  void read_new_line(std::string_view line);
  void add_line(const Statement& statement, std::string_view text);
  Statement read_plain(std::string_view line);
  std::string_view key_of(std::string_view line) const { return is_hanoi_ ? without_marker(line) : line; }
  std::string fault_of(const Statement& statement, std::string_view text) const;

  /// Reads the lists and states in the rest of the line. False, with nothing taken, if it has none.
  bool read_brackets();
  void add_state(std::string_view head);

  bool begins_list(std::string_view text, bool announced);
  void read_list_without_moves(std::string_view text, bool begins_line);
  void read_list();
  Statement read_item(std::string_view item);

  TextStream& text_;
  const PlanContext& context_;
  bool is_hanoi_;
  std::unique_ptr<Dialect> dialect_;
  Drafts drafts_;
  StepCache known_lines_;
  StepCache known_items_;
  std::optional<Table> table_;
  bool in_trace_ = false;  // no prose has come since the last state
  std::uint64_t line_ = 1;
};

}  // namespace pegwise::io::plans
