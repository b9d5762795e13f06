// Breadth-first search, one state at a time and one level at a time, on any puzzle.
#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "pegwise/core/memory.hpp"
#include "pegwise/core/outcome.hpp"
#include "pegwise/search/neighbours.hpp"
#include "pegwise/search/pace.hpp"
#include "pegwise/search/parallel.hpp"
#include "pegwise/search/seen_set.hpp"

namespace pegwise {

template <Puzzle P>
class LevelSearch {
 public:
  using State = P::State;

  LevelSearch(const P& puzzle, Direction direction, Budget& budget)
      : puzzle_(puzzle),
        direction_(direction),
        budget_(budget),
        seen_(puzzle, budget),
        level_(1, root_of(puzzle, direction), budget),
        workers_(thread_slots(), Worker(budget)) {
    seen_.add(level_, workers_.front().scratch, false);
  }

  /// The states at the current distance. Their order is fixed only on one thread.
  std::span<const State> level() const { return level_; }

  /// Whether the state is in this level or an earlier one.
  bool has_seen(const State& state) const { return seen_.contains(state); }

  /// Moves on to the next level. If there is none, it stays and returns false.
  bool advance() {
    expansions_ += level_.size();
    seen_.adapt();
    next_.clear();
    if (budget_.threads() == 1 || level_.size() < 2 * task_states) {
      expand(level_, workers_.front(), next_, false);
    } else {
      std::mutex appending;
      for_each_in_parallel((level_.size() + task_states - 1) / task_states, [&](std::size_t task) {
        Worker& worker = workers_[thread_slot()];
        const std::span<const State> rest = level().subspan(task * task_states);
        worker.found.clear();
        expand(rest.first(std::min(rest.size(), task_states)), worker, worker.found, true);
        const std::scoped_lock lock(appending);
        next_.insert(next_.end(), worker.found.begin(), worker.found.end());
      });
    }
    if (next_.empty()) return false;
    std::swap(level_, next_);
    return true;
  }

  /// This search's counts, added to `total`.
  Statistics statistics(Statistics total = {}) const {
    total.expansions += expansions_;
    for (const Worker& worker : workers_) total.generated += worker.generated;
    return total;
  }

 private:
  static constexpr std::size_t batch_states = 128;
  static constexpr std::size_t task_states = 16 * batch_states;

  struct alignas(64) Worker {
    explicit Worker(Budget& budget) : neighbours(budget), found(budget), scratch(budget), pace(budget) {}

    Vector<State> neighbours;
    Vector<State> found;
    SeenSet<P>::Scratch scratch;
    Pace pace;
    std::uint64_t generated = 0;
  };

  /// Generates a whole batch before it tests any of it, so the cache misses overlap.
  void expand(std::span<const State> states, Worker& worker, Vector<State>& found, bool shared) {
    while (!states.empty()) {
      const std::span<const State> batch = states.first(std::min(states.size(), batch_states));
      states = states.subspan(batch.size());
      const std::span<State> neighbours = neighbours_of(puzzle_, direction_, batch, worker.neighbours);
      const std::span<State> fresh = seen_.add(neighbours, worker.scratch, shared);
      found.insert(found.end(), fresh.begin(), fresh.end());
      worker.generated += neighbours.size();
      worker.pace.advance(batch.size() + neighbours.size());
    }
  }

  const P& puzzle_;
  Direction direction_;
  Budget& budget_;
  SeenSet<P> seen_;
  Vector<State> level_;
  Vector<State> next_{budget_};
  std::vector<Worker> workers_;
  std::uint64_t expansions_ = 0;
};

}  // namespace pegwise
