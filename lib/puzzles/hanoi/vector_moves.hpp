#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pegwise/core/puzzle.hpp"

namespace pegwise::hanoi {

/// Two pegs, and which of the arcs between them exist.
struct PegPair {
  int first;
  int second;
  bool forth;
  bool back;
};

/// Writes the neighbours of packed states with vector instructions, and returns their number. `ones` is the
/// tower on peg B, and `room` holds one state for each state and pair.
std::size_t write_vector_neighbours(std::span<const PegPair> pairs, int width, std::uint64_t ones,
                                    Direction direction, std::span<const std::uint64_t> states,
                                    std::uint64_t* room);

}  // namespace pegwise::hanoi
