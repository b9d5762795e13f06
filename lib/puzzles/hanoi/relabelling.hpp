#pragma once

#include <span>
#include <vector>

#include "pegwise/puzzles/hanoi/move_graph.hpp"

namespace pegwise::hanoi {

/// The graph in which each peg has the name `image[peg]`.
inline MoveGraph relabelled(const MoveGraph& graph, std::span<const Peg> image) {
  std::vector<MoveGraph::Arc> arcs = graph.arcs();
  for (MoveGraph::Arc& arc : arcs) arc = {image[arc.from], image[arc.to], arc.cost};
  return {graph.pegs(), arcs};
}

}  // namespace pegwise::hanoi
