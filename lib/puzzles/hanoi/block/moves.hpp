#pragma once

#include <vector>

#include "pegwise/puzzles/hanoi/block/layout.hpp"
#include "pegwise/puzzles/hanoi/move_graph.hpp"

namespace pegwise::hanoi::block {

/// The states of a block that leave two pegs free, so that a larger disc can move between them.
/// That move leads to the same bits of one other block, the face's partner.
struct Face {
  Peg first;
  Peg second;
  Bits mask;
  std::vector<int> line_starts;      ///< The first word of each line in which the mask has bits.
  std::vector<std::uint16_t> cells;  ///< The cells in which it has bits. They are the same bits in each.
  Word cell_mask;
};

/// A move graph compiled into masks. Moves that displace bits equally share a term, whatever their pegs.
/// Each mask selects the targets of its moves.
struct Moves {
  Moves(const Layout& layout, const MoveGraph& graph);

  /// Moves inside a cell, which are the same in every word.
  struct Shift {
    Word bits;
    Word mask;
  };
  std::vector<Shift> upward;
  std::vector<Shift> downward;

  /// Moves between cells. Line i takes the terms from `term_ends[i - 1]` to `term_ends[i]`.
  std::vector<int> term_ends;
  std::vector<int> term_sources;  ///< A byte offset in the block, less than a line outside it.
  std::vector<Line> term_masks;

  std::vector<Face> faces;  ///< One for each pair of pegs with an arc.
  Bits full;
  int lines;
};

}  // namespace pegwise::hanoi::block
