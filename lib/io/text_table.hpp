#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pegwise::io {

using TextRow = std::vector<std::string>;

/// Rows in aligned columns. `alignment` has `<` or `>` for each column.
std::string text_table(const std::vector<TextRow>& rows, std::string_view alignment);

}  // namespace pegwise::io
