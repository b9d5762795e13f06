// A rank reads a state as a number in base `pegs`, with the smallest disc as its lowest digit.
#pragma once

#include <cstdint>

#include "pegwise/puzzles/hanoi/types.hpp"

namespace pegwise::hanoi {

using Rank = std::uint64_t;

constexpr Rank power(int pegs, int discs) { return discs == 0 ? 1 : pegs * power(pegs, discs - 1); }

inline Rank rank_of(const Placement& placement, int pegs) {
  Rank rank = 0;
  for (std::size_t disc = placement.size(); disc-- > 0;) rank = rank * pegs + placement[disc];
  return rank;
}

inline Placement placement_at(Rank rank, int pegs, int discs) {
  Placement placement(discs);
  for (Peg& peg : placement) {
    peg = static_cast<Peg>(rank % pegs);
    rank /= pegs;
  }
  return placement;
}

/// A bit for each peg that holds a disc.
inline unsigned occupied_pegs(const Placement& placement) {
  unsigned pegs = 0;
  for (const Peg peg : placement) pegs |= 1U << peg;
  return pegs;
}

}  // namespace pegwise::hanoi
