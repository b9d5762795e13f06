#include "pegwise/search/slot_layout.hpp"

#include <algorithm>
#include <bit>

namespace pegwise {

static_assert(std::endian::native == std::endian::little);

SlotLayout SlotLayout::grown(std::size_t key_bytes, std::size_t labels, std::size_t slots,
                             std::uint64_t label) const {
  constexpr std::size_t mebibyte = 1 << 20;
  constexpr std::size_t full_page = 8 * mebibyte;
  constexpr std::size_t large_table = 64 * mebibyte;
  label = std::max(label, largest_label);
  const std::size_t width = label >> 16 == 0 ? 2 : label >> 32 == 0 ? 4 : 8;
  SlotLayout next{.slot_bytes = key_bytes + labels * width,
                  .label_bytes = width,
                  .largest_label = ~std::uint64_t{0} >> (64 - 8 * width)};

  // Small tables grow fast and stay half empty, to save time. Large ones save memory.
  for (std::size_t bytes = std::max(pages * page_size, std::bit_ceil(64 * next.slot_bytes));;
       bytes += bytes < 2 * mebibyte  ? 3 * bytes
                : bytes < large_table ? bytes
                                      : bytes / 2) {
    next.page_size = std::min(bytes, full_page);
    next.pages = bytes / next.page_size;
    next.page_slots =
        (next.page_size - sizeof(std::uint64_t)) / next.slot_bytes;  // a label is read as a word
    next.capacity = next.pages * next.page_slots / 4 * (bytes < large_table ? 2 : 3);
    if (next.capacity >= std::max(slots, capacity)) return next;
  }
}

Buffer<std::byte> SlotLayout::new_page(Buffer<std::byte> used, Budget& budget) const {
  if (used.size() != page_size) return {budget, page_size};
  std::ranges::fill(used, std::byte{0});
  return used;
}

}  // namespace pegwise
