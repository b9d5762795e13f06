#include "pegwise/puzzles/hanoi/block/kernel.hpp"

// Highway compiles this file once for each instruction set. AVX3_DL has the vector population count.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pegwise/puzzles/hanoi/block/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegwise::hanoi::block::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;
using Tag = simd::CappedTag<Word, Line::words>;
using Vector = simd::Vec<Tag>;

/// Applies the moves inside cells to four vectors at a time, which share the loads of each mask.
HWY_INLINE void shift_in_cells(const Moves& moves, const Word* HWY_RESTRICT seen, Word* HWY_RESTRICT next,
                               Word* HWY_RESTRICT copy) {
  const Tag tag;
  const std::size_t lanes = Lanes(tag);
  const std::size_t words = moves.lines * Line::words;
  std::size_t word = 0;
  for (; word + 4 * lanes <= words; word += 4 * lanes) {
    const Vector first = Load(tag, seen + word);
    const Vector second = Load(tag, seen + word + lanes);
    const Vector third = Load(tag, seen + word + 2 * lanes);
    const Vector fourth = Load(tag, seen + word + 3 * lanes);
    Store(first, tag, copy + word);
    Store(second, tag, copy + word + lanes);
    Store(third, tag, copy + word + 2 * lanes);
    Store(fourth, tag, copy + word + 3 * lanes);
    Vector first_sum = first;
    Vector second_sum = second;
    Vector third_sum = third;
    Vector fourth_sum = fourth;
    for (const Moves::Shift& shift : moves.upward) {
      const Vector bits = Set(tag, shift.bits);
      const Vector mask = Set(tag, shift.mask);
      first_sum = OrAnd(first_sum, Shl(first, bits), mask);
      second_sum = OrAnd(second_sum, Shl(second, bits), mask);
      third_sum = OrAnd(third_sum, Shl(third, bits), mask);
      fourth_sum = OrAnd(fourth_sum, Shl(fourth, bits), mask);
    }
    for (const Moves::Shift& shift : moves.downward) {
      const Vector bits = Set(tag, shift.bits);
      const Vector mask = Set(tag, shift.mask);
      first_sum = OrAnd(first_sum, Shr(first, bits), mask);
      second_sum = OrAnd(second_sum, Shr(second, bits), mask);
      third_sum = OrAnd(third_sum, Shr(third, bits), mask);
      fourth_sum = OrAnd(fourth_sum, Shr(fourth, bits), mask);
    }
    Store(first_sum, tag, next + word);
    Store(second_sum, tag, next + word + lanes);
    Store(third_sum, tag, next + word + 2 * lanes);
    Store(fourth_sum, tag, next + word + 3 * lanes);
  }
  for (; word < words; word += lanes) {
    const Vector own = Load(tag, seen + word);
    Store(own, tag, copy + word);
    Vector sum = own;
    for (const Moves::Shift& shift : moves.upward)
      sum = OrAnd(sum, Shl(own, Set(tag, shift.bits)), Set(tag, shift.mask));
    for (const Moves::Shift& shift : moves.downward)
      sum = OrAnd(sum, Shr(own, Set(tag, shift.bits)), Set(tag, shift.mask));
    Store(sum, tag, next + word);
  }
}

HWY_INLINE void take_arrivals(std::span<const Arrival> arrivals, Word* HWY_RESTRICT next) {
  const Tag tag;
  for (const auto [seen, face] : arrivals) {
    const Word* mask = face->mask.data();
    for (const std::size_t start : face->line_starts) {
      for (std::size_t part = 0; part < Line::words; part += Lanes(tag)) {
        const std::size_t word = start + part;
        Store(OrAnd(Load(tag, next + word), Load(tag, seen + word), Load(tag, mask + word)), tag,
              next + word);
      }
    }
  }
}

Stepped step(const Moves& moves, const Word* seen, std::span<const Arrival> arrivals, Word* HWY_RESTRICT next,
             Word* HWY_RESTRICT fresh, Word* HWY_RESTRICT scratch) {
  // Moves between cells read past the block's ends, so they read a copy.
  shift_in_cells(moves, seen, next, scratch);
  take_arrivals(arrivals, next);

  const Tag tag;
  const int* sources = moves.term_sources.data();
  const Line* masks = moves.term_masks.data();
  const Word* full = moves.full.data();
  Vector count = Zero(tag);
  Vector missing = Zero(tag);
  std::size_t start = 0;
  int first_term = 0;
  for (const int end_term : moves.term_ends) {
    for (std::size_t part = 0; part < Line::words; part += Lanes(tag)) {
      const std::size_t word = start + part;
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(scratch + part);
      Vector sum = Load(tag, next + word);
      for (int term = first_term; term < end_term; ++term) {
        const Vector moved = LoadU(tag, reinterpret_cast<const Word*>(bytes + sources[term]));
        sum = OrAnd(sum, moved, Load(tag, &masks[term].bits[part]));
      }
      const Vector added = Xor(sum, Load(tag, scratch + word));
      Store(sum, tag, next + word);
      Store(added, tag, fresh + word);
      count = Add(count, PopulationCount(added));
      missing = Or(missing, Xor(sum, Load(tag, full + word)));
    }
    start += Line::words;
    first_term = end_term;
  }
  return {static_cast<std::uint32_t>(GetLane(SumOfLanes(tag, count))), AllTrue(tag, Eq(missing, Zero(tag)))};
}

bool touches(const Word* bits, const Face& face) {
  const Tag tag;
  Vector common = Zero(tag);
  for (const std::size_t start : face.line_starts) {
    for (std::size_t part = 0; part < Line::words; part += Lanes(tag)) {
      const std::size_t word = start + part;
      common = OrAnd(common, Load(tag, bits + word), Load(tag, face.mask.data() + word));
    }
  }
  return !AllTrue(tag, Eq(common, Zero(tag)));
}

Kernel kernel() { return {step, touches}; }

}  // namespace pegwise::hanoi::block::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegwise::hanoi::block {

HWY_EXPORT(kernel);

Kernel best_kernel() { return HWY_DYNAMIC_DISPATCH(kernel)(); }

}  // namespace pegwise::hanoi::block
#endif
