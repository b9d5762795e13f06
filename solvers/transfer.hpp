// The face-to-face transfer method. puzzles/hanoi/transfer has it, and docs/transfer.md explains it.
#pragma once

#include <string_view>

#include "pegwise/core/outcome.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"

namespace pegwise {

struct Transfer {
  static constexpr std::string_view name = "transfer";
  static constexpr std::string_view summary =
      "Distances from face to face of blocks: sparse move graphs on 4 pegs";

  static Outcome solve(const hanoi::Instance& instance, const Request& request, Budget& budget);
};

}  // namespace pegwise
