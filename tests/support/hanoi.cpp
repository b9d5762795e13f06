#include "pegwise/support/hanoi.hpp"

#include <set>

namespace pegwise::test {

int random_between(Random& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

hanoi::MoveGraph random_graph(Random& random, int pegs, Cost most_cost) {
  const int percent = random_between(random, 30, 90);
  const bool both_ways = random_between(random, 0, 1) == 0;
  std::vector<hanoi::MoveGraph::Arc> arcs;
  while (arcs.empty()) {
    for (int pair = 0; pair < pegs * pegs; ++pair) {
      const auto from = static_cast<hanoi::Peg>(pair / pegs);
      const auto to = static_cast<hanoi::Peg>(pair % pegs);
      if (from == to || (both_ways && to < from) || random_between(random, 1, 100) > percent) continue;
      arcs.push_back({from, to, random_between(random, 1, static_cast<int>(most_cost))});
      if (both_ways) arcs.push_back({to, from, arcs.back().cost});
    }
  }
  return {pegs, arcs};
}

hanoi::Placement random_placement(Random& random, int pegs, int discs) {
  hanoi::Placement placement(discs, static_cast<hanoi::Peg>(random_between(random, 0, pegs - 1)));
  if (random_between(random, 0, 3) == 0) return placement;
  for (hanoi::Peg& peg : placement) peg = static_cast<hanoi::Peg>(random_between(random, 0, pegs - 1));
  return placement;
}

hanoi::Instance random_instance(Random& random, int most_pegs, int most_states, Cost most_cost) {
  const int pegs =
      random_between(random, hanoi::least_pegs, random_between(random, hanoi::least_pegs, most_pegs));
  int most_discs = 0;
  while (*hanoi::count_states(pegs, most_discs + 1) <= static_cast<std::uint64_t>(most_states)) ++most_discs;
  const int discs = random_between(random, random_between(random, 0, most_discs), most_discs);
  const hanoi::MoveGraph graph = random_between(random, 0, 3) == 0 ? hanoi::MoveGraph::complete(pegs)
                                                                   : random_graph(random, pegs, most_cost);
  return {graph, random_placement(random, pegs, discs), random_placement(random, pegs, discs)};
}

std::map<hanoi::Placement, Cost> plain_distances(const hanoi::MoveGraph& graph,
                                                 const hanoi::Placement& start) {
  std::map<hanoi::Placement, Cost> settled;
  std::set<std::pair<Cost, hanoi::Placement>> open{{0, start}};
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!settled.emplace(state, cost).second) continue;
    std::vector<bool> covered(graph.pegs());  // by a smaller disc
    for (std::size_t disc = 0; disc < state.size(); covered[state[disc++]] = true) {
      for (int peg = 0; peg < graph.pegs(); ++peg) {
        if (covered[state[disc]] || covered[peg] || !graph.allows(state[disc], peg)) continue;
        hanoi::Placement next = state;
        next[disc] = static_cast<hanoi::Peg>(peg);
        if (!settled.contains(next)) open.emplace(cost + graph.cost(state[disc], peg), next);
      }
    }
  }
  return settled;
}

}  // namespace pegwise::test
