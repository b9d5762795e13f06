// The solvers that a command is asked to run: those of the catalogue with their options, and external ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pegwise/cli/command.hpp"
#include "pegwise/verify/cross_check.hpp"

namespace pegwise::cli {

struct Entrant {
  std::string label;                 ///< Unique: `astar`, `astar[weight=2]`, or what `name=` says.
  std::string solver;                ///< Its name in the catalogue, or in `--external`.
  std::vector<std::string> command;  ///< Empty unless it is external.
  Arguments options;                 ///< Those in its brackets, over those of the command line.
};

OptionGroup entrant_options(const std::string& default_solvers);

/// Reads `--solvers`, for which `default_solvers` stands in, and `--external`.
/// Brackets may hold the search options and `more_options`.
std::vector<Entrant> read_entrants(const Arguments& arguments, const Catalogue& catalogue,
                                   const std::string& default_solvers,
                                   const std::vector<Option>& more_options = {});

/// An entrant as a solver that runs, or waits, in this process. It refers to all three arguments. An external
/// one also leaves its run in `external_run`, with its own measurements and the verdict on its plan file.
SolverEntry entry_of(const Entrant& entrant, const Catalogue& catalogue,
                     std::optional<CheckedRun>& external_run);

}  // namespace pegwise::cli
