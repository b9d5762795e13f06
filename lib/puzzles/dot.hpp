#pragma once

#include <string>
#include <vector>

#include "pegwise/core/move.hpp"

namespace pegwise {

constexpr Cost most_arc_cost = 1'000'000'000;

/// The parts of a DOT file that puzzles use. An undirected edge becomes two arcs.
struct DotGraph {
  struct Node {
    std::string name;
    std::string estimate;  ///< The text of the attribute `h`, if any.
  };
  struct Arc {
    std::size_t from;
    std::size_t to;
    Cost cost;
  };
  std::vector<Node> nodes;
  std::vector<Arc> arcs;
};

/// Throws an InputError that names the file.
DotGraph read_dot(const std::string& path);

}  // namespace pegwise
