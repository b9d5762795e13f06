#pragma once

#include <unordered_map>

#include "pegwise/puzzles/hanoi/block/pool.hpp"
#include "pegwise/puzzles/hanoi/block/scheme.hpp"

namespace pegwise::hanoi::block {

/// The blocks that share their large discs.
struct Shard {
  /// Where a large disc's move across a face leads. With neither flag, no large disc is on either peg.
  struct Link {
    Shard* shard;  ///< Null while the search has not met it.
    Rank number;
    Symmetry::Node node;
    bool leads_in;
    bool leads_out;
  };

  Rank number;
  Symmetry::Node node;  ///< After reading the large discs. Like the links, it is set by `Shards::link`.
  Word** seen;          ///< For each block: null while it is empty, and one shared block once it is full.
  Word* awake;          ///< A bit for each block that the next level must step.
  Word* reached;        ///< A bit for each block to which the last level added states.
  Link* links;
  std::uint32_t* first_levels;  ///< For each block, one more than the level that first reached it, if kept.
  bool linked = false;
  bool queued = false;
};

/// The shards that a search has met. Only canonical ones exist, and they are added between levels.
class Shards {
 public:
  Shards(const Scheme& scheme, Budget& budget, bool keep_first_levels);

  const Shard* find(Rank number) const {
    const auto found = by_number_.find(number);
    return found == by_number_.end() ? nullptr : &found->second;
  }

  /// Adds the shard if it is new.
  Shard& obtain(Rank number);

  /// Points the shard's links at the neighbours that have been added since. Threads may do this side by side.
  void link(Shard& shard);

 private:
  void find_neighbours(Shard& shard) const;

  const Scheme& scheme_;
  std::size_t awake_words_;
  std::size_t link_words_;
  std::size_t level_words_;
  Pool pool_;
  Pool::Hand hand_{pool_};
  std::unordered_map<Rank, Shard, std::hash<Rank>, std::equal_to<>, Allocator<std::pair<const Rank, Shard>>>
      by_number_;
};

}  // namespace pegwise::hanoi::block
