#pragma once

#include "pegwise/core/binding.hpp"

namespace pegwise {

/// An installed solver's entry, made to serve the `Added` puzzles as well.
template <class Solver, class... Added>
SolverEntry extend_solver(SolverEntry entry, TypeList<Added...> added) {
  const auto either = []<class Call>(const Call& for_installed, const Call& for_added) -> Call {
    return [=](const Instance& instance, auto&... rest) {
      const bool is_added = ((dynamic_cast<const Added*>(&instance) != nullptr) || ...);
      return (is_added ? for_added : for_installed)(instance, rest...);
    };
  };
  const SolverEntry more = bind_solver<Solver>(added);
  entry.puzzles.insert(entry.puzzles.end(), more.puzzles.begin(), more.puzzles.end());
  entry.solve = either(entry.solve, more.solve);
  entry.explore = either(entry.explore, more.explore);
  return entry;
}

}  // namespace pegwise
