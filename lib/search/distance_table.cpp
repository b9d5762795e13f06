#include "pegwise/search/distance_table.hpp"

#include <bit>

namespace pegwise {

static_assert(std::endian::native == std::endian::little);

DistanceTable::DistanceTable(Budget& budget, std::uint64_t size, int entry_bytes)
    : budget_(&budget),
      size_(size),
      entry_bytes_(entry_bytes),
      largest_entry_(~std::uint64_t{0} >> (64 - 8 * entry_bytes)) {
  budget.require(static_cast<double>(size) * entry_bytes);
  bytes_ = Buffer<std::uint8_t>(budget, size * entry_bytes + sizeof(std::uint64_t));
}

void DistanceTable::make_room_for(Cost distance) {
  while (static_cast<std::uint64_t>(distance) >= largest_entry_) {
    DistanceTable wider(*budget_, size_, 2 * entry_bytes_);
    for (std::uint64_t rank = 0; rank < size_; ++rank) {
      if (rank % (1 << 22) == 0) budget_->check();
      // Ascending order: each word's zero bytes are overwritten by the entries after it.
      const std::uint64_t stored = entry(rank);
      std::memcpy(&wider.bytes_[rank * wider.entry_bytes_], &stored, sizeof stored);
    }
    *this = std::move(wider);
  }
}

}  // namespace pegwise
