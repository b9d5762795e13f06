// The frame of a sliding-tile puzzle, and how a board fits in a word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "pegwise/puzzles/permutation.hpp"

namespace pegwise::tiles {

constexpr int most_cells = 25;

/// The tile in each cell, row by row; 0 is the blank.
using Board = Permutation;

/// A Move is the way that the blank goes: 0 up, 1 left, 2 right, 3 down.
constexpr int ways = 4;
constexpr int opposite(int way) { return ways - 1 - way; }

struct Frame {
  int width;
  int height;

  int cells() const { return width * height; }

  /// -1 past the edge.
  int neighbour(int cell, int way) const {
    const int row = cell / width + std::array{-1, 0, 0, 1}[way];
    const int column = cell % width + std::array{0, -1, 1, 0}[way];
    return row < 0 || row >= height || column < 0 || column >= width ? -1 : row * width + column;
  }

  int distance(int cell, int other) const {
    return std::abs(cell / width - other / width) + std::abs(cell % width - other % width);
  }

  bool operator==(const Frame&) const = default;
};

/// Up to 16 cells take 4 bits each; up to 25 take 5. The first cell is lowest.
using Narrow = std::uint64_t;
__extension__ using Wide = unsigned __int128;

template <class Word>
struct Packing {
  static constexpr int bits = sizeof(Word) == sizeof(Narrow) ? 4 : 5;
  static constexpr int cells = sizeof(Word) == sizeof(Narrow) ? most_nibbles : most_cells;
  static constexpr int field_values = 1 << bits;

  static int tile_at(Word board, int cell) {
    return static_cast<int>(board >> bits * cell) & (field_values - 1);
  }

  /// Adding this, times the tile, moves a tile into the blank.
  static Word slide(int from, int blank) { return (Word{1} << bits * blank) - (Word{1} << bits * from); }

  /// Subtracting one from every field borrows first at the lowest zero.
  static int blank_in(Word board) {
    constexpr Word ones = (~Word{0} >> (8 * sizeof(Word) - bits * cells)) / (field_values - 1);
    const Word borrows = (board - ones) & ~board & ones << (bits - 1);
    const auto low = static_cast<Narrow>(borrows);
    if constexpr (sizeof(Word) > sizeof(Narrow)) {
      if (low == 0) return (64 + std::countr_zero(static_cast<Narrow>(borrows >> 64))) / bits;
    }
    return __builtin_ctzll(low) / bits;
  }

  static Word pack(const Board& board) {
    Word word = 0;
    for (std::size_t cell = board.size(); cell-- > 0;) word = word << bits | board[cell];
    return word;
  }

  static Board unpack(Word word, const Frame& frame) {
    Board board(frame.cells());
    for (int cell = 0; cell < frame.cells(); ++cell)
      board[cell] = static_cast<std::uint8_t>(tile_at(word, cell));
    return board;
  }
};

}  // namespace pegwise::tiles
