#include "pegwise/solvers/bgl/astar_search.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/graph/astar_search.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "pegwise/search/best_first/nodes.hpp"

namespace pegwise::bgl {
namespace {

using NumberedEdge = Edge<std::size_t>;

/// A cost, and how much of it is an estimate. So ties in f go to the highest g, as in `astar`.
using Priced = std::pair<Cost, Cost>;

struct VertexRecord {
  Priced distance{infinite_cost, 0};
  Priced priority;
  std::size_t parent = 0;
  Cost step = 0;
  Move move{};
  boost::default_color_type color = boost::white_color;
};

/// Boost's searches end early only by an exception.
struct GoalFirst {};

struct RouteVisitor : boost::default_astar_visitor {
  void examine_vertex(std::size_t vertex, const auto& /*graph*/) const {
    if (vertex == graph->goal) throw GoalFirst{};
  }
  void edge_relaxed(const NumberedEdge& edge, const auto& /*graph*/) const {
    (*records)[edge.target].parent = edge.source;
    (*records)[edge.target].move = edge.move;
    (*records)[edge.target].step = edge.cost;
  }
  void black_target(const NumberedEdge& /*edge*/, const auto& /*graph*/) const { tally->count_reopened(1); }

  const NumberedGraph* graph;
  Vector<VertexRecord>* records;
  Tally* tally;
};

Route route_to(std::size_t goal, const Vector<VertexRecord>& records) {
  Route route;
  for (std::size_t vertex = goal; vertex != 0; vertex = records[vertex].parent) {
    route.moves.push_back(records[vertex].move);
    route.cost += records[vertex].step;
  }
  std::ranges::reverse(route.moves);
  return route;
}

}  // namespace

std::optional<Route> astar_route(const NumberedGraph& graph, Tally& tally, Budget& budget) {
  Vector<VertexRecord> records(1, {.distance = {0, 0}, .priority = {graph.estimates[0], 0}}, budget);
  Vector<std::array<std::size_t, 2>> heap_allowance(budget);  // Boost's heap and its index take no allocator
  const auto expand = [&](std::size_t vertex) {
    const std::span<const NumberedEdge> edges = graph.expand(vertex);
    records.resize(graph.estimates.size());
    heap_allowance.reserve(records.capacity());
    tally.count(records[vertex].priority.first, 1, edges.size());
    return edges;
  };
  const auto field = [&]<class T>(T VertexRecord::* member) {
    return boost::make_function_property_map<std::size_t, T&>(
        [&records, member](std::size_t vertex) -> T& { return records[vertex].*member; });
  };
  try {
    boost::astar_search_no_init(
        ImplicitGraph<std::size_t, decltype(expand)>{expand}, 0,
        [&](std::size_t vertex) { return Priced{graph.estimates[vertex], graph.estimates[vertex]}; },
        RouteVisitor{{}, &graph, &records, &tally}, boost::dummy_property_map(),
        field(&VertexRecord::priority), field(&VertexRecord::distance),
        boost::make_function_property_map<NumberedEdge, Priced>(
            [](const NumberedEdge& edge) { return Priced{edge.cost, 0}; }),
        field(&VertexRecord::color), boost::identity_property_map(), std::less<Priced>(),
        [](const Priced& known, const Priced& more) { return Priced{known.first + more.first, more.second}; },
        Priced{infinite_cost, 0}, Priced{0, 0});
  } catch (const GoalFirst&) {
    return route_to(*graph.goal, records);
  }
  return std::nullopt;
}

}  // namespace pegwise::bgl
