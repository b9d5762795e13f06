#pragma once

#include <string>
#include <string_view>

namespace pegwise::io {

/// Text as one CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_cell(std::string_view text);

}  // namespace pegwise::io
