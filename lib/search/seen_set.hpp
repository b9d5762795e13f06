#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "pegwise/core/memory.hpp"
#include "pegwise/core/puzzle.hpp"
#include "pegwise/search/pace.hpp"
#include "pegwise/search/parallel.hpp"
#include "pegwise/search/state_table.hpp"

namespace pegwise {

/// The states that a breadth-first search has met. It starts as hash tables, which cost nothing for a near
/// goal, and turns into one bit for each state of a Ranked puzzle once that is cheaper.
template <Puzzle P>
class SeenSet {
 public:
  using State = P::State;

  /// One thread's working memory.
  struct Scratch {
    explicit Scratch(Budget& budget) : ranks(budget) {}

    Vector<std::uint64_t> ranks;
    std::vector<Vector<State>> by_owner;
  };

  SeenSet(const P& puzzle, Budget& budget) : puzzle_(puzzle), budget_(budget) {
    const int parts = budget.threads() == 1 ? 1 : std::min(4 * budget.threads(), 128);
    for (int part = 0; part < parts; ++part) parts_.emplace_back(puzzle, budget);
  }

  /// Changes to bits if that now pays. No other thread may be using the set.
  void adapt() {
    if constexpr (Ranked<P>) {
      if (parts_.empty()) return;
      // Hashing one state takes about as long as clearing this many bits.
      constexpr std::uint64_t bits_per_state = 4096;
      const std::optional<std::uint64_t> count = puzzle_.state_count();
      const std::uint64_t seen = (parts_.front().table.slots() + 1) * parts_.size();
      if (!count || *count / bits_per_state > seen || *count / 8 > budget_.free_bytes() / 2) return;
      words_ = Buffer<std::uint64_t>(budget_, *count / 64 + 1);
      Pace pace(budget_);
      for (; !parts_.empty(); parts_.pop_back()) {
        parts_.back().table.drain([&](const State& state) {
          pace.advance(64);  // a first touch may clear a huge page
          const std::uint64_t rank = puzzle_.rank(state);
          words_[rank / 64] |= bit_of(rank);
        });
      }
    }
  }

  bool contains(const State& state) const {
    if constexpr (Ranked<P>) {
      if (parts_.empty()) {
        const std::uint64_t rank = puzzle_.rank(state);
        return (words_[rank / 64] & bit_of(rank)) != 0;
      }
    }
    return parts_[StateTable<P>::owner(puzzle_, state, parts_.size())].table.find(state) != 0;
  }

  /// Adds the states, moves the new ones to the front and returns those. `shared` allows concurrent calls.
  std::span<State> add(std::span<State> states, Scratch& scratch, bool shared) {
    if constexpr (Ranked<P>) {
      if (parts_.empty()) return states.first(add_to_bits(states, scratch, shared));
    }
    if (parts_.size() == 1) return states.first(add_to_part(parts_.front(), states, states.data()));
    scratch.by_owner.resize(parts_.size(), Vector<State>(budget_));
    for (const State& state : states)
      scratch.by_owner[StateTable<P>::owner(puzzle_, state, parts_.size())].push_back(state);

    // Threads start at different parts, and so seldom wait.
    const std::size_t first = shared ? 4 * thread_slot() : 0;
    std::size_t kept = 0;
    for (std::size_t turn = first; turn < first + parts_.size(); ++turn) {
      Vector<State>& owned = scratch.by_owner[turn % parts_.size()];
      if (!owned.empty()) kept += add_to_part(parts_[turn % parts_.size()], owned, states.data() + kept);
      owned.clear();
    }
    return states.first(kept);
  }

 private:
  struct alignas(64) Part {
    Part(const P& puzzle, Budget& budget) : table(puzzle, budget) {}

    StateTable<P> table;
    std::mutex mutex;
    bool lost = false;  // a limit struck another thread here, and its exception is ending the search
  };

  static std::uint64_t bit_of(std::uint64_t rank) { return std::uint64_t{1} << rank % 64; }

  static std::size_t add_to_part(Part& part, std::span<const State> states, State* fresh) {
    const std::scoped_lock lock(part.mutex);
    if (std::exchange(part.lost, true)) return 0;
    part.table.reserve(part.table.slots() + states.size(), 1);
    part.lost = false;
    std::size_t kept = 0;
    part.table.update_each(states, [&](std::size_t index, std::uint64_t label) {
      if (label == 0) fresh[kept++] = states[index];
      return 1;
    });
    return kept;
  }

  /// Most states are old. A first pass finds those without a store or a branch, so its cache misses overlap.
  std::size_t add_to_bits(std::span<State> states, Scratch& scratch, bool shared) {
    if (scratch.ranks.size() < states.size()) scratch.ranks.resize(states.size());
    std::uint64_t* const ranks = scratch.ranks.data();
    std::uint64_t* const words = words_.data();
    for (std::size_t index = 0; index < states.size(); ++index) {
      ranks[index] = puzzle_.rank(states[index]);
      __builtin_prefetch(&words[ranks[index] / 64]);
    }
    std::size_t kept = 0;
    for (std::size_t first = 0; first < states.size(); first += 64) {
      std::uint64_t unseen = 0;
      for (std::size_t index = std::min(first + 64, states.size()); index-- > first;) {
        const std::uint64_t word = std::atomic_ref(words[ranks[index] / 64]).load(std::memory_order_relaxed);
        unseen = 2 * unseen + (~word >> ranks[index] % 64 & 1);
      }
      for (; unseen != 0; unseen &= unseen - 1) {
        const std::size_t index = first + std::countr_zero(unseen);
        std::uint64_t& word = words[ranks[index] / 64];
        const std::uint64_t bit = bit_of(ranks[index]);
        const std::uint64_t before = shared ? std::atomic_ref(word).fetch_or(bit, std::memory_order_relaxed)
                                            : std::exchange(word, word | bit);
        if ((before & bit) == 0) states[kept++] = states[index];
      }
    }
    return kept;
  }

  const P& puzzle_;
  Budget& budget_;
  std::deque<Part> parts_;  // empty once the bits are in use
  Buffer<std::uint64_t> words_;
};

}  // namespace pegwise
