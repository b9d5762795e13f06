// Recovers a plan from the costs that a search has recorded. A recorded cost only falls, so each state but
// the root has a parent whose cost, with the move's, is at most its own.
#pragma once

#include <algorithm>
#include <functional>

#include "pegwise/search/best_first/nodes.hpp"
#include "pegwise/search/best_first/tally.hpp"
#include "pegwise/search/neighbours.hpp"
#include "pegwise/search/state_table.hpp"

namespace pegwise {

template <class State>
using RecordedCost = std::function<Cost(const State&)>;

template <class State>
struct RouteStep {
  State state;
  Move move{};
  Cost cost = 0;
  std::size_t depth = 0;
};

/// Appends, in playing order, the moves between a state and the root of a search in this direction.
template <Reversible P>
void extend_route(Route& route, const P& puzzle, Direction direction, typename P::State state,
                  const RecordedCost<typename P::State>& cost_of, Budget& budget) {
  Vector<Move> moves(budget);
  Pace pace(budget);
  while (cost_of(state) != 0) {
    RouteStep<typename P::State> best{};
    Cost cheapest = infinite_cost;
    for_each_neighbour(puzzle, opposite(direction), state, [&](const P::State& parent, Move move, Cost step) {
      pace.advance();
      if (const Cost cost = cost_of(parent) + step; cost < cheapest) {
        cheapest = cost;
        best = {parent, move, step};
      }
    });
    state = best.state;
    moves.push_back(best.move);
    route.cost += best.cost;
  }
  if (direction == Direction::forward) std::reverse(moves.begin(), moves.end());
  budget.require(sizeof(Move) * (route.moves.size() + moves.size()));
  route.moves.insert(route.moves.end(), moves.begin(), moves.end());
}

/// The plan of a forward search. Without predecessors, it is sought depth first among the recorded states.
template <Puzzle P>
Route route_to_goal(const P& puzzle, const RecordedCost<typename P::State>& cost_of, Budget& budget) {
  Route route;
  if constexpr (Reversible<P>) {
    extend_route(route, puzzle, Direction::forward, puzzle.goal(), cost_of, budget);
  } else {
    using Step = RouteStep<typename P::State>;
    StateTable<P> visited(puzzle, budget);
    Vector<Step> pending(1, Step{puzzle.start()}, budget);
    Pace pace(budget);
    for (bool arrived = false; !arrived;) {
      const Step step = pending.back();
      pending.pop_back();
      route.moves.resize(step.depth);
      if (step.depth > 0) route.moves.back() = step.move;
      route.cost = step.cost;
      arrived = step.state == puzzle.goal();
      const Cost here = cost_of(step.state);
      puzzle.successors(step.state, [&](const P::State& next, Move move, Cost cost) {
        pace.advance();
        const Cost there = cost_of(next);
        if (there != infinite_cost && here + cost <= there && visited.insert(next, 1) == 0) {
          pending.push_back({next, move, step.cost + cost, step.depth + 1});
        }
      });
    }
  }
  return route;
}

}  // namespace pegwise
