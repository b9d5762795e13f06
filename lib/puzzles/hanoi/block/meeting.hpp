#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "pegwise/core/outcome.hpp"
#include "pegwise/core/puzzle.hpp"
#include "pegwise/puzzles/hanoi/block/search.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"

namespace pegwise::hanoi::block {

/// A lower bound on the moves from any state of a block to where a search in that direction is heading.
using BlockEstimate = std::function<Cost(Direction, Rank block)>;

/// Block searches from the start and from the goal, run until they meet.
class Meeting {
 public:
  /// Searches at once. With an estimate, it looks for a plan within a bound, drops the blocks that such a
  /// plan cannot pass, and raises the bound until one is found.
  Meeting(const Instance& instance, Budget& budget, const Tuning& tuning = {},
          const BlockEstimate& estimate = {});

  /// Empty if no plan exists.
  std::optional<std::uint64_t> length() const;

  const Instance& instance() const { return instance_; }
  const Search& search(Direction direction) const { return *searches_[static_cast<int>(direction)]; }

  /// The states where the searches met, in rising order. Of those in symmetric blocks, only one block's.
  const Vector<Rank>& states() const { return states_; }

  const Statistics& statistics() const { return statistics_; }

 private:
  /// Returns whether it has the answer; if not, `bound` was too low.
  bool search_within(Cost bound, const BlockEstimate& estimate);

  Instance instance_;
  Budget& budget_;
  std::array<std::shared_ptr<const Scheme>, 2> schemes_;
  std::array<std::optional<Search>, 2> searches_;
  Vector<Rank> states_;
  Statistics statistics_;
};

}  // namespace pegwise::hanoi::block
