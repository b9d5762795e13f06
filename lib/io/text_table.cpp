#include "pegwise/io/text_table.hpp"

#include <algorithm>

namespace pegwise::io {

std::string text_table(const std::vector<TextRow>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const TextRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), row[column].size());
    }
  }
  std::string table;
  for (const TextRow& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      line += (alignment[column] == '>' ? padding + row[column] : row[column] + padding) + "  ";
    }
    table += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

}  // namespace pegwise::io
