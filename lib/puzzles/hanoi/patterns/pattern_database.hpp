// Additive pattern databases for Hanoi (Felner, Korf and Hanan 2004), for any goal and move graph.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pegwise/puzzles/hanoi/move_graph.hpp"
#include "pegwise/puzzles/hanoi/packing.hpp"
#include "pegwise/puzzles/hanoi/patterns/split.hpp"
#include "pegwise/search/distance_table.hpp"

namespace pegwise::hanoi {

/// The greatest, over some splits, of the sum of each group's distance to its part of the goal. Removing
/// discs makes no move illegal, so this is consistent unless a group is folded. With no split it is zero.
class PatternDatabase {
 public:
  PatternDatabase(const MoveGraph& graph, const Placement& goal, const std::vector<Split>& splits,
                  Budget& budget);

  template <class Word>
  Cost operator()(Word state) const {
    Cost greatest = 0;
    Cost sum = 0;
    for (const Lookup& lookup : lookups_) {
      sum = (lookup.starts_sum ? 0 : sum) + (*lookup.table)[rank_in(lookup, state)];
      greatest = std::max(greatest, sum);
    }
    return greatest;
  }

  template <class Word>
  void prefetch(Word state) const {
    for (const Lookup& lookup : lookups_) lookup.table->prefetch(rank_in(lookup, state));
  }

  Guarantee guarantee() const { return guarantee_; }
  std::optional<bool> tables_cached() const { return tables_cached_; }

 private:
  struct Lookup {
    std::shared_ptr<const DistanceTable> table;
    std::uint64_t mask;
    int shift;
    bool starts_sum;
  };

  template <class Word>
  std::uint64_t rank_in(const Lookup& lookup, Word state) const {
    return ranker_(static_cast<std::uint64_t>(state >> lookup.shift) & lookup.mask);
  }

  std::vector<Lookup> lookups_;
  Ranker ranker_;
  Guarantee guarantee_ = Guarantee::consistent;
  std::optional<bool> tables_cached_;
};

/// Builds the heuristic that a name asks for: `zero`, `pdb:` with splits, or else `pdb`, whose split is
/// chosen at the first `build`.
class PatternSource {
 public:
  PatternSource(const MoveGraph& graph, Placement start, Placement goal, const std::string& name,
                Budget& budget);

  PatternDatabase build(Direction direction);

 private:
  MoveGraph graph_;
  Placement start_;
  Placement goal_;
  Budget& budget_;
  std::optional<std::vector<Split>> splits_;
};

}  // namespace pegwise::hanoi
