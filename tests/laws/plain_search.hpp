#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "pegwise/core/puzzle.hpp"

namespace pegwise::test {

/// Dijkstra's algorithm from one end of a puzzle, until it has met the other end and a fair sample of states.
template <Puzzle P>
class PlainSearch {
 public:
  using State = P::State;

  struct Reached {
    State state;
    Cost cost;
    std::vector<Move> moves;
  };

  /// `neighbours(state, visit)` lists the arcs to follow.
  template <class Neighbours>
  PlainSearch(const P& puzzle, const State& source, const State& target, Neighbours neighbours)
      : costs_(0, Hash{&puzzle}) {
    std::multimap<Cost, Reached> open{{0, {source, 0, {}}}};
    while (!open.empty() && (reached_.size() < sample_states || !cost_of(target))) {
      if (reached_.size() > most_states) throw std::length_error("an example is too large for the law tests");
      const Reached here = open.extract(open.begin()).mapped();
      if (!costs_.emplace(here.state, here.cost).second) continue;
      reached_.push_back(here);
      neighbours(here.state, [&](const State& next, Move move, Cost cost) {
        if (costs_.contains(next)) return;
        open.emplace(here.cost + cost, Reached{next, here.cost + cost, here.moves})
            ->second.moves.push_back(move);
      });
    }
    is_complete_ = open.empty();
  }

  /// Cheapest first.
  const std::vector<Reached>& reached() const { return reached_; }
  bool is_complete() const { return is_complete_; }

  std::optional<Cost> cost_of(const State& state) const {
    const auto found = costs_.find(state);
    return found == costs_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  static constexpr std::size_t sample_states = 400;
  static constexpr std::size_t most_states = 100'000;

  struct Hash {
    const P* puzzle;
    std::size_t operator()(const State& state) const { return puzzle->hash(state); }
  };

  std::unordered_map<State, Cost, Hash> costs_;
  std::vector<Reached> reached_;
  bool is_complete_ = false;
};

template <Puzzle P>
PlainSearch<P> search_from_start(const P& puzzle) {
  return {puzzle, puzzle.start(), puzzle.goal(),
          [&](const auto& state, auto visit) { puzzle.successors(state, visit); }};
}

template <Reversible P>
PlainSearch<P> search_from_goal(const P& puzzle) {
  return {puzzle, puzzle.goal(), puzzle.start(),
          [&](const auto& state, auto visit) { puzzle.predecessors(state, visit); }};
}

}  // namespace pegwise::test
