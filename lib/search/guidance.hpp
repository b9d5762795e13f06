// The optional members of a heuristic, and how solvers build one.
#pragma once

#include <optional>

#include "pegwise/core/heuristic.hpp"
#include "pegwise/core/outcome.hpp"

namespace pegwise {

/// Whether all of two groups of tables came from the cache. Empty stands for tables too cheap to cache.
constexpr std::optional<bool> both_cached(std::optional<bool> first, std::optional<bool> second) {
  return first && second ? *first && *second : first ? first : second;
}

/// Returns `make(direction)`. A heuristic that holds tables has `std::optional<bool> tables_cached() const`;
/// its answer and the time that `make` took then go into the statistics.
template <class Make>
auto build_heuristic(Make& make, Direction direction, const Budget& budget, Statistics& statistics) {
  const double before = budget.elapsed_seconds();
  auto heuristic = make(direction);
  if constexpr (requires { heuristic.tables_cached(); }) {
    statistics.table_seconds += budget.elapsed_seconds() - before;
    statistics.tables_cached = both_cached(statistics.tables_cached, heuristic.tables_cached());
  }
  return heuristic;
}

/// A heuristic with large tables may have `void prefetch(state) const`, which starts to fetch its entries.
template <class H, class State>
void prefetch_estimate(const H& heuristic, const State& state) {
  if constexpr (requires { heuristic.prefetch(state); }) heuristic.prefetch(state);
}

}  // namespace pegwise
