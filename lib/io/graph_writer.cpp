#include "pegwise/io/graph_writer.hpp"

#include <algorithm>
#include <ostream>
#include <streambuf>
#include <string>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <fmt/format.h>

#include "pegwise/core/error.hpp"

namespace pegwise::io {
namespace {

struct ExportedArc {
  std::uint32_t from;
  std::uint32_t to;
  Cost cost;

  auto operator<=>(const ExportedArc&) const = default;
};

struct ExportedState {
  std::string name;
};

struct ExportedEdge {
  Cost cost;
};

/// Boost finds this overload by its argument. Its own leaves a keyword bare, such as the Hanoi state EDGE.
std::string escape_dot_string(const ExportedState& state) {
  std::string quoted = "\"";
  for (const char letter : state.name) quoted.append(letter == '"' ? 1 : 0, '\\') += letter;
  return quoted + '"';
}

/// Hands a stream's text on in large pieces, although Boost flushes every line.
class OutputBuffer final : public std::streambuf {
 public:
  OutputBuffer(const Output& output, const Budget& budget)
      : output_(output), budget_(budget), piece_(1 << 16) {
    setp(piece_.data(), piece_.data() + piece_.size());
  }

  void drain() {
    budget_.check();
    output_({pbase(), pptr()});
    setp(pbase(), epptr());
  }

 private:
  int_type overflow(int_type letter) override {
    drain();
    return sputc(traits_type::to_char_type(letter));
  }

  const Output& output_;
  const Budget& budget_;
  std::vector<char> piece_;
};

/// Sorted.
Vector<ExportedArc> reachable_arcs(StateGraph& graph, Budget& budget) {
  Vector<ExportedArc> arcs(budget);
  for (std::uint32_t state = 0; state < graph.size(); ++state) {
    if (state % 1024 == 0) budget.check();
    const std::size_t first = arcs.size();
    for (const StateGraph::Arc& arc : graph.arcs_from(state))
      arcs.push_back({state, static_cast<std::uint32_t>(arc.to), arc.cost});
    std::sort(arcs.begin() + first, arcs.end());
    if (graph.size() > most_exported_states || arcs.size() > most_exported_arcs) {
      throw InputError(
          fmt::format("the state graph is too large to export; the limits are {} states and {} moves",
                      most_exported_states, most_exported_arcs));
    }
  }
  return arcs;
}

template <class Directedness>
void write_boost_graph(const StateGraph& states, const Vector<ExportedArc>& arcs, GraphFormat format,
                       Budget& budget, std::ostream& stream) {
  constexpr bool directed = Directedness::is_directed;
  constexpr double bytes_per_state =
      128;  // Boost's containers are not charged, so this is checked beforehand
  constexpr double bytes_per_arc = directed ? 112 : 56;
  budget.require(bytes_per_state * states.size() + bytes_per_arc * arcs.size());
  boost::adjacency_list<boost::vecS, boost::vecS, Directedness, ExportedState, ExportedEdge> graph(
      states.size());
  auto arc = arcs.begin();
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (state % 1024 == 0) budget.check();
    graph[state].name = states.name(state);
    for (; arc != arcs.end() && arc->from == state; ++arc) {
      if (directed || arc->from <= arc->to) add_edge(arc->from, arc->to, {arc->cost}, graph);
    }
  }
  const bool costs = std::ranges::any_of(arcs, [](const ExportedArc& one) { return one.cost != 1; });

  if (format == GraphFormat::dot) {
    const auto write_cost = [&](std::ostream& out, const auto& edge) {
      if (costs) out << "[cost=" << graph[edge].cost << ']';
    };
    boost::write_graphviz(stream, graph, boost::default_writer(), write_cost, boost::default_writer(),
                          get(boost::vertex_bundle, graph));
  } else if (format == GraphFormat::graphml) {
    boost::dynamic_properties properties;
    properties.property("name", get(&ExportedState::name, graph));
    if (costs) properties.property("cost", get(&ExportedEdge::cost, graph));
    boost::write_graphml(stream, graph, properties, true);
  } else {
    stream << fmt::format("# pegwise edge list, version 1: {}directed, {} states, {} edges\n",
                          directed ? "" : "un", num_vertices(graph), num_edges(graph));
    for (std::size_t state = 0; state < states.size(); ++state)
      std::ranges::replace_if(graph[state].name, [](unsigned char letter) { return letter < ' '; }, ' ');
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
      stream << graph[source(edge, graph)].name << '\t' << graph[target(edge, graph)].name;
      if (costs) stream << '\t' << graph[edge].cost;
      stream << '\n';
    }
  }
}

}  // namespace

void write_graph(StateGraph& graph, GraphFormat format, Budget& budget, const Output& output) {
  const Vector<ExportedArc> arcs = reachable_arcs(graph, budget);
  const bool symmetric = std::ranges::all_of(arcs, [&](const ExportedArc& arc) {
    if ((&arc - arcs.data()) % 4096 == 0) budget.check();
    return std::ranges::binary_search(arcs, ExportedArc{arc.to, arc.from, arc.cost});
  });
  OutputBuffer buffer(output, budget);
  std::ostream stream(&buffer);
  stream.exceptions(std::ios::badbit);  // or the stream would swallow what the output throws
  if (symmetric) {
    write_boost_graph<boost::undirectedS>(graph, arcs, format, budget, stream);
  } else {
    write_boost_graph<boost::bidirectionalS>(graph, arcs, format, budget, stream);
  }
  buffer.drain();
}

}  // namespace pegwise::io
