// The memory of a StateTable, apart from the type of its states.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pegwise/core/memory.hpp"

namespace pegwise {

/// Equal pages of packed slots. A slot is a state and a little-endian label, which is 0 if the slot is free.
/// Hashes map to slots in ascending order, so a table moves to a larger one in a single sweep, and frees each
/// page as it goes.
struct SlotLayout {
  std::size_t pages = 0;
  std::size_t page_slots = 0;
  std::size_t slot_bytes = 0;
  std::uint64_t largest_label = 0;

  struct Place {
    std::size_t page;
    std::size_t offset;
  };

  Place place_of(std::uint64_t hash) const {
    __extension__ using Product = unsigned __int128;
    const Product scaled = Product{hash} * pages;
    const auto slot =
        static_cast<std::size_t>(Product{static_cast<std::uint64_t>(scaled)} * page_slots >> 64);
    return {static_cast<std::size_t>(scaled >> 64), slot * slot_bytes};
  }

  std::size_t page_bytes() const { return page_slots * slot_bytes; }

  /// How many states fit before probes grow long.
  std::size_t capacity() const { return pages * page_slots / 4 * 3; }

  /// The next layout that holds this many states, and labels up to `label`.
  SlotLayout grown(std::size_t state_bytes, std::size_t states, std::uint64_t label) const;

  /// It is padded, so that a whole word can be read at any label.
  Buffer<std::byte> new_page(Budget& budget) const;
};

}  // namespace pegwise
