// Turns puzzle and solver types into catalogue entries. This is the one indirect call of a solve.
//
// A solver is a struct with `name`, `summary` and a static `solve(puzzle, request, budget)`. That takes
// either one puzzle's Instance type, or any model of the concepts that it names. It may also have
// `explore(puzzle, exploration, budget)`. Where it does not apply, it throws Unsupported at once.
#pragma once

#include <concepts>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/core/state_graph.hpp"

namespace pegwise {

template <class... Types>
struct TypeList {};

namespace binding {

/// Returns `call(instance)` if that compiles, or else `call(puzzle)`.
template <class Result, class Concrete, class Call>
Result call_on(const Concrete& instance, Call call, const char* refusal) {
  if constexpr (std::invocable<Call, const Concrete&>) {
    return call(instance);
  } else {
    return instance.with_puzzle([&](const auto& puzzle) -> Result {
      if constexpr (std::invocable<Call, decltype(puzzle)>) {
        return call(puzzle);
      } else {
        throw Unsupported(refusal);
      }
    });
  }
}

template <class Result, class Call, class First, class... Rest>
Result dispatch(TypeList<First, Rest...> /*puzzles*/, const Instance& instance, Call call,
                const char* refusal) {
  if (const auto* concrete = dynamic_cast<const First*>(&instance))
    return call_on<Result>(*concrete, call, refusal);
  if constexpr (sizeof...(Rest) > 0) {
    return dispatch<Result>(TypeList<Rest...>{}, instance, call, refusal);
  } else {
    throw Unsupported("the puzzle is not in its catalogue");
  }
}

template <class Solver, class Argument>
concept Solves = requires(const Argument& argument, const Request& request, Budget& budget) {
  Solver::solve(argument, request, budget);
};

template <class Solver, class Concrete>
constexpr bool serves() {
  const auto ask = []<class P>(const P&) { return std::bool_constant<Solves<Solver, P>>{}; };
  return Solves<Solver, Concrete> || decltype(std::declval<const Concrete&>().with_puzzle(ask))::value;
}

}  // namespace binding

template <class Solver, class... Instances>
SolverEntry bind_solver(TypeList<Instances...> puzzles) {
  SolverEntry entry{std::string(Solver::name), std::string(Solver::summary)};
  ((binding::serves<Solver, Instances>() ? void(entry.puzzles.emplace_back(Instances::name)) : void()), ...);

  entry.solve = [=](const Instance& instance, const Request& request, Budget& budget) {
    const auto call = [&]<class P>(const P& puzzle)
      requires binding::Solves<Solver, P>
    {
      if (const std::optional<std::string> reason = instance.obstruction()) {
        return Outcome{.status = Status::unsolvable, .proof = Proof::theorem, .reason = *reason};
      }
      return Solver::solve(puzzle, request, budget);
    };
    return binding::dispatch<Outcome>(puzzles, instance, call, "it does not solve this kind of puzzle");
  };
  entry.explore = [=](const Instance& instance, Exploration& exploration, Budget& budget) {
    const auto call =
        [&]<class P, class S = Solver>(const P& puzzle) -> decltype(S::explore(puzzle, exploration, budget)) {
      S::explore(puzzle, exploration, budget);
    };
    binding::dispatch<void>(puzzles, instance, call, "it does not search the whole of this puzzle");
  };
  return entry;
}

template <class... Instances>
std::vector<PuzzleEntry> bind_puzzles(TypeList<Instances...> /*puzzles*/) {
  return {{std::string(Instances::name), std::string(Instances::summary),
           [](const Description& description) { return std::make_unique<Instances>(description); },
           make_state_graph<Instances>}...};
}

}  // namespace pegwise
