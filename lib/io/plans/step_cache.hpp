#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "pegwise/io/plans/statement.hpp"

namespace pegwise::io::plans {

/// A long plan repeats few texts, so each is parsed once. This is what makes reading fast.
class StepCache {
 public:
  const Step* find(std::string_view text) {
    if (!fits(text) || entries_.empty()) return nullptr;
    const Entry& entry = entry_for(text);
    return entry.size == 0 ? nullptr : &entry.step;
  }

  /// Keeps a statement of exactly one step. A full cache starts again, larger up to a bound.
  void add(std::string_view text, const Statement& statement) {
    if (!fits(text) || statement.kind != Statement::Kind::steps || statement.steps.size() != 1) return;
    if (2 * ++used_ > entries_.size()) {
      bits_ = entries_.empty() ? 8 : std::min(bits_ + 2, 14);
      entries_.assign(std::size_t{1} << bits_, {});
      used_ = 1;
    }
    Entry& entry = entry_for(text);
    entry.step = statement.steps.front();
    entry.size = static_cast<std::uint8_t>(text.copy(entry.text.data(), text.size()));
  }

 private:
  struct Entry {
    Step step;
    std::uint8_t size;  // 0 while unused
    std::array<char, 51> text;
  };

  static bool fits(std::string_view text) { return !text.empty() && text.size() <= sizeof(Entry::text); }

  template <class Piece>
  static std::uint64_t load(const char* bytes) {
    Piece piece;
    std::memcpy(&piece, bytes, sizeof piece);
    return piece;
  }

  /// Each branch reads every byte with a few overlapping loads.
  static std::uint64_t hash(std::string_view text) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    const char* bytes = text.data();
    const std::size_t size = text.size();
    if (size < 4)
      return (bytes[0] + 251 * (bytes[size / 2] + 251 * static_cast<std::uint64_t>(bytes[size - 1]))) * odd;
    std::uint64_t sum = load<std::uint32_t>(bytes) << 32 | load<std::uint32_t>(bytes + size - 4);
    for (std::size_t at = 4; at + 4 < size; at += 8)
      sum = (sum ^ sum >> 29) * odd + load<std::uint64_t>(bytes + std::min(at, size - 8));
    return (sum ^ sum >> 29) * odd;
  }

  Entry& entry_for(std::string_view text) {
    for (std::size_t slot = hash(text) >> (64 - bits_);; ++slot) {
      Entry& entry = entries_[slot & (entries_.size() - 1)];
      if (entry.size == 0 || std::string_view(entry.text.data(), entry.size) == text) return entry;
    }
  }

  std::vector<Entry> entries_;
  int bits_ = 0;
  std::size_t used_ = 0;
};

}  // namespace pegwise::io::plans
