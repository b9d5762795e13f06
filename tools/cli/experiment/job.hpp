// Runs a solver in a process of its own.
//
// The caller spawns `pegwise bench --supervise`, and sends it each job as one line of JSON. That small
// process starts the solver, enforces the limits and answers, with a zero byte at the end. If the connection
// closes, however the caller ended, it kills the solver and its children. It never starts a thread, so it can
// fork: a run loads no program, and its peak memory owes nothing to the caller's.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/io/json.hpp"

namespace pegwise::cli {

/// What an external solver leaves in the job's folder.
constexpr const char* job_output = "output.txt";
constexpr const char* job_errors = "errors.txt";

/// Stops a solver that prints without end from filling the disk.
constexpr std::size_t most_printed_bytes = std::size_t{256} << 20;

struct JobEnd {
  std::optional<int> exit_code;  ///< Empty if the process was killed.
  Outcome failure;               ///< The outcome unless it left an answer. Time and peak are the process's.
  io::Json answer;               ///< What a solver of the catalogue reported: a run's record, or `refused`.
};

/// Runs jobs one after another.
class Supervisor {
 public:
  Supervisor();
  ~Supervisor();

  /// A job has either `command` and `folder`, or `solver`, `instance` and `options`. The limits' seconds and
  /// bytes are where it is killed. `on_wait` is called every few milliseconds, and may throw to end the job.
  JobEnd run(io::Json job, const Limits& limits, const std::function<void()>& on_wait);

 private:
  class Process;
  std::unique_ptr<Process> idle_;  // kept only after a whole answer
};

/// The other side of a Supervisor. It returns when the caller has gone.
void supervise_jobs(const Catalogue& catalogue);

}  // namespace pegwise::cli
