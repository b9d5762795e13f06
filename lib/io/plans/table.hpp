#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "pegwise/io/plans/dialect.hpp"
#include "pegwise/io/plans/step_cache.hpp"

namespace pegwise::io::plans {

/// Moves under a header of named columns: CSV with any separator, or a Markdown table.
class Table {
 public:
  /// Empty unless the line is a header.
  static std::optional<Table> under(std::string_view header, const Dialect& dialect);

  /// The step of a row like one that has been read.
  const Step* recall(std::string_view line) { return known_.find(key_of(line)); }

  /// Empty if the line is no row.
  std::optional<Statement> read(std::string_view line, Dialect& dialect);

 private:
  /// The part of a row that decides its move: without the columns at either end that do not matter.
  std::string_view key_of(std::string_view line) const;

  char separator_ = ',';
  std::vector<std::size_t> columns_;
  std::size_t first_column_ = 0;
  std::size_t last_column_ = 0;
  std::size_t width_ = 0;
  StepCache known_;
};

}  // namespace pegwise::io::plans
