#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "pegwise/core/memory.hpp"
#include "pegwise/core/puzzle.hpp"

namespace pegwise {

/// The levels of a breadth-first search, kept to recover a plan. Storing no parents keeps the search's writes
/// sequential, and the one scan at the end costs less than the search did.
template <Puzzle P>
class LevelTrail {
 public:
  using State = P::State;

  LevelTrail(const P& puzzle, Budget& budget) : puzzle_(puzzle), budget_(budget), ends_(1, 0, budget) {}

  void add(std::span<const State> level) {
    ends_.push_back(ends_.back() + level.size());
    while (!level.empty()) {
      if (pages_.empty() || pages_.back().size() == page_states) pages_.emplace_back(budget_);
      if (pages_.size() > 1) pages_.back().reserve(page_states);
      const std::span<const State> part =
          level.first(std::min(level.size(), page_states - pages_.back().size()));
      pages_.back().insert(pages_.back().end(), part.begin(), part.end());
      level = level.subspan(part.size());
    }
  }

  /// The moves from the start to a state of the level after the last one added.
  std::vector<Move> moves_to(State state) const {
    budget_.require(sizeof(Move) * ends_.size());
    std::vector<Move> moves(ends_.size() - 1);
    for (std::size_t depth = moves.size(); depth-- > 0;) {
      bool found = false;
      for (std::size_t index = ends_[depth]; !found; ++index) {
        if (index % (1 << 16) == 0) budget_.check();
        const State& previous = pages_[index / page_states][index % page_states];
        puzzle_.successors(previous, [&](const State& next, Move move, Cost) {
          if (next == state) [[unlikely]] {
            found = true;
            moves[depth] = move;
          }
        });
        if (found) state = previous;
      }
    }
    return moves;
  }

 private:
  static constexpr std::size_t page_states = 1 << 19;

  const P& puzzle_;
  Budget& budget_;
  std::vector<Vector<State>> pages_;
  Vector<std::size_t> ends_;
};

}  // namespace pegwise
