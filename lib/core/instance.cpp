#include "pegwise/core/instance.hpp"

namespace pegwise {

std::optional<std::string_view> option_in(const Description& description, std::string_view name) {
  const auto found = description.find(name);
  if (found == description.end()) return std::nullopt;
  return found->second;
}

}  // namespace pegwise
