#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pegwise::io {

/// Text as one CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_cell(std::string_view text);

/// Takes one row off the front of `text`, and returns its trimmed cells. A quoted cell may span lines.
/// Throws an InputError if a quote is left open.
std::vector<std::string> take_csv_row(std::string_view& text, char separator);

}  // namespace pegwise::io
