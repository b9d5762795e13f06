#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "pegwise/core/puzzle.hpp"
#include "pegwise/puzzles/hanoi/move_graph.hpp"
#include "pegwise/puzzles/hanoi/notation.hpp"

namespace pegwise::hanoi {

__extension__ using Wide = unsigned __int128;

constexpr int bits_per_disc(int pegs) { return std::bit_width(static_cast<unsigned>(pegs - 1)); }

/// pegs^discs, if that fits in 63 bits.
constexpr std::optional<std::uint64_t> count_states(int pegs, int discs) {
  Wide count = 1;
  for (int disc = 0; disc < discs; ++disc) {
    if ((count *= pegs) >> 63 != 0) return std::nullopt;
  }
  return static_cast<std::uint64_t>(count);
}

/// Hanoi as generic solvers see it. A state is one field of `bits_per_disc` bits for each disc, which holds
/// its peg; the smallest disc is lowest. A rank is the same digits in base `pegs`.
template <class Word>
class Space {
 public:
  using State = Word;

  Space(const MoveGraph& graph, const Placement& start, const Placement& goal)
      : graph_(graph),
        discs_(static_cast<int>(start.size())),
        width_(bits_per_disc(graph.pegs())),
        unit_costs_(graph.has_unit_costs()),
        dense_(std::has_single_bit(static_cast<unsigned>(graph.pegs()))),
        start_(pack(start)),
        goal_(pack(goal)) {
    const Word ones = pack(Placement(discs_, 1));
    high_bits_ = ones << (width_ - 1);
    low_bits_ = high_bits_ - ones;
    for (int peg = 0; peg < pegs(); ++peg) {
      towers_[peg] = ones * peg;
      for (int other = peg + 1; other < pegs(); ++other) {
        if (graph.allows(peg, other) || graph.allows(other, peg)) edges_.push_back({peg, other});
      }
    }
    for (int bit = 0; bit < discs_ * width_; ++bit)
      disc_at_[bit] = static_cast<std::uint8_t>(bit / width_ + 1);
    if (!dense_) build_chunk_ranks();
  }

  const MoveGraph& graph() const { return graph_; }
  int pegs() const { return graph_.pegs(); }
  int discs() const { return discs_; }
  State start() const { return start_; }
  State goal() const { return goal_; }
  bool unit_costs() const { return unit_costs_; }

  std::uint64_t hash(State state) const {
    if constexpr (sizeof(Word) > 8) state ^= mix_bits(static_cast<std::uint64_t>(state >> 64));
    return mix_bits(static_cast<std::uint64_t>(state));
  }

  template <class Visit>
  void successors(State state, Visit&& visit) const {
    neighbours(state, [&](State next, int disc, int here, int there) {
      if (const Cost cost = graph_.cost(here, there)) visit(next, make_move(disc, here, there), cost);
    });
  }

  template <class Visit>
  void predecessors(State state, Visit&& visit) const {
    neighbours(state, [&](State previous, int disc, int here, int there) {
      if (const Cost cost = graph_.cost(there, here)) visit(previous, make_move(disc, there, here), cost);
    });
  }

  std::optional<std::uint64_t> state_count() const { return count_states(pegs(), discs_); }

  std::uint64_t rank(State state) const {
    if (dense_) return static_cast<std::uint64_t>(state);
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first < chunk_ranks_.size(); first += chunk_values, state >>= chunk_bits) {
      sum += chunk_ranks_[first + static_cast<std::size_t>(state % chunk_values)];
    }
    return sum;
  }

  State unrank(std::uint64_t rank) const {
    if (dense_) return rank;
    State state = 0;
    for (int shift = 0; rank != 0; shift += width_, rank /= pegs()) state |= Word{rank % pegs()} << shift;
    return state;
  }

  State pack(const Placement& placement) const {
    State state = 0;
    for (int disc = discs_; disc-- > 0;) state = state << width_ | placement[disc];
    return state;
  }

  Placement unpack(State state) const {
    Placement placement(discs_);
    for (Peg& peg : placement) {
      peg = static_cast<Peg>(state & ((1U << width_) - 1));
      state >>= width_;
    }
    return placement;
  }

  std::string state_text(State state) const { return word_of(unpack(state)); }

 private:
  struct Edge {
    int first;
    int second;
  };

  // A multiple of every field width, so that no field straddles two chunks.
  static constexpr int chunk_bits = 12;
  static constexpr std::size_t chunk_values = 1 << chunk_bits;

  /// The top bit of the field of each disc that is on `peg`.
  Word discs_on(State state, int peg) const {
    const Word differences = state ^ towers_[peg];
    return ~(((differences & low_bits_) + low_bits_) | differences) & high_bits_;
  }

  static int lowest_bit(Word bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    if constexpr (sizeof(Word) > 8) {
      if (low == 0) return 64 + std::countr_zero(static_cast<std::uint64_t>(bits >> 64));
    }
    return __builtin_ctzll(low);
  }

  /// Between two pegs only the smallest disc on either can move, so no branch depends on which is smaller.
  template <class Visit>
  void neighbours(State state, Visit visit) const {
    std::array<Word, most_pegs> occupants;
    for (int peg = 0, count = pegs(); peg < count; ++peg) occupants[peg] = discs_on(state, peg);
    const int below_top = width_ - 1;
    for (const auto [first, second] : edges_) {
      const Word either = occupants[first] | occupants[second];
      if (either == 0) continue;
      const int bit = lowest_bit(either);
      const int flip = first ^ second;
      const int here = second ^ (flip & -static_cast<int>(occupants[first] >> bit & 1));
      visit(state ^ (static_cast<Word>(flip) << (bit - below_top)), disc_at_[bit], here, here ^ flip);
    }
  }

  void build_chunk_ranks() {
    if (!state_count()) return;
    std::uint64_t weight = 1;
    for (int shift = 0; shift < discs_ * width_; shift += chunk_bits) {
      const std::size_t first = chunk_ranks_.size();
      chunk_ranks_.resize(first + chunk_values);
      std::uint64_t* ranks = &chunk_ranks_[first];
      for (std::size_t value = 1; value < chunk_values; ++value) {
        ranks[value] = (value & ((1U << width_) - 1)) * weight + ranks[value >> width_] * pegs();
      }
      weight *= *count_states(pegs(), chunk_bits / width_);
    }
  }

  MoveGraph graph_;
  int discs_;
  int width_;
  bool unit_costs_;
  bool dense_;  // every bit pattern is a state, so a state is its own rank
  State start_;
  State goal_;
  Word high_bits_;
  Word low_bits_;
  std::array<Word, most_pegs> towers_{};
  std::array<std::uint8_t, 8 * sizeof(Word)> disc_at_{};
  std::vector<Edge> edges_;
  std::vector<std::uint64_t> chunk_ranks_;
};

}  // namespace pegwise::hanoi
