// Random Hanoi instances, and the plainest possible answers to them.
#pragma once

#include <map>
#include <random>

#include "pegwise/puzzles/hanoi/instance.hpp"

namespace pegwise::test {

using Random = std::mt19937_64;

/// From `least` to `most`, both included.
int random_between(Random& random, int least, int most);

/// Any density, directed or not, and not always strongly connected.
hanoi::MoveGraph random_graph(Random& random, int pegs, Cost most_cost = 1);

/// A tower one time in four.
hanoi::Placement random_placement(Random& random, int pegs, int discs);

/// On 3 to `most_pegs` pegs; the complete graph one time in four.
hanoi::Instance random_instance(Random& random, int most_pegs, int most_states, Cost most_cost = 1);

/// The cost from `start` to each reachable state, by Dijkstra's algorithm on placements.
std::map<hanoi::Placement, Cost> plain_distances(const hanoi::MoveGraph& graph,
                                                 const hanoi::Placement& start);

}  // namespace pegwise::test
