#include "pegwise/io/plans/table.hpp"

#include <algorithm>

#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/io/csv.hpp"

namespace pegwise::io::plans {
namespace {

/// Empty if a quote is left open.
Cells cells_of(std::string_view line, char separator) {
  if (separator == ' ') {
    const std::vector<std::string_view> words = split(line, " ");
    return {words.begin(), words.end()};
  }
  try {
    return take_csv_row(line, separator);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::optional<Table> Table::under(std::string_view header, const Dialect& dialect) {
  constexpr std::size_t longest_header = 1000;
  if (header.size() > longest_header) return std::nullopt;
  for (const char separator : {'|', '\t', ';', ',', ' '}) {
    const Cells names = cells_of(header, separator);
    Table table;
    table.columns_ = dialect.columns_of(names);
    if (table.columns_.empty() || (names.size() == 1 && separator != ',')) continue;
    // A sentence has the words of a header too, but other words or values between them.
    const auto [first, last] = std::ranges::minmax(table.columns_);
    const bool adjacent = last - first < table.columns_.size() && names.size() <= table.columns_.size() + 1;
    if (separator == ' ' && (table.columns_.size() < 2 || !adjacent)) continue;
    if (std::ranges::any_of(names, [](const std::string& name) { return split(name, " ").size() > 4; }))
      continue;
    table.separator_ = separator;
    table.first_column_ = first;
    table.last_column_ = last;
    table.width_ = names.size();
    return table;
  }
  return std::nullopt;
}

std::string_view Table::key_of(std::string_view line) const {
  const bool ends_row = last_column_ + 1 == width_;
  if (separator_ == ' ' || (first_column_ == 0 && ends_row)) return line;
  std::size_t first = 0;
  std::size_t column = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] != separator_ || quoted) continue;
    if (++column == first_column_) first = at + 1;
    if (column == first_column_ && ends_row) break;
    if (column > last_column_) return line.substr(first, at - first);
  }
  return column < first_column_ ? std::string_view() : line.substr(first);
}

std::optional<Statement> Table::read(std::string_view line, Dialect& dialect) {
  if (line.find_first_not_of(" \t\r,;|-:=+\"") == std::string_view::npos && width_ > 1)
    return Statement::Kind::blank;
  const Cells row = cells_of(line, separator_);
  if (row.empty()) return std::nullopt;
  const bool opens_list = row[0].find('[') != std::string::npos &&
                          (first_column_ == 0 || row[0].find("moves") != std::string::npos);
  if (opens_list && width_ > 1) return std::nullopt;
  Cells cells;
  for (const std::size_t column : columns_) cells.push_back(column < row.size() ? row[column] : "");
  const bool overflows = last_column_ + 1 == width_ && row.size() > width_ && !row[width_].empty();
  Statement statement = overflows ? Statement::Kind::prose : dialect.read_cells(cells);
  if (statement.is_one_step()) {
    known_.add(key_of(line), statement);
    return statement;
  }
  if (statement.kind == Statement::Kind::damaged) return statement;
  const auto is_value = [](const std::string& cell) { return cell.size() == 1; };
  const bool footer = lower_case(row.front()).starts_with("total");
  if (footer) return Statement::Kind::prose;
  if (separator_ != ' ' && std::ranges::any_of(cells, is_value)) return Statement::Kind::damaged;
  return std::nullopt;
}

}  // namespace pegwise::io::plans
