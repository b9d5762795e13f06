#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "pegwise/core/big_integer.hpp"
#include "pegwise/core/budget.hpp"
#include "pegwise/core/instance.hpp"
#include "pegwise/core/outcome.hpp"
#include "pegwise/verify/cross_check.hpp"

namespace pegwise {

/// At a billion moves a second, a longer plan would take over 18 minutes to make, and terabytes to store.
constexpr std::uint64_t longest_plan = std::uint64_t{1} << 40;

/// Replays a plan as it streams by, in constant memory.
class PlanCheck {
 public:
  explicit PlanCheck(const Instance& instance) : replay_(instance.replay()) {}

  /// After an illegal move, the rest are only counted.
  void play(std::span<const Move> moves);

  std::uint64_t length() const { return length_; }
  const BigInteger& cost() const { return cost_; }  ///< Of the legal moves.

  /// Counted from 1.
  std::optional<std::uint64_t> first_illegal_step() const { return first_illegal_step_; }
  const std::string& reason() const { return reason_; }

  /// Stands after the last legal move.
  const Replay& replay() const { return *replay_; }

 private:
  std::unique_ptr<Replay> replay_;
  std::uint64_t length_ = 0;
  BigInteger cost_;
  std::optional<std::uint64_t> first_illegal_step_;
  std::string reason_;
};

/// What is wrong with a solved outcome's plan; empty if it is legal, reaches the goal, and has the length
/// and cost that the outcome claims. Throws TimeLimit.
std::optional<std::string> find_fault(const Instance& instance, const Outcome& outcome, const Budget& budget);

/// Fills in a solved run's `plan_valid` and `fault`, unless its plan has more than `most_moves`. If a limit
/// ends the replay, that becomes the run's status.
void replay_run(CheckedRun& run, const Instance& instance, const Budget& budget,
                std::uint64_t most_moves = longest_plan);

}  // namespace pegwise
