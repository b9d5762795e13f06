#include "pegwise/search/slot_layout.hpp"

#include <algorithm>
#include <bit>

namespace pegwise {

static_assert(std::endian::native == std::endian::little);

SlotLayout SlotLayout::grown(std::size_t state_bytes, std::size_t states, std::uint64_t label) const {
  constexpr std::size_t mebibyte = 1 << 20;
  constexpr std::size_t most_page_bytes = 16 * mebibyte;
  label = std::max(label, largest_label);
  const int label_bytes = label >> 16 == 0 ? 2 : label >> 32 == 0 ? 4 : 8;
  SlotLayout next{.slot_bytes = state_bytes + label_bytes,
                  .largest_label = ~std::uint64_t{0} >> (64 - 8 * label_bytes)};

  // Small tables grow fast, to save time; large ones slowly, to save memory.
  std::size_t bytes = std::max<std::size_t>(pages * page_slots, 64) * next.slot_bytes;
  while (bytes / next.slot_bytes / 4 * 3 < states) {
    bytes = bytes < 4 * mebibyte ? 4 * bytes : bytes < 128 * mebibyte ? 2 * bytes : bytes + bytes / 2;
  }
  next.pages = (bytes + most_page_bytes - 1) / most_page_bytes;
  next.page_slots = bytes / next.slot_bytes / next.pages + 4;
  return next;
}

Buffer<std::byte> SlotLayout::new_page(Budget& budget) const {
  return {budget, page_bytes() + sizeof(std::uint64_t)};
}

}  // namespace pegwise
