#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace pegwise::io {

/// Where a writer's text goes, a piece at a time.
using Output = std::function<void(std::string_view)>;

/// Text could not be stored, as on a full disk.
struct WriteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pegwise::io
