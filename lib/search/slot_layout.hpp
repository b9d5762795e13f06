// The memory of a StateTable, apart from the type of its states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "pegwise/core/memory.hpp"

namespace pegwise {

/// Equal pages of packed slots. A slot is a key and some little-endian labels.
/// Hashes map to slots in ascending order, so a table moves to a larger one in a single sweep, and reuses
/// each page that it has passed.
struct SlotLayout {
  std::size_t pages = 0;
  std::size_t page_size = 0;  ///< In bytes, padding included.
  std::size_t page_slots = 0;
  std::size_t capacity = 0;  ///< How many slots may be used.
  std::size_t slot_bytes = 0;
  std::size_t label_bytes = 0;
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

  std::size_t slots_end() const { return page_slots * slot_bytes; }

  void write_label(std::byte* place, std::uint64_t label) const {
    if (label_bytes == 2) {
      std::memcpy(place, &label, 2);
    } else if (label_bytes == 4) {
      std::memcpy(place, &label, 4);
    } else {
      std::memcpy(place, &label, 8);
    }
  }

  /// The next layout with this capacity, and labels up to `label`.
  SlotLayout grown(std::size_t key_bytes, std::size_t labels, std::size_t slots, std::uint64_t label) const;

  /// An empty page. Clearing a used one of the right size is much cheaper than asking the system.
  Buffer<std::byte> new_page(Buffer<std::byte> used, Budget& budget) const;
};

}  // namespace pegwise
