// Breadth-first search on any puzzle (Moore 1959), with each large level shared between threads.
#pragma once

#include <algorithm>

#include "pegwise/search/level_search.hpp"
#include "pegwise/search/level_trail.hpp"
#include "pegwise/search/requirements.hpp"

namespace pegwise {

struct Bfs {
  static constexpr std::string_view name = "bfs";
  static constexpr std::string_view summary = "Breadth-first search, one state at a time, in parallel";

  template <Puzzle P>
  static Outcome solve(const P& puzzle, const Request& request, Budget& budget) {
    require_unit_costs(puzzle.unit_costs());
    return with_level_search(puzzle, budget, [&](auto& search) {
      LevelTrail<P> trail(puzzle, budget);
      Cost depth = 0;
      for (; std::ranges::find(search.level(), puzzle.goal()) == search.level().end(); ++depth) {
        if (request.plan) trail.add(search.level());
        if (!search.advance()) return Outcome::exhausted(search.statistics());
      }
      Outcome outcome =
          Outcome::found(trail.moves_to(puzzle.goal()), depth, Proof::search, search.statistics());
      outcome.length = depth;
      return outcome;
    });
  }

  template <Puzzle P>
  static void explore(const P& puzzle, Exploration& exploration, Budget& budget) {
    with_level_search(puzzle, budget, [&](auto& search) {
      do {
        exploration.add_level(search.level().size(), budget);
      } while (search.advance());
      if constexpr (requires { puzzle.state_text(puzzle.start()); }) {
        for (const auto& state :
             search.level().first(std::min(search.level().size(), exploration.most_examples))) {
          exploration.farthest.push_back(puzzle.state_text(state));
        }
      }
    });
  }
};

}  // namespace pegwise
