#include "pegwise/io/pictures/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pegwise::io {

constexpr double full_turn = 2 * std::numbers::pi;

Point hanoi_position(std::string_view word, int pegs) {
  // Copies of this size would just touch. With more pegs, arcs run between them, and need room.
  double span = 1;
  for (int corner = 1; corner <= pegs / 4; ++corner) span += std::cos(full_turn * corner / pegs);
  const double shrink = (pegs == 3 ? 0.5 : 0.42) / span;

  // Each copy is mirrored about the axis through its corner, which brings the ends of each arc together.
  Point position{0, 0};
  double radius = 1;
  int offset = 0;
  int direction = 1;
  for (const char letter : word) {
    const int corner = (offset + direction * (letter - 'A')) % pegs;
    const double angle = full_turn * (corner + 0.5) / pegs;
    position = {position.x - radius * std::sin(angle), position.y + radius * std::cos(angle)};
    offset = 2 * corner - offset;
    direction = -direction;
    radius *= shrink;
  }
  return position;
}

std::vector<Point> ring_positions(const Adjacency& arcs) {
  std::vector<Point> positions;
  std::size_t level_end = 1;
  for (double radius = 0; positions.size() < arcs.size(); ++radius) {
    const std::size_t first = positions.size();
    const std::size_t count = level_end - first;
    for (std::size_t place = 0; place < count; ++place) {
      const double angle = full_turn * (static_cast<double>(place) + 0.5) / static_cast<double>(count);
      positions.push_back({-radius * std::cos(angle), radius * std::sin(angle)});
      for (const StateGraph::Arc& arc : arcs[first + place]) level_end = std::max(level_end, arc.to + 1);
    }
  }
  return positions;
}

}  // namespace pegwise::io
