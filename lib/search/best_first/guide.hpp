#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "pegwise/core/heuristic.hpp"
#include "pegwise/core/memory.hpp"
#include "pegwise/search/guidance.hpp"

namespace pegwise {

/// Any heuristic, behind one indirect call for each batch. A search is then compiled once for each puzzle,
/// however many heuristics that has.
template <class State>
class Guide {
 public:
  template <Heuristic<State> H>
  explicit Guide(H heuristic)
      : guarantee_(heuristic.guarantee()),
        estimate_([kept = std::make_shared<const H>(std::move(heuristic))](std::span<const State> states,
                                                                           Cost* estimates) {
          for (const State& state : states) prefetch_estimate(*kept, state);
          for (const State& state : states) *estimates++ = std::clamp<Cost>((*kept)(state), 0, unreachable);
        }) {}

  Guarantee guarantee() const { return guarantee_; }

  void estimate(std::span<const State> states, Vector<Cost>& estimates) const {
    estimates.resize(states.size());
    estimate_(states, estimates.data());
  }

  /// Whether an estimate proves that no plan passes through its state.
  bool rules_out(Cost estimate) const { return estimate >= unreachable && guarantee_ != Guarantee::none; }

 private:
  Guarantee guarantee_;
  std::function<void(std::span<const State>, Cost*)> estimate_;
};

template <class State>
using GuideMaker = std::function<Guide<State>(Direction)>;

/// Returns `search(make)`, where `make(direction)` builds the heuristic that the request names. The outcome
/// gets the statistics of its tables.
template <Puzzle P>
Outcome with_guides(const P& puzzle, const Request& request, Budget& budget,
                    const std::function<Outcome(const GuideMaker<typename P::State>&)>& search) {
  Statistics tables;
  Outcome outcome = with_heuristic(puzzle, request.heuristic, budget, [&](auto make) {
    return search([&](Direction direction) {
      return Guide<typename P::State>(build_heuristic(make, direction, budget, tables));
    });
  });
  outcome.statistics.table_seconds = tables.table_seconds;
  outcome.statistics.tables_cached = tables.tables_cached;
  return outcome;
}

}  // namespace pegwise
