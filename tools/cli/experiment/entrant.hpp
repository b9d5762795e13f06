// The solvers that a command is asked to run: those of the catalogue with their options, and external ones.
#pragma once

#include <string>
#include <vector>

#include "pegwise/cli/command.hpp"
#include "pegwise/io/json.hpp"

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

/// An entrant as a solver that runs in, or waits in, this process. Its own options make its request.
SolverEntry entry_of(const Entrant& entrant, const Catalogue& catalogue);

/// Replays the outcome's plan, if one was asked for, and returns the run's record.
io::Json replayed_record(Outcome outcome, const Instance& instance, const Request& request,
                         const Budget& budget);

}  // namespace pegwise::cli
