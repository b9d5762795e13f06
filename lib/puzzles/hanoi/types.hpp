#pragma once

#include <cstdint>
#include <vector>

#include "pegwise/core/move.hpp"

namespace pegwise::hanoi {

using Peg = std::uint8_t;    ///< 0 is peg A.
using Disc = std::uint16_t;  ///< 1 is the smallest.

constexpr int least_pegs = 3;
constexpr int most_pegs = 16;
constexpr int most_discs = 10'000;

/// The peg of each disc, smallest disc first. Every placement is a legal state.
using Placement = std::vector<Peg>;

constexpr char letter_of(int peg) { return static_cast<char>('A' + peg); }

/// A move holds its source peg in bits 0-7, its target in bits 8-15 and its disc in bits 16-31.
/// Disc 0 stands for whichever disc is on top.
constexpr Move make_move(int disc, int from, int to) {
  return static_cast<Move>(static_cast<std::uint32_t>(disc) << 16 |
                           static_cast<std::uint32_t>(to << 8 | from));
}
constexpr Disc disc_of(Move move) { return static_cast<Disc>(static_cast<std::uint32_t>(move) >> 16); }
constexpr Peg source_of(Move move) { return static_cast<Peg>(move); }
constexpr Peg target_of(Move move) { return static_cast<Peg>(static_cast<std::uint32_t>(move) >> 8); }

}  // namespace pegwise::hanoi
