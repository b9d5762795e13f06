// Solvers that are other programs. docs/experiments.md states what they are given and what they must leave.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "pegwise/cli/experiment/entrant.hpp"

namespace pegwise::cli {

/// Reads each `--external`, and checks that its program exists.
std::vector<Entrant> read_externals(const Arguments& arguments, const Catalogue& catalogue);

/// The exit code by which the solver says that no plan exists, if the user named one.
std::optional<int> unsolvable_code(const Entrant& entrant);

/// Runs the program and reads its plan. Time and peak memory are those of its processes. `limits` and
/// `on_wait` are as for `run_job`.
Outcome run_external(const Entrant& entrant, const Instance& instance, const Catalogue& catalogue,
                     const Limits& limits, const std::function<void()>& on_wait);

}  // namespace pegwise::cli
