#include "pegwise/puzzles/hanoi/block/moves.hpp"

#include <map>

#include "pegwise/puzzles/hanoi/rank.hpp"

namespace pegwise::hanoi::block {
namespace {

/// For each number below pegs^discs, the pegs among its digits.
std::vector<unsigned> pegs_of_digits(int pegs, int discs) {
  std::vector<unsigned> used{0};
  for (int disc = 0; disc < discs; ++disc) {
    std::vector<unsigned> longer;
    for (int peg = 0; peg < pegs; ++peg) {
      for (const unsigned lower : used) longer.push_back(lower | 1U << peg);
    }
    used = std::move(longer);
  }
  return used;
}

void put_cell(Bits& bits, const Layout& layout, int cell, Word value) {
  const int bit = cell * layout.cell_bytes * 8;
  bits.data()[bit / 64] |= value << bit % 64;
}

/// The bits of a cell whose discs leave `pair` of pegs free.
Word free_in_cell(const Layout& layout, unsigned pair) {
  const std::vector<unsigned> used = pegs_of_digits(layout.pegs, layout.cell_discs);
  Word mask = 0;
  for (std::size_t state = 0; state < used.size(); ++state) mask |= Word{(used[state] & pair) == 0} << state;
  return mask;
}

bool is_empty(const Line& line) { return line.bits == Line{}.bits; }

/// Calls `visit(number)` for each number below `count` whose digit `disc` is `to`, and whose lower digits
/// avoid both ends of the arc.
template <class Visit>
void for_each_target(int pegs, int count, int disc, const MoveGraph::Arc& arc,
                     const std::vector<unsigned>& lower, Visit visit) {
  const int weight = static_cast<int>(power(pegs, disc));
  for (int low = 0; low < weight; ++low) {
    if ((lower[low] & (1U << arc.from | 1U << arc.to)) != 0) continue;
    for (int number = arc.to * weight + low; number < count; number += weight * pegs) visit(number);
  }
}

void compile_shifts(const Layout& layout, const MoveGraph& graph, Moves& moves) {
  std::map<int, Word> masks;
  for (int disc = 0; disc < layout.cell_discs; ++disc) {
    const std::vector<unsigned> lower = pegs_of_digits(layout.pegs, disc);
    for (const MoveGraph::Arc& arc : graph.arcs()) {
      Word& mask = masks[(arc.to - arc.from) * static_cast<int>(lower.size())];
      for_each_target(layout.pegs, layout.cell_states, disc, arc, lower, [&](int state) {
        for (int bit = state; bit < 64; bit += 8 * layout.cell_bytes) mask |= Word{1} << bit;
      });
    }
  }
  for (const auto& [shift, mask] : masks) {
    (shift > 0 ? moves.upward : moves.downward).push_back({static_cast<Word>(std::abs(shift)), mask});
  }
}

void compile_terms(const Layout& layout, const MoveGraph& graph, Moves& moves) {
  std::map<int, Bits> masks;
  for (int digit = 0; digit < layout.discs - layout.cell_discs; ++digit) {
    const std::vector<unsigned> lower = pegs_of_digits(layout.pegs, digit);
    for (const MoveGraph::Arc& arc : graph.arcs()) {
      const int bytes = (arc.to - arc.from) * static_cast<int>(lower.size()) * layout.cell_bytes;
      Bits& mask = masks.try_emplace(bytes, layout.lines).first->second;
      const Word free = free_in_cell(layout, 1U << arc.from | 1U << arc.to);
      for_each_target(layout.pegs, layout.states / layout.cell_states, digit, arc, lower,
                      [&](int cell) { put_cell(mask, layout, cell, free); });
    }
  }
  for (int line = 0; line < layout.lines; ++line) {
    for (const auto& [bytes, mask] : masks) {
      if (is_empty(mask.line(line))) continue;
      moves.term_sources.push_back(line * static_cast<int>(sizeof(Line)) - bytes);
      moves.term_masks.push_back(mask.line(line));
    }
    moves.term_ends.push_back(static_cast<int>(moves.term_sources.size()));
  }
}

Face compile_face(const Layout& layout, const std::vector<unsigned>& pegs_of_cell, Peg first, Peg second) {
  const unsigned pair = 1U << first | 1U << second;
  Face face{first, second, Bits(layout.lines), {}, {}, free_in_cell(layout, pair)};
  for (int cell = 0; cell < std::ssize(pegs_of_cell); ++cell) {
    if ((pegs_of_cell[cell] & pair) != 0) continue;
    face.cells.push_back(static_cast<std::uint16_t>(cell));
    put_cell(face.mask, layout, cell, face.cell_mask);
  }
  for (int line = 0; line < layout.lines; ++line) {
    if (!is_empty(face.mask.line(line))) face.line_starts.push_back(line * Line::words);
  }
  return face;
}

}  // namespace

Moves::Moves(const Layout& layout, const MoveGraph& graph) : full(layout.lines), lines(layout.lines) {
  compile_shifts(layout, graph, *this);
  compile_terms(layout, graph, *this);
  const std::vector<unsigned> pegs_of_cell = pegs_of_digits(layout.pegs, layout.discs - layout.cell_discs);
  for (const MoveGraph::Arc& arc : graph.arcs()) {
    if (arc.from < arc.to || !graph.allows(arc.to, arc.from)) {
      faces.push_back(compile_face(layout, pegs_of_cell, arc.from, arc.to));
    }
  }
  for (int state = 0; state < layout.states; ++state) full.set(layout.bit_of(state));
}

}  // namespace pegwise::hanoi::block
