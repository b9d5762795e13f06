#include "pegwise/puzzles/hanoi/transfer/byte_matrix.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pegwise/puzzles/hanoi/transfer/byte_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegwise::hanoi::transfer::HWY_NAMESPACE {

void min_plus_product(const std::uint8_t* matrix, std::size_t width, std::span<const std::uint8_t> offsets,
                      std::uint8_t* product) {
  const hwy::HWY_NAMESPACE::CappedTag<std::uint8_t, ByteMatrix::column_step / 4> tag;
  const std::size_t lanes = Lanes(tag);
  for (std::size_t column = 0; column < width; column += 4 * lanes) {
    auto first = Set(tag, 255);
    auto second = first;
    auto third = first;
    auto fourth = first;
    const std::uint8_t* entries = matrix + column;
    for (std::size_t row = 0; row < offsets.size(); ++row) {
      const auto offset = Set(tag, offsets[row]);
      const std::uint8_t* here = entries + row * width;
      first = Min(first, SaturatedAdd(offset, Load(tag, here)));
      second = Min(second, SaturatedAdd(offset, Load(tag, here + lanes)));
      third = Min(third, SaturatedAdd(offset, Load(tag, here + 2 * lanes)));
      fourth = Min(fourth, SaturatedAdd(offset, Load(tag, here + 3 * lanes)));
    }
    StoreU(first, tag, product + column);
    StoreU(second, tag, product + column + lanes);
    StoreU(third, tag, product + column + 2 * lanes);
    StoreU(fourth, tag, product + column + 3 * lanes);
  }
}

}  // namespace pegwise::hanoi::transfer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegwise::hanoi::transfer {

HWY_EXPORT(min_plus_product);

void ByteMatrix::multiply(std::span<const std::uint8_t> offsets, std::uint8_t* product) const {
  HWY_DYNAMIC_DISPATCH(min_plus_product)(bytes_.data(), width_, offsets, product);
}

}  // namespace pegwise::hanoi::transfer
#endif
