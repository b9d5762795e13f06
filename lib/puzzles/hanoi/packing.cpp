#include "pegwise/puzzles/hanoi/packing.hpp"

namespace pegwise::hanoi {

Ranker::Ranker(int pegs, int discs) {
  if (std::has_single_bit(static_cast<unsigned>(pegs)) || !count_states(pegs, discs)) return;
  const int width = bits_per_disc(pegs);
  std::uint64_t weight = 1;
  for (int shift = 0; shift < discs * width; shift += chunk_bits) {
    const std::size_t first = chunk_ranks_.size();
    chunk_ranks_.resize(first + chunk_values);
    std::uint64_t* ranks = &chunk_ranks_[first];
    for (std::size_t value = 1; value < chunk_values; ++value) {
      ranks[value] = (value & ((1U << width) - 1)) * weight + ranks[value >> width] * pegs;
    }
    weight *= *count_states(pegs, chunk_bits / width);
  }
}

}  // namespace pegwise::hanoi
