// The puzzles and solvers of a program, and how to run them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pegwise/core/budget.hpp"
#include "pegwise/core/instance.hpp"
#include "pegwise/core/outcome.hpp"

namespace pegwise {

class StateGraph;

struct PuzzleEntry {
  std::string name;
  std::string summary;
  std::function<std::unique_ptr<Instance>(const Description&)> parse;
  std::unique_ptr<StateGraph> (*state_graph)(const Instance&, Budget&);
};

/// Both functions throw Unsupported, TimeLimit or MemoryLimit. Call them through `solve` and `explore`.
struct SolverEntry {
  std::string name;
  std::string summary;
  std::vector<std::string> puzzles;
  std::function<Outcome(const Instance&, const Request&, Budget&)> solve;
  std::function<void(const Instance&, Exploration&, Budget&)> explore;
};

struct Catalogue {
  std::vector<PuzzleEntry> puzzles;
  std::vector<SolverEntry> solvers;

  /// These throw an InputError, with a suggestion for a misspelt name. The first puzzle is the default.
  std::unique_ptr<Instance> parse(const Description& description) const;
  const SolverEntry& solver(std::string_view name) const;
};

/// Everything that CMake was told of. Link pegwise::catalogue for it.
const Catalogue& catalogue();

/// Runs a solver on the budget's threads and measures it. Only an InputError escapes: a limit, a refusal or
/// a fault becomes the outcome's status.
Outcome solve(const SolverEntry& solver, const Instance& instance, const Request& request, Budget& budget);

/// Likewise for a complete search. The status is `solved` if it finished.
Outcome explore(const SolverEntry& solver, const Instance& instance, Exploration& exploration,
                Budget& budget);

/// The status and reason for the exception in flight. An InputError is thrown on.
Outcome outcome_of_exception();

}  // namespace pegwise
