// Stacks of pancakes, top first, in two widths. A Move is the number of pancakes flipped.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "pegwise/core/puzzle.hpp"
#include "pegwise/puzzles/permutation.hpp"

namespace pegwise::pancake {

constexpr int most_pancakes = 100;

/// Up to 16 pancakes in 4 bits each.
struct ShortStack {
  std::uint64_t word;

  static ShortStack of(const Permutation& pancakes) {
    ShortStack stack{};
    for (std::size_t place = pancakes.size(); place-- > 0;) stack.word = stack.word << 4 | pancakes[place];
    return stack;
  }

  int operator[](int place) const { return static_cast<int>(word >> 4 * place & 15); }

  ShortStack flipped(int count) const {
    constexpr std::uint64_t low_nibbles = 0x0F0F'0F0F'0F0F'0F0F;
    const std::uint64_t reversed = __builtin_bswap64((word & low_nibbles) << 4 | (word >> 4 & low_nibbles));
    const int kept_bits = 64 - 4 * count;
    return {(word & ~(~std::uint64_t{0} >> kept_bits)) | reversed >> kept_bits};
  }

  std::uint64_t hash() const { return mix_bits(word); }
  bool operator==(const ShortStack&) const = default;
};

/// A byte for each pancake, and zeros after them.
struct TallStack {
  static constexpr int word_bytes = sizeof(std::uint64_t);
  static constexpr int words = most_pancakes / word_bytes + 1;

  alignas(word_bytes) std::array<std::uint8_t, words * word_bytes> bytes;

  static TallStack of(const Permutation& pancakes) {
    TallStack stack{};
    std::ranges::copy(pancakes, stack.bytes.begin());
    return stack;
  }

  int operator[](int place) const { return bytes[place]; }

  TallStack flipped(int count) const {
    TallStack next = *this;
    if (count < word_bytes) {
      std::reverse_copy(bytes.begin(), bytes.begin() + count, next.bytes.begin());
      return next;
    }
    // A word at a time; the last may overlap the one before.
    for (int done = 0; done < count; done += word_bytes) {
      const int place = std::min(done, count - word_bytes);
      const std::uint64_t reversed = __builtin_bswap64(word_at(count - word_bytes - place));
      std::memcpy(&next.bytes[place], &reversed, word_bytes);
    }
    return next;
  }

  std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (int word = 0; word < words && word_at(word * word_bytes) != 0; ++word) {
      mixed = mix_bits(mixed ^ word_at(word * word_bytes));
    }
    return mixed;
  }

  bool operator==(const TallStack&) const = default;

  std::uint64_t word_at(int place) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[place], word_bytes);
    return word;
  }
};

}  // namespace pegwise::pancake
