#pragma once

#include <algorithm>
#include <cstdint>

#include "pegwise/search/best_first/bucket_queue.hpp"
#include "pegwise/search/best_first/guide.hpp"
#include "pegwise/search/best_first/search_tree.hpp"
#include "pegwise/search/best_first/tally.hpp"

namespace pegwise {

/// The open and closed states of A*, or one thread's share of them.
template <Puzzle P>
class AstarFrontier {
 public:
  using State = P::State;

  AstarFrontier(const P& puzzle, const Guide<State>& guide, double weight, bool reopens, Budget& budget)
      : tree(puzzle, Direction::forward, reopens, budget),
        open(budget),
        tally(budget),
        guide_(&guide),
        weight_(weight),
        batch_(budget),
        estimates_(budget) {}

  /// Opens the nodes that are cheaper than any known path, and empties `nodes`.
  void receive(Nodes<State>& nodes) {
    tally.count_reopened(tree.relax(nodes));
    guide_->estimate(nodes.states, estimates_);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      if (guide_->rules_out(estimates_[index])) continue;
      open.push(nodes.states[index], nodes.costs[index] + weighted(estimates_[index]), nodes.costs[index]);
    }
    nodes.clear();
  }

  /// Expands up to `most` open states that share the lowest f, into `successors`.
  /// Returns how many entries it took from the open list.
  std::size_t expand_best(std::size_t most, Nodes<State>& successors) {
    const Cost best = open.best_priority();
    batch_.clear();
    open.pop(batch_, most, best);
    const std::size_t taken = batch_.size();
    tree.drop_stale(batch_, true);
    tree.expand(batch_, successors);
    tally.count(best, batch_.size(), successors.size());
    return taken;
  }

  SearchTree<P> tree;
  BucketQueue<State> open;
  Tally tally;

 private:
  Cost weighted(Cost estimate) const {
    if (weight_ == 1) return estimate;
    return static_cast<Cost>(
        std::min(weight_ * static_cast<double>(estimate), static_cast<double>(unreachable)));
  }

  const Guide<State>* guide_;
  double weight_;
  Nodes<State> batch_;
  Vector<Cost> estimates_;
};

/// Runs A* until no open state can better the goal's cost. Returns false if it gives up first.
template <Puzzle P>
bool run_astar(const P& puzzle, AstarFrontier<P>& frontier, Budget& budget,
               std::uint64_t most_expansions = UINT64_MAX) {
  Nodes<typename P::State> successors(budget);
  successors.add(puzzle.start(), 0);
  while (frontier.tally.expansions() <= most_expansions) {
    frontier.receive(successors);
    if (frontier.tree.cost_of(puzzle.goal()) <= frontier.open.best_priority()) return true;
    frontier.expand_best(frontier.tally.batch_size(), successors);
  }
  return false;
}

}  // namespace pegwise
