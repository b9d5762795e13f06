// A packed state is one field of `bits_per_disc` bits for each disc, which holds its peg; the smallest disc
// is lowest. A rank is the same digits in base `pegs`.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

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

/// Turns packed states of up to `discs` discs into ranks, if `count_states` has a value.
class Ranker {
 public:
  Ranker() = default;
  Ranker(int pegs, int discs);

  template <class Word>
  std::uint64_t operator()(Word state) const {
    if (chunk_ranks_.empty()) return static_cast<std::uint64_t>(state);
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first < chunk_ranks_.size(); first += chunk_values, state >>= chunk_bits) {
      sum += chunk_ranks_[first + static_cast<std::size_t>(state % chunk_values)];
    }
    return sum;
  }

 private:
  // A multiple of every field width, so that no field straddles two chunks.
  static constexpr int chunk_bits = 12;
  static constexpr std::size_t chunk_values = 1 << chunk_bits;

  std::vector<std::uint64_t> chunk_ranks_;  // empty where every bit pattern is a state, and so its own rank
};

}  // namespace pegwise::hanoi
