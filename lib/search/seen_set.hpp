// Sets of visited states for breadth-first search. `insert` returns true for a new state.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include <tbb/spin_mutex.h>

#include "pegwise/core/memory.hpp"
#include "pegwise/core/puzzle.hpp"

namespace pegwise {

/// One bit for each state of a ranked puzzle.
template <Ranked P>
class SeenBits {
 public:
  SeenBits(const P& puzzle, Budget& budget)
      : puzzle_(puzzle), words_(budget, *puzzle.state_count() / 64 + 1) {}

  /// Starts to fetch the state's place in memory.
  std::uint64_t locate(const P::State& state) const {
    const std::uint64_t rank = puzzle_.rank(state);
    __builtin_prefetch(&words_[rank / 64]);
    return rank;
  }

  template <bool Shared>
  bool insert(const P::State& /*state*/, std::uint64_t rank) {
    const std::uint64_t bit = std::uint64_t{1} << rank % 64;
    std::uint64_t& word = words_[rank / 64];
    if constexpr (Shared) {
      const std::atomic_ref shared(word);
      return (shared.load(std::memory_order_relaxed) & bit) == 0 &&
             (shared.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
    } else {
      return (std::exchange(word, word | bit) & bit) == 0;
    }
  }

 private:
  const P& puzzle_;
  Buffer<std::uint64_t> words_;
};

/// A hash set in many parts, each with its own lock. A part grows alone, so memory rises smoothly.
template <Puzzle P>
class SeenStates {
 public:
  SeenStates(const P& puzzle, Budget& budget) : puzzle_(puzzle), budget_(budget) {}

  std::uint64_t locate(const P::State& state) const { return puzzle_.hash(state); }

  template <bool Shared>
  bool insert(const P::State& state, std::uint64_t hash) {
    Part& part = parts_[hash >> (64 - part_bits)];
    std::unique_lock lock(part.mutex, std::defer_lock);
    if constexpr (Shared) lock.lock();
    if (4 * part.count >= 3 * part.states.size()) grow(part);
    return place(part, state, hash);
  }

 private:
  static constexpr int part_bits = 8;

  struct alignas(64) Part {
    tbb::spin_mutex mutex;
    Buffer<typename P::State> states;
    Buffer<std::uint8_t> tags;  // 0 for a free slot, or else some bits of the hash
    std::size_t count = 0;
  };

  bool place(Part& part, const P::State& state, std::uint64_t hash) {
    const auto tag = static_cast<std::uint8_t>(hash >> 48 | 1);
    const std::size_t last = part.states.size() - 1;
    std::size_t slot = hash & last;
    for (; part.tags[slot] != 0; slot = (slot + 1) & last) {
      if (part.tags[slot] == tag && part.states[slot] == state) return false;
    }
    part.tags[slot] = tag;
    part.states[slot] = state;
    ++part.count;
    return true;
  }

  void grow(Part& part) {
    const std::size_t size = std::max<std::size_t>(8, 2 * part.states.size());
    Buffer<typename P::State> states(budget_, size);
    Buffer<std::uint8_t> tags(budget_, size);
    std::swap(states, part.states);
    std::swap(tags, part.tags);
    part.count = 0;
    for (std::size_t slot = 0; slot < states.size(); ++slot) {
      if (tags[slot] != 0) place(part, states[slot], puzzle_.hash(states[slot]));
    }
  }

  const P& puzzle_;
  Budget& budget_;
  std::array<Part, 1 << part_bits> parts_;
};

}  // namespace pegwise
