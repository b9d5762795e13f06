#pragma once

#include <concepts>
#include <limits>
#include <string>

#include "pegwise/core/budget.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/core/puzzle.hpp"

namespace pegwise {

/// What is known of a heuristic, weakest first. A proof of optimality may rely on no more than this.
enum class Guarantee { none, admissible, consistent };

/// An estimate this large or larger means that no plan exists. Sums of a few of them do not overflow.
constexpr Cost unreachable = std::numeric_limits<Cost>::max() / 64;

/// Estimates the cost from a state to the goal or, for a backward search, from the start to the state.
template <class H, class State>
concept Heuristic = requires(const H& heuristic, const State& state) {
  { heuristic(state) } -> std::same_as<Cost>;
  { heuristic.guarantee() } -> std::same_as<Guarantee>;
};

struct ZeroHeuristic {
  template <class State>
  Cost operator()(const State& /*state*/) const {
    return 0;
  }
  Guarantee guarantee() const { return Guarantee::consistent; }
};

/// Returns `use(make)`, where `make(direction)` builds the heuristic called `name`; "" is the puzzle's best.
/// A puzzle offers heuristics through a member of the same shape. Its type may depend on the name.
template <Puzzle P, class Use>
auto with_heuristic(const P& puzzle, const std::string& name, Budget& budget, Use use) {
  if constexpr (requires { puzzle.with_heuristic(name, budget, use); }) {
    return puzzle.with_heuristic(name, budget, use);
  } else {
    if (!name.empty() && name != "zero") throw unknown_name("heuristic", name, {"zero"});
    return use([](Direction) { return ZeroHeuristic{}; });
  }
}

}  // namespace pegwise
