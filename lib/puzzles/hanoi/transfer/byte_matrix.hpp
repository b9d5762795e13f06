#pragma once

#include <cstdint>
#include <span>

#include "pegwise/core/memory.hpp"

namespace pegwise::hanoi::transfer {

/// Small costs between two sets of states, for min-plus products on vector instructions.
class ByteMatrix {
 public:
  /// Rows and products have room for a multiple of this many columns.
  static constexpr std::size_t column_step = 256;

  ByteMatrix() = default;
  ByteMatrix(std::size_t rows, std::size_t columns, Budget& budget)
      : width_((columns + column_step - 1) / column_step * column_step), bytes_(budget, rows * width_) {}

  std::uint8_t* row(std::size_t index) const { return bytes_.data() + index * width_; }

  /// For each column, the least of its entries plus the row's offset, or 255 if that is less.
  void multiply(std::span<const std::uint8_t> offsets, std::uint8_t* product) const;

 private:
  std::size_t width_ = 0;
  Buffer<std::uint8_t> bytes_;
};

}  // namespace pegwise::hanoi::transfer
