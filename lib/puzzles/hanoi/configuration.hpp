#pragma once

#include <optional>
#include <vector>

#include "pegwise/puzzles/hanoi/types.hpp"

namespace pegwise::hanoi {

/// Stacks of discs, as in a textbook. It never changes: each operation returns a new configuration, or
/// throws an InputError that says which rule it would break.
class Configuration {
 public:
  using Stack = std::vector<Disc>;  ///< Bottom first.

  explicit Configuration(int pegs, const Placement& placement = {});
  static Configuration tower(int pegs, int discs, Peg peg);

  const std::vector<Stack>& stacks() const { return stacks_; }
  std::optional<Disc> top(Peg peg) const;

  [[nodiscard]] Configuration push(Peg peg, Disc disc) const;
  [[nodiscard]] Configuration pop(Peg peg) const;
  [[nodiscard]] Configuration move(Peg from, Peg to) const;

  /// The discs must be 1 to n, with none missing.
  Placement placement() const;

  bool operator==(const Configuration&) const = default;

 private:
  std::vector<Stack> stacks_;
};

}  // namespace pegwise::hanoi
