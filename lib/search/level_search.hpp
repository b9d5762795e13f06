// Breadth-first search, one state at a time and one level at a time, on any puzzle.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "pegwise/core/memory.hpp"
#include "pegwise/core/outcome.hpp"
#include "pegwise/search/seen_set.hpp"

namespace pegwise {

template <Puzzle P, class Seen>
class LevelSearch {
 public:
  using State = P::State;

  LevelSearch(const P& puzzle, Budget& budget)
      : puzzle_(puzzle), budget_(budget), seen_(puzzle, budget), level_(1, puzzle.start(), budget) {
    seen_.template insert<false>(puzzle.start(), seen_.locate(puzzle.start()));
  }

  /// The states at the current distance, in no fixed order.
  std::span<const State> level() const { return level_; }

  /// Moves on to the next level. If there is none, it stays and returns false.
  bool advance() {
    statistics_.expansions += level_.size();
    Vector<State>& next = next_;
    next.clear();
    if (budget_.threads() == 1 || level_.size() < 4 * batch_states) {
      expand<false>(level_, serial_, next);
    } else {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, level_.size(), 4 * batch_states),
                        [&](const auto& range) {
                          Worker& worker = workers_.local();
                          expand<true>(level().subspan(range.begin(), range.size()), worker, worker.found);
                        });
      for (Worker& worker : workers_) {
        next.insert(next.end(), worker.found.begin(), worker.found.end());
        worker.found.clear();
      }
    }
    if (next.empty()) return false;
    std::swap(level_, next);
    return true;
  }

  Statistics statistics() const {
    Statistics total = statistics_;
    total.generated = serial_.generated;
    for (const Worker& worker : workers_) total.generated += worker.generated;
    return total;
  }

 private:
  static constexpr std::size_t batch_states = 128;

  struct Candidate {
    State state;
    std::uint64_t place;
  };

  struct Worker {
    Vector<State> found;
    std::vector<Candidate> candidates;
    std::vector<State> fresh;
    std::uint64_t generated = 0;
    std::uint64_t unchecked = 0;
  };

  /// Generates a whole batch before it tests any of it, so the cache misses overlap.
  template <bool Shared>
  void expand(std::span<const State> states, Worker& worker, Vector<State>& found) {
    while (!states.empty()) {
      const std::span<const State> batch = states.first(std::min(states.size(), batch_states));
      states = states.subspan(batch.size());
      std::size_t count = 0;
      std::size_t room = worker.candidates.size();
      Candidate* candidates = worker.candidates.data();
      for (const State& state : batch) {
        puzzle_.successors(state, [&](const State& next, Move, Cost) {
          if (count == room) [[unlikely]] {
            worker.candidates.resize(room = 2 * room + 64);
            worker.fresh.resize(room);
            candidates = worker.candidates.data();
          }
          candidates[count++] = {next, seen_.locate(next)};
        });
      }
      State* end = worker.fresh.data();
      for (const Candidate& candidate : std::span(candidates, count)) {
        *end = candidate.state;
        end += seen_.template insert<Shared>(candidate.state, candidate.place) ? 1 : 0;
      }
      found.insert(found.end(), worker.fresh.data(), end);
      worker.generated += count;
      if ((worker.unchecked += count) > 1 << 15) {
        worker.unchecked = 0;
        budget_.check();
      }
    }
  }

  const P& puzzle_;
  Budget& budget_;
  Seen seen_;
  Vector<State> level_;
  Vector<State> next_{budget_};
  Worker serial_{Vector<State>(budget_)};
  tbb::enumerable_thread_specific<Worker> workers_{serial_};
  Statistics statistics_;
};

/// Returns `use(search)`. The search marks states in a bit array where that fits with room to spare.
template <Puzzle P, class Use>
auto with_level_search(const P& puzzle, Budget& budget, Use use) {
  if constexpr (Ranked<P>) {
    if (const auto count = puzzle.state_count(); count && *count / 8 < budget.free_bytes() / 2) {
      LevelSearch<P, SeenBits<P>> search(puzzle, budget);
      return use(search);
    }
  }
  LevelSearch<P, SeenStates<P>> search(puzzle, budget);
  return use(search);
}

}  // namespace pegwise
