#include "pegwise/puzzles/dot.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <fmt/format.h>

#include "pegwise/core/error.hpp"
#include "pegwise/core/file.hpp"
#include "pegwise/core/text.hpp"

namespace pegwise {
namespace {

struct DotEdge {
  std::string cost;
};

template <class Directedness>
DotGraph parse_dot_as(const std::string& text) {
  boost::adjacency_list<boost::vecS, boost::vecS, Directedness, DotGraph::Node, DotEdge> parsed;
  boost::dynamic_properties properties(boost::ignore_other_properties);
  properties.property("node_id", get(&DotGraph::Node::name, parsed));
  properties.property("h", get(&DotGraph::Node::estimate, parsed));
  properties.property("cost", get(&DotEdge::cost, parsed));
  boost::read_graphviz(text, parsed, properties);

  DotGraph graph;
  for (const std::size_t node : boost::make_iterator_range(vertices(parsed))) {
    graph.nodes.push_back(parsed[node]);
    for (const auto edge : boost::make_iterator_range(out_edges(node, parsed))) {
      const std::size_t next = target(edge, parsed);
      const std::string what =
          fmt::format("the cost from {} to {}", in_quotes(parsed[node].name), in_quotes(parsed[next].name));
      const std::string& cost = parsed[edge].cost;
      graph.arcs.push_back({node, next, cost.empty() ? 1 : parse_integer(cost, what, 1, most_arc_cost)});
    }
  }
  return graph;
}

}  // namespace

DotGraph read_dot(const std::string& path) { return parse_dot(read_file(path), in_quotes(path)); }

bool is_dot_text(std::string_view option) {
  return option.find('{') != std::string_view::npos && trim(option).ends_with('}');
}

DotGraph parse_dot(const std::string& text, std::string_view source) {
  try {
    // Boost must be told the kind of graph beforehand, and reports the other kind at the first keyword.
    try {
      return parse_dot_as<boost::directedS>(text);
    } catch (const boost::undirected_graph_error&) {
      return parse_dot_as<boost::undirectedS>(text);
    }
  } catch (const boost::graph_exception& error) {
    throw InputError(fmt::format("{} is not a DOT graph: {}", source, error.what()));
  }
}

}  // namespace pegwise
