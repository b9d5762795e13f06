// Storage that only grows, and that threads share.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include <tbb/spin_mutex.h>

#include "pegwise/core/error.hpp"
#include "pegwise/core/memory.hpp"

namespace pegwise::hanoi::transfer {

/// Names a record. It is never 0, and fits in 30 bits.
using Id = std::uint32_t;

/// Zeroed records of `stride` values each, which never move.
template <class T>
class Records {
 public:
  explicit Records(Budget& budget, std::size_t stride = 1) : budget_(budget), stride_(stride) {}

  T* operator[](Id id) const { return &chunks_[id >> chunk_bits][(id & ((1U << chunk_bits) - 1)) * stride_]; }

  Id add() {
    const std::scoped_lock lock(mutex_);
    if (next_ == end_) add_chunk();
    size_.store(size() + 1, std::memory_order_relaxed);
    return next_++;
  }

  std::uint64_t size() const { return size_.load(std::memory_order_relaxed); }

 private:
  static constexpr int chunk_bits = 20;

  /// The first chunks are short, so that a small job stays small.
  void add_chunk() {
    const Id chunk = ((end_ - 1) >> chunk_bits) + 1;
    if (chunk == chunks_.size())
      throw MemoryLimit("the transfer method holds at most 10^9 records of a kind");
    const Id records = 1U << std::min(chunk_bits, 7 + static_cast<int>(chunk));
    chunks_[chunk] = Buffer<T>(budget_, records * stride_);
    next_ = chunk << chunk_bits;
    end_ = next_ + records;
  }

  Budget& budget_;
  std::size_t stride_;
  std::vector<Buffer<T>> chunks_ = std::vector<Buffer<T>>(1 << (30 - chunk_bits));
  alignas(64) tbb::spin_mutex mutex_;
  Id next_ = 1;
  Id end_ = 1;
  std::atomic<std::uint64_t> size_ = 0;
};

/// Finds records by their contents, so that each is stored once.
class RecordIndex {
 public:
  explicit RecordIndex(Budget& budget) : budget_(budget) {}

  /// The record with this hash that `matches(id)`, or else the result of `create()`.
  template <class Matches, class Create>
  Id find_or_add(std::uint64_t hash, Matches matches, Create create) {
    Shard& shard = shards_[hash % shards_.size()];
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    const std::scoped_lock lock(shard.mutex);
    if (5 * shard.size >= 4 * shard.slots.size()) grow(shard);
    Slot& slot = probe(shard.slots, tag, [&](Slot held) { return held.tag == tag && matches(held.id); });
    if (slot.id == 0) {
      slot = {tag, create()};
      ++shard.size;
    }
    return slot.id;
  }

 private:
  struct Slot {
    std::uint32_t tag;
    Id id;
  };
  struct alignas(64) Shard {
    tbb::spin_mutex mutex;
    std::size_t size = 0;
    Buffer<Slot> slots;
  };

  /// The first slot that is wanted or empty.
  template <class Wanted>
  static Slot& probe(const Buffer<Slot>& slots, std::uint32_t tag, Wanted wanted) {
    std::size_t place = tag * slots.size() >> 32;
    while (slots[place].id != 0 && !wanted(slots[place])) place = place + 1 == slots.size() ? 0 : place + 1;
    return slots[place];
  }

  void grow(Shard& shard) {
    Buffer<Slot> larger(budget_, 16 + shard.slots.size() * 3 / 2);
    for (const Slot slot : shard.slots) {
      if (slot.id != 0) probe(larger, slot.tag, [](Slot) { return false; }) = slot;
    }
    shard.slots = std::move(larger);
  }

  Budget& budget_;
  std::array<Shard, 64> shards_;
};

}  // namespace pegwise::hanoi::transfer
