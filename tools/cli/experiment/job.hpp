// Runs a solver in a process of its own.
//
// The caller spawns `pegwise bench --supervise`, sends it the job as one line of JSON, and keeps the
// connection open. That small process starts the solver, enforces the limits and answers. If the connection
// closes, however the caller ended, it kills the solver and its children. It has never started a thread, so
// it can fork, and the solver's peak memory owes nothing to the caller's.
#pragma once

#include <functional>
#include <optional>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/io/json.hpp"

namespace pegwise::cli {

/// What an external solver leaves in the job's folder.
constexpr const char* job_output = "output.txt";
constexpr const char* job_errors = "errors.txt";

struct JobEnd {
  std::optional<int> exit_code;  ///< Empty if the process was killed.
  Outcome failure;               ///< The outcome unless it left an answer. Time and peak are the process's.
  io::Json answer;               ///< What a solver of the catalogue reported: a run's record, or `refused`.
};

/// A job has either `command` and `folder`, or `solver`, `instance` and `options`. The limits' seconds and
/// bytes are where it is killed. `on_wait` is called every few milliseconds, and may throw to end the job.
JobEnd run_job(io::Json job, const Limits& limits, const std::function<void()>& on_wait);

/// The other side of `run_job`.
void supervise_job(const Catalogue& catalogue);

}  // namespace pegwise::cli
