#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "pegwise/core/puzzle.hpp"
#include "pegwise/search/slot_layout.hpp"

namespace pegwise {

/// A hash table from states to labels, with linear probing. An absent state has label 0. Labels take 2, 4 or
/// 8 bytes, as their values demand. States come in batches, so that their cache misses overlap.
template <Puzzle P>
class StateTable {
 public:
  using State = P::State;
  using Label = std::uint64_t;

  StateTable(const P& puzzle, Budget& budget) : puzzle_(&puzzle), budget_(&budget) { grow(0, 0); }

  std::size_t size() const { return size_; }

  /// Makes room for this many states in all, and for labels up to `label`. If it throws, the table is lost.
  void reserve(std::size_t states, Label label) {
    if (states > layout_.capacity() || label > layout_.largest_label) [[unlikely]]
      grow(states, label);
  }

  Label find(const State& state) const {
    return label_at(layout_, probe(layout_, home_of(layout_, state), state));
  }

  /// Calls `visit(index, label)` for each state in turn.
  template <class Visit>
  void find_each(std::span<const State> states, Visit visit) const {
    for_each_slot(states, [&](const SlotLayout& layout, std::size_t index, const State&, std::byte* slot) {
      visit(index, label_at(layout, slot));
    });
  }

  /// Gives each state in turn the label `relabel(index, label)`, for which room must have been reserved.
  /// `relabel` may overwrite the states up to `index`.
  template <class Relabel>
  void update_each(std::span<const State> states, Relabel relabel) {
    std::size_t added = 0;
    for_each_slot(states,
                  [&](const SlotLayout& layout, std::size_t index, const State& state, std::byte* slot) {
                    const Label before = label_at(layout, slot);
                    if (const Label after = relabel(index, before); after != before) {
                      write(layout, slot, state, after);
                      added += before == 0 ? 1 : 0;
                    }
                  });
    size_ += added;
  }

  /// Gives an absent state this label. Returns the label that it had.
  Label insert(const State& state, Label label) {
    reserve(size_ + 1, label);
    std::byte* slot = probe(layout_, home_of(layout_, state), state);
    const Label before = label_at(layout_, slot);
    if (before == 0) {
      write(layout_, slot, state, label);
      ++size_;
    }
    return before;
  }

  /// Calls `visit(state, label)` in the order of the hashes, and frees the memory. The table is then lost.
  template <class Visit>
  void drain(Visit visit) {
    const SlotLayout layout = layout_;
    for (Buffer<std::byte>& page : std::exchange(pages_, {})) {
      budget_->check();
      const std::byte* const end = page.data() + layout.page_bytes();
      for (const std::byte* slot = page.data(); slot != end; slot += layout.slot_bytes) {
        if (const Label label = label_at(layout, slot); label != 0) visit(state_at(slot), label);
      }
      page = {};
    }
  }

 private:
  struct Home {
    std::byte* page;
    std::byte* slot;
  };

  // The layout is passed around as a local copy: a write through bytes could change any member.
  static Label label_at(const SlotLayout& layout, const std::byte* slot) {
    Label word = 0;
    std::memcpy(&word, slot + sizeof(State), sizeof word);
    return word & layout.largest_label;
  }

  static State state_at(const std::byte* slot) {
    State state;
    std::memcpy(&state, slot, sizeof state);
    return state;
  }

  static void write(const SlotLayout& layout, std::byte* slot, const State& state, Label label) {
    std::memcpy(slot, &state, sizeof state);
    switch (layout.slot_bytes - sizeof state) {
      case 2:
        std::memcpy(slot + sizeof state, &label, 2);
        break;
      case 4:
        std::memcpy(slot + sizeof state, &label, 4);
        break;
      default:
        std::memcpy(slot + sizeof state, &label, 8);
    }
  }

  Home home_of(const SlotLayout& layout, const State& state) const {
    const auto [page, offset] = layout.place_of(puzzle_->hash(state));
    return {pages_[page].data(), pages_[page].data() + offset};
  }

  /// The slot that holds the state, or else the free one that would.
  static std::byte* probe(const SlotLayout& layout, Home home, const State& state) {
    std::byte* slot = home.slot;
    while (!(state_at(slot) == state) && label_at(layout, slot) != 0) {
      slot += layout.slot_bytes;
      if (slot == home.page + layout.page_bytes()) [[unlikely]]
        slot = home.page;
    }
    return slot;
  }

  template <class Visit>
  void for_each_slot(std::span<const State> states, Visit visit) const {
    constexpr std::size_t lead = 32;
    const SlotLayout layout = layout_;
    std::array<Home, lead> homes;
    const auto fetch = [&](std::size_t index) {
      const Home home = homes[index % lead] = home_of(layout, states[index]);
      __builtin_prefetch(home.slot);
      __builtin_prefetch(home.slot + 48);
    };
    for (std::size_t index = 0; index < std::min(lead, states.size()); ++index) fetch(index);
    for (std::size_t index = 0; index < states.size(); ++index) {
      const Home home = homes[index % lead];
      if (index + lead < states.size()) fetch(index + lead);
      const State state = states[index];
      visit(layout, index, state, probe(layout, home, state));
    }
  }

  [[gnu::noinline]] void grow(std::size_t states, Label largest) {
    const SlotLayout next = layout_.grown(sizeof(State), states, largest);
    std::vector<Buffer<std::byte>> pages;
    const auto open_pages = [&](std::size_t count) {
      while (pages.size() < count) pages.push_back(next.new_page(*budget_));
    };
    drain([&](const State& state, Label label) {
      const auto [page, offset] = next.place_of(puzzle_->hash(state));
      if (page >= pages.size()) [[unlikely]]
        open_pages(page + 1);
      write(next, probe(next, {pages[page].data(), pages[page].data() + offset}, state), state, label);
    });
    open_pages(next.pages);
    pages_ = std::move(pages);
    layout_ = next;
  }

  const P* puzzle_;
  Budget* budget_;
  SlotLayout layout_;
  std::vector<Buffer<std::byte>> pages_;
  std::size_t size_ = 0;
};

/// Which of `count` tables owns a state. It reads the low bits of the hash, as a table reads the high ones.
constexpr std::size_t owner_of(std::uint64_t hash, std::size_t count) {
  return (hash & 0xFFFFFFFF) * count >> 32;
}

}  // namespace pegwise
