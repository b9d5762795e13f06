#pragma once

#include <cstddef>

#include "pegwise/core/budget.hpp"

namespace pegwise {

/// Checks a budget about once a millisecond, for one thread's work that is counted in states.
class Pace {
 public:
  explicit Pace(const Budget& budget) : budget_(&budget) {}

  void advance(std::size_t states = 1) {
    if ((unchecked_ += states) < 1 << 14) return;
    unchecked_ = 0;
    budget_->check();
  }

 private:
  const Budget* budget_;
  std::size_t unchecked_ = 0;
};

}  // namespace pegwise
