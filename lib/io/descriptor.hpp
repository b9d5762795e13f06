#pragma once

#include <string_view>

namespace pegwise::io {

/// Owns a file descriptor. A negative one stands for a failed `open`.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }

  /// Returns false, with the cause in `errno`, unless all of the text was written.
  bool write(std::string_view text) const;

 private:
  int number_;
};

}  // namespace pegwise::io
