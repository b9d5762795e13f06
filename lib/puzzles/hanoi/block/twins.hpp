#pragma once

#include "pegwise/core/memory.hpp"
#include "pegwise/puzzles/hanoi/block/layout.hpp"

namespace pegwise::hanoi::block {

/// Finds the equal blocks of one level, so that they can share memory. Safe to use from many threads.
class Twins {
 public:
  Twins(Budget& budget, const Layout& layout, std::size_t expected_blocks);

  std::uint64_t hash(const Word* bits) const;

  /// Two stages of fetching what `share` will read.
  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash & last_slot_]); }
  void prefetch_twin(std::uint64_t hash) const;

  /// An equal block that was offered earlier, or else `bits`, which must then stay as they are.
  Word* share(Word* bits, std::uint64_t hash);

 private:
  struct Slot {
    Word* bits;
    std::uint64_t hash;
  };

  int words_;
  std::size_t last_slot_;
  Buffer<Slot> slots_;
};

}  // namespace pegwise::hanoi::block
