#include "pegwise/io/csv.hpp"

namespace pegwise::io {

std::string csv_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r'") == 0 ? "'" : "";
  if (text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return cell.append(text);
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return '"' + cell + '"';
}

}  // namespace pegwise::io
