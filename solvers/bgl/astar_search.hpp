// Boost.Graph's A* on numbered vertices. It knows no puzzle, so Boost's templates are compiled once.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "pegwise/search/best_first/tally.hpp"
#include "pegwise/solvers/bgl/implicit_graph.hpp"

namespace pegwise::bgl {

/// Vertices are numbered as they are met, and the start is 0.
struct NumberedGraph {
  std::function<std::span<const Edge<std::size_t>>(std::size_t)> expand;  ///< It keeps the rest up to date.
  Vector<Cost> estimates;
  std::optional<std::size_t> goal;
};

/// Empty if the goal is out of reach.
std::optional<Route> astar_route(const NumberedGraph& graph, Tally& tally, Budget& budget);

}  // namespace pegwise::bgl
