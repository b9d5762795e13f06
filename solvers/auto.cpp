#include "pegwise/solvers/auto.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"
#include "pegwise/puzzles/hanoi/rank.hpp"

namespace pegwise {
namespace {

using Names = std::vector<std::string_view>;

Names hanoi_candidates(const hanoi::Instance& whole, const Request& request) {
  const hanoi::Instance instance = whole.without_settled_discs();
  const hanoi::MoveGraph& graph = instance.graph();
  Names names;
  if (!request.prove) names = {"recursive", "frame-stewart"};
  if (graph.is_complete() && instance.is_tower_to_tower() && graph.pegs() > 3)
    names.emplace_back("half-depth");
  // Transfer grows more slowly with the discs than any search, but only where pegs and arcs are few.
  const bool sparse = instance.is_tower_to_tower() || graph.arcs().size() <= 6;
  if (graph.pegs() == 3 ||
      (graph.pegs() == 4 && (!graph.has_unit_costs() || (sparse && instance.discs() >= 13)))) {
    names.emplace_back("transfer");
  }
  // With many pegs, plans are short and patterns say much. Block search then wins only through symmetry.
  const int unused_pegs = graph.pegs() - std::popcount(hanoi::occupied_pegs(instance.start()) |
                                                       hanoi::occupied_pegs(instance.goal()));
  if (graph.is_complete() && graph.pegs() >= 7 && 2 * unused_pegs < graph.pegs() - 3)
    names.emplace_back("astar");
  names.insert(names.end(), {"block-bidirectional", "bae"});
  return names;
}

/// Fastest first.
Names candidates(const Instance& instance, const Request& request) {
  if (request.weight != 1) return {"astar"};
  if (const auto* towers = dynamic_cast<const hanoi::Instance*>(&instance))
    return hanoi_candidates(*towers, request);
  const std::string puzzle = instance.describe().at("puzzle");
  if (puzzle == "tiles" || puzzle == "pancake") return {"idastar"};
  return {"astar", "bfs"};
}

/// Returns `attempt(solver)` for the first of `names` that applies.
template <class Attempt>
Outcome first_that_works(const Catalogue& catalogue, const Names& names, Attempt attempt) {
  std::string refusal = "no solver applies";
  for (const std::string_view name : names) {
    const auto solver = std::ranges::find(catalogue.solvers, name, &SolverEntry::name);
    if (solver == catalogue.solvers.end()) continue;
    try {
      return attempt(*solver);
    } catch (const Unsupported& error) {
      refusal = error.what();
    }
  }
  throw Unsupported(refusal);
}

}  // namespace

SolverEntry auto_solver(const Catalogue& catalogue) {
  SolverEntry entry{"auto", "The fastest solver that applies"};
  entry.solve = [&catalogue](const Instance& instance, const Request& request, Budget& budget) {
    return first_that_works(catalogue, candidates(instance, request), [&](const SolverEntry& solver) {
      Outcome outcome = solver.solve(instance, request, budget);
      outcome.solver = solver.name;
      return outcome;
    });
  };
  entry.explore = [&catalogue](const Instance& instance, Exploration& exploration, Budget& budget) {
    first_that_works(catalogue, {"block-bfs", "bfs"}, [&](const SolverEntry& solver) {
      solver.explore(instance, exploration, budget);
      return Outcome{};
    });
  };
  return entry;
}

Outcome solve_and_prove(const Catalogue& catalogue, const SolverEntry& solver, const Instance& instance,
                        const Request& request, Budget& budget) {
  Outcome outcome = solve(solver, instance, request, budget);
  if (!request.prove || outcome.status != Status::solved || outcome.proof == Proof::search) return outcome;

  const Request exact{.plan = request.plan, .prove = true};
  Outcome search = solve(catalogue.solver("auto"), instance, exact, budget);
  search.statistics.seconds += outcome.statistics.seconds;
  if (search.status != Status::solved || search.cost < outcome.cost) return search;
  if (search.cost > outcome.cost) {
    return {.status = Status::crashed,
            .solver = outcome.solver,
            .reason = fmt::format("it claims cost {}, but {} proved {}", outcome.cost.str(), search.solver,
                                  search.cost.str())};
  }
  outcome.proof = search.proof;
  outcome.statistics = search.statistics;
  return outcome;
}

}  // namespace pegwise
