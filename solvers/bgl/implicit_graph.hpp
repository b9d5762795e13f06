#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include <boost/graph/graph_traits.hpp>

#include "pegwise/core/move.hpp"

namespace pegwise::bgl {

template <class Vertex>
struct Edge {
  Vertex source{};
  Vertex target{};
  Cost cost = 0;
  Move move{};

  bool operator==(const Edge&) const = default;
};

/// A Boost.Graph incidence graph whose edges `expand(vertex)` makes on demand, as a span. Each call may
/// overwrite the last one's edges: Boost's breadth-first visit reads one vertex's edges at a time.
template <class Vertex, class Expand>
struct ImplicitGraph {
  using vertex_descriptor = Vertex;
  using edge_descriptor = Edge<Vertex>;
  using out_edge_iterator = const Edge<Vertex>*;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using degree_size_type = std::size_t;

  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(const Vertex& vertex,
                                                                   const ImplicitGraph& graph) {
    const std::span<const Edge<Vertex>> edges = graph.expand(vertex);
    return {edges.data(), edges.data() + edges.size()};
  }
  friend std::size_t out_degree(const Vertex& vertex, const ImplicitGraph& graph) {
    return graph.expand(vertex).size();
  }
  friend Vertex source(const Edge<Vertex>& edge, const ImplicitGraph& /*graph*/) { return edge.source; }
  friend Vertex target(const Edge<Vertex>& edge, const ImplicitGraph& /*graph*/) { return edge.target; }

  Expand& expand;
};

}  // namespace pegwise::bgl
