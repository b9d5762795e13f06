// Disjoint pattern databases for sliding tiles (Korf and Felner 2002).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pegwise/puzzles/tiles/board.hpp"
#include "pegwise/search/distance_table.hpp"

namespace pegwise::tiles {

/// The home cells of a group of tiles.
using Pattern = std::vector<int>;

/// An index has 32 bits at most.
int largest_pattern(const Frame& frame);

/// The entries of a pattern's table: cells to the power of tiles.
std::uint64_t table_entries(const Frame& frame, int tiles);

/// Deals all cells but `blank` into compact patterns of these sizes. They are laid out for a blank near cell
/// 0.
std::vector<Pattern> deal_patterns(const Frame& frame, int blank, const std::vector<int>& sizes);

struct PatternTable {
  /// The moves that bring the pattern's tiles home with all other tiles lifted out. An index has one digit
  /// for each tile, the first lowest, which is its cell. The blank has no part in it, so sums are consistent.
  DistanceTable moves;
  std::optional<bool> cached;  ///< Empty if the table is too cheap to cache.
};

PatternTable pattern_table(const Frame& frame, const Pattern& pattern, Budget& budget);

}  // namespace pegwise::tiles
