#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "pegwise/core/budget.hpp"

namespace pegwise::io {

/// Text of any length, seen through a window of constant size. A byte order mark is dropped.
class TextStream {
 public:
  /// The window holds at least this much, unless the text ends in it.
  static constexpr std::size_t least_window = (1 << 20) + (1 << 17);

  /// Text that is in memory already, and outlives the stream.
  explicit TextStream(std::string_view text);

  /// A file; `-` is standard input. Throws an InputError if it cannot be read, and TimeLimit.
  TextStream(const std::string& path, const Budget& budget);

  /// Valid until the next call.
  std::string_view window() {
    if (window_.size() < least_window && file_) [[unlikely]]
      refill();
    return window_;
  }

  void skip(std::size_t bytes) { window_.remove_prefix(bytes); }

 private:
  void refill();

  std::string path_;
  const Budget* budget_ = nullptr;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};  // null once all is read
  std::unique_ptr<char[]> buffer_;
  std::string_view window_;
};

}  // namespace pegwise::io
