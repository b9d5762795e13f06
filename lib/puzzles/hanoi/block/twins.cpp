#include "pegwise/puzzles/hanoi/block/twins.hpp"

#include <algorithm>
#include <atomic>

#include "pegwise/core/puzzle.hpp"

namespace pegwise::hanoi::block {

Twins::Twins(Budget& budget, const Layout& layout, std::size_t expected_blocks)
    : words_(layout.words()),
      last_slot_(std::bit_ceil(expected_blocks * 3 / 2 + 1) - 1),
      slots_(budget, last_slot_ + 1) {}

std::uint64_t Twins::hash(const Word* bits) const {
  // A chain for each word of a line, so that the multiplications overlap.
  std::array<Word, Line::words> chains{};
  for (const Word* end = bits + words_; bits != end; bits += Line::words) {
    for (int word = 0; word < Line::words; ++word)
      chains[word] = std::rotl((chains[word] + bits[word]) * 0x9E3779B97F4A7C15, 29);
  }
  std::uint64_t hash = 0;
  for (const Word chain : chains) hash = std::rotl(hash, 7) + mix_bits(chain);
  return hash;
}

void Twins::prefetch_twin(std::uint64_t hash) const {
  Slot& slot = slots_[hash & last_slot_];
  if (std::atomic_ref(slot.hash).load(std::memory_order_relaxed) != hash) return;
  const Word* bits = std::atomic_ref(slot.bits).load(std::memory_order_relaxed);
  for (int word = 0; bits != nullptr && word < words_; word += Line::words) __builtin_prefetch(bits + word);
}

// A missed twin costs only memory, so a crowded table or a slot that is half written needs no more care.
Word* Twins::share(Word* bits, std::uint64_t hash) {
  constexpr std::size_t most_probes = 16;
  for (std::size_t probe = 0; probe < most_probes; ++probe) {
    Slot& slot = slots_[(hash + probe) & last_slot_];
    Word* other = std::atomic_ref(slot.bits).load(std::memory_order_acquire);
    if (other == nullptr && std::atomic_ref(slot.bits).compare_exchange_strong(other, bits)) {
      std::atomic_ref(slot.hash).store(hash, std::memory_order_relaxed);
      break;
    }
    if (std::atomic_ref(slot.hash).load(std::memory_order_relaxed) == hash &&
        std::equal(bits, bits + words_, other))
      return other;
  }
  return bits;
}

}  // namespace pegwise::hanoi::block
