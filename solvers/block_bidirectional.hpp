// Block search from both ends until the two meet. See docs/block-search.md.
#pragma once

#include "pegwise/core/outcome.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"

namespace pegwise {

struct BlockBidirectional {
  static constexpr std::string_view name = "block-bidirectional";
  static constexpr std::string_view summary =
      "Block search from both ends; pattern databases can prune whole blocks";

  static Outcome solve(const hanoi::Instance& instance, const Request& request, Budget& budget);
};

}  // namespace pegwise
