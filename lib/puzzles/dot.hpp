#pragma once

#include <string>
#include <string_view>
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
  std::vector<Arc> arcs;  ///< Sorted by `from`.
};

/// Throws an InputError that names the file.
DotGraph read_dot(const std::string& path);

/// Reads the text of a DOT file. An InputError calls it `source`.
DotGraph parse_dot(const std::string& text, std::string_view source);

/// Whether an option holds a graph itself, rather than the name of its file.
bool is_dot_text(std::string_view option);

}  // namespace pegwise
