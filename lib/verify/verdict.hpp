#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pegwise/core/big_integer.hpp"

namespace pegwise {

/// What is known of a plan. docs/verifying.md defines each field; an empty one is unknown or does not apply.
struct PlanVerdict {
  enum class Kind { optimal, solved, unfinished, illegal, unreadable };

  Kind kind = Kind::unreadable;
  std::optional<std::uint64_t> length;
  std::optional<BigInteger> cost;
  std::optional<BigInteger> optimal_length;
  std::optional<BigInteger> optimal_cost;
  std::optional<std::uint64_t> first_illegal_step;
  std::optional<std::uint64_t> first_suboptimal_step;
  std::optional<BigInteger> distance_to_goal;
  std::optional<BigInteger> excess;
  bool beaten = false;  ///< A cheaper plan is known, whether or not the optimum is.
  std::string reason;
  std::string state;  ///< After the last legal move.
  std::vector<std::string> notes;

  bool reaches_goal() const { return kind == Kind::optimal || kind == Kind::solved; }
};

constexpr std::array<std::string_view, 5> verdict_names{"optimal", "solved", "unfinished", "illegal",
                                                        "unreadable"};

constexpr std::string_view name_of(PlanVerdict::Kind kind) {
  return verdict_names.at(static_cast<std::size_t>(kind));
}

}  // namespace pegwise
