#pragma once

#include "pegwise/puzzles/hanoi/block/layout.hpp"
#include "pegwise/search/distance_table.hpp"

namespace pegwise::hanoi::block {

/// Sets the distance of a block's fresh states. The block's entries begin at `first`, and must be wide
/// enough.
inline void write_level(const Layout& layout, const Word* fresh, std::uint64_t level,
                        const DistanceTable& table, std::uint64_t first) {
  const auto write = [&](auto stored) {
    std::uint8_t* entries = table.bytes().data() + first * sizeof stored;
    layout.for_each_state(
        fresh, [=](int state) { std::memcpy(entries + state * sizeof stored, &stored, sizeof stored); });
  };
  switch (table.entry_bytes()) {
    case 1:
      return write(static_cast<std::uint8_t>(level + 1));
    case 2:
      return write(static_cast<std::uint16_t>(level + 1));
    case 4:
      return write(static_cast<std::uint32_t>(level + 1));
    default:
      return write(level + 1);
  }
}

}  // namespace pegwise::hanoi::block
