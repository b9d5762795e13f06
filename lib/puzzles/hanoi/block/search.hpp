// Breadth-first search on blocks of bits. docs/block-search.md explains the method.
#pragma once

#include <deque>
#include <optional>
#include <span>

#include "pegwise/puzzles/hanoi/block/stepper.hpp"

namespace pegwise::hanoi::block {

/// A block stores only which of its states have been seen. All that one move reaches from them and is not yet
/// seen is the next level, on directed graphs too, so no frontier is kept.
class Search {
 public:
  /// What a search keeps beyond that.
  enum class Keep { nothing, first_levels };

  /// The scheme must outlive the search, and the search must stay in the TBB arena in which it was made.
  Search(const Scheme& scheme, Budget& budget, Keep keep = Keep::nothing);

  /// Adds start states, before the first level. The set of all of them must share the scheme's symmetry, and
  /// only canonical blocks are given, each once.
  void seed(Rank block, const Word* bits, const Hooks& hooks = {});
  void seed(std::span<const Rank> states, const Hooks& hooks = {});

  /// Finds the next level, and returns its size in the full graph. At 0 the search is complete.
  std::uint64_t advance(const Hooks& hooks = {});

  const Scheme& scheme() const { return scheme_; }
  std::uint64_t level() const { return level_; }
  std::uint64_t level_states() const { return level_states_; }
  std::uint64_t seen_states() const { return seen_states_; }

  /// The blocks that the last level stepped, as a measure of what the next will cost.
  std::uint64_t level_steps() const { return level_steps_; }

  /// A canonical block's seen states; null if it has none.
  const Word* seen(Rank block) const;

  /// For a state in a canonical block.
  bool has_seen(Rank state) const;

  /// Calls `visit(block)` for each canonical block to which the last level added states.
  void for_each_reached(const std::function<void(Rank)>& visit) const;

  /// The level that first reached a canonical block, if any has. It needs Keep::first_levels.
  std::optional<std::uint64_t> first_level(Rank block) const;

 private:
  void share_if_memory_is_short();
  void end_level(bool in_parallel);

  const Scheme& scheme_;
  Budget& budget_;
  Buffer<std::byte> scheme_charge_;  // never touched: it counts the scheme's tables against the budget
  Bits full_;
  Pool pool_;
  Shards shards_;
  std::deque<Stepper> steppers_;
  std::optional<Twins> twins_;
  Vector<Shard*> queue_;
  std::uint64_t level_ = 0;
  std::uint64_t level_states_ = 0;
  std::uint64_t level_steps_ = 0;
  std::uint64_t seen_states_ = 0;
};

}  // namespace pegwise::hanoi::block
