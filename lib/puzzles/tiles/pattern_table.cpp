#include "pegwise/puzzles/tiles/pattern_table.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include "pegwise/search/table_cache.hpp"

namespace pegwise::tiles {
namespace {

constexpr std::uint64_t least_cached_entries = 1 << 17;

/// A walk over the cells from cell 0, such that runs of 4 to 6 cells are compact: tiles that get in each
/// other's way belong together. On 5x5 the runs of 6 are Korf and Felner's.
std::vector<int> dealing_order(const Frame& frame) {
  if (frame == Frame{4, 4}) return {0, 4, 8, 12, 9, 5, 13, 14, 15, 11, 10, 7, 6, 3, 2, 1};
  if (frame == Frame{5, 5}) {
    return {0, 1, 5, 6, 2, 7, 12, 13, 8, 3, 4, 9, 14, 19, 18, 24, 23, 22, 17, 21, 20, 16, 15, 11, 10};
  }
  const int across = std::min(frame.width, frame.height);
  std::vector<int> order;
  for (int step = 0; step < frame.cells(); ++step) {
    const int line = step / across;
    const int place = line % 2 == 0 ? step % across : across - 1 - step % across;
    order.push_back(across == frame.width ? line * frame.width + place : place * frame.width + line);
  }
  return order;
}

/// Breadth-first search in the table itself: each level is found by a scan, so writes stay near each other.
class PatternSearch {
 public:
  PatternSearch(const Frame& frame, int tiles, std::span<std::uint8_t> entries)
      : cells_(frame.cells()), tiles_(tiles), entries_(entries) {
    for (int cell = 0; cell < frame.cells(); ++cell) {
      for (int way = 0; way < ways; ++way) {
        const int next = frame.neighbour(cell, way);
        neighbours_[cell][way] = next < 0 ? cell : next;
      }
    }
  }

  /// Gives `level + 1` to the unset neighbours of the entries in a range that hold `level`. False if none
  /// does.
  bool spread(std::uint64_t begin, std::uint64_t end, std::uint8_t level) const {
    bool any = false;
    for (std::uint64_t index = begin; index < end; ++index) {
      const void* found = std::memchr(&entries_[index], level, end - index);
      if (found == nullptr) break;
      index = static_cast<const std::uint8_t*>(found) - entries_.data();
      spread_from(static_cast<std::uint32_t>(index), level);
      any = true;
    }
    return any;
  }

 private:
  /// Nothing here branches on the data. A blocked tile stays put, and that entry is set already.
  void spread_from(std::uint32_t index, std::uint8_t level) const {
    std::array<std::uint32_t, most_cells> places;
    std::uint32_t taken = 0;
    for (std::uint32_t tile = 0, rest = index; tile < tiles_; ++tile, rest /= cells_) {
      taken |= 1U << (places[tile] = rest % cells_);
    }
    std::uint8_t nowhere = 0;
    for (std::uint32_t tile = 0, weight = 1; tile < tiles_; ++tile, weight *= cells_) {
      for (const std::uint32_t next : neighbours_[places[tile]]) {
        const std::uint32_t free = (taken >> next & 1) - 1;
        std::uint8_t& entry = entries_[index + (free & (next - places[tile]) * weight)];
        const bool unset = std::atomic_ref(entry).load(std::memory_order_relaxed) == 0;
        std::atomic_ref(*std::array{&nowhere, &entry}[unset]).store(level + 1, std::memory_order_relaxed);
      }
    }
  }

  std::uint32_t cells_;
  std::uint32_t tiles_;
  std::span<std::uint8_t> entries_;
  std::array<std::array<std::uint32_t, ways>, most_cells> neighbours_{};
};

DistanceTable build_pattern_table(const Frame& frame, const Pattern& pattern, Budget& budget) {
  const auto tiles = static_cast<int>(pattern.size());
  DistanceTable table(budget, table_entries(frame, tiles));
  std::uint64_t home = 0;
  for (int tile = tiles; tile-- > 0;) home = home * frame.cells() + pattern[tile];
  table.set(home, 0);

  const PatternSearch search(frame, tiles, table.bytes());
  constexpr std::uint64_t piece = 1 << 17;
  std::atomic<bool> any = true;
  for (std::uint8_t level = 1; any.exchange(false); ++level) {
    budget.set_progress(fmt::format("building a table of {} tiles: level {}", tiles, level));
    tbb::parallel_for(std::uint64_t{0}, table.size(), piece, [&](std::uint64_t begin) {
      budget.check();
      if (search.spread(begin, std::min(begin + piece, table.size()), level)) any = true;
    });
  }
  return table;
}

}  // namespace

int largest_pattern(const Frame& frame) {
  int tiles = 1;
  while (tiles + 1 < frame.cells() && table_entries(frame, tiles + 1) <= std::uint64_t{1} << 32) ++tiles;
  return tiles;
}

std::uint64_t table_entries(const Frame& frame, int tiles) {
  return tiles == 0 ? 1 : frame.cells() * table_entries(frame, tiles - 1);
}

std::vector<Pattern> deal_patterns(const Frame& frame, int blank, const std::vector<int>& sizes) {
  // Cell 0 stands in for the blank's, so wherever the blank is, all patterns but one are the same.
  std::vector<int> order = dealing_order(frame);
  std::iter_swap(order.begin(), std::ranges::find(order, blank));
  std::vector<Pattern> patterns;
  auto next = order.begin() + 1;
  for (const int size : sizes) {
    std::ranges::sort(patterns.emplace_back(next, next + size));
    next += size;
  }
  return patterns;
}

PatternTable pattern_table(const Frame& frame, const Pattern& pattern, Budget& budget) {
  const auto build = [&] { return build_pattern_table(frame, pattern, budget); };
  if (table_entries(frame, static_cast<int>(pattern.size())) < least_cached_entries) return {build(), {}};
  const std::string key =
      fmt::format("tiles version 1, {}x{}, homes {}", frame.width, frame.height, fmt::join(pattern, " "));
  bool cached = false;
  DistanceTable moves = cached_table(key, budget, build, &cached);
  return {std::move(moves), cached};
}

}  // namespace pegwise::tiles
