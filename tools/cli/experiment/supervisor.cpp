#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <limits>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/cli/experiment/job.hpp"
#include "pegwise/cli/experiment/process_tree.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/io/descriptor.hpp"
#include "pegwise/solvers/auto.hpp"
#include "pegwise/verify/plan_check.hpp"

namespace pegwise::cli {
namespace {

io::Json solve_job(const io::Json& job, const Catalogue& catalogue) {
  try {
    const Arguments options{job.at("options").get<decltype(Arguments::options)>()};
    const std::unique_ptr<Instance> instance = catalogue.parse(io::description_from_json(job.at("instance")));
    const SolverEntry& solver = catalogue.solver(job.at("solver").get<std::string>());
    const Request request = read_request(options);
    Budget budget(read_limits(options));
    CheckedRun run{solve_and_prove(catalogue, solver, *instance, request, budget)};
    const double solved_at = budget.elapsed_seconds();
    if (request.plan && run.outcome.status == Status::solved) replay_run(run, *instance, budget);
    io::Json record = io::run_json(run);
    record["replay_seconds"] = budget.elapsed_seconds() - solved_at;
    return record;
  } catch (const InputError& error) {
    return {{"refused", error.what()}};
  }
}

void redirect(int stream, const std::filesystem::path& path, int flags) {
  dup2(open(path.c_str(), flags | O_CLOEXEC, 0600), stream);
}

[[noreturn]] void become_solver(const io::Json& job, const Catalogue& catalogue) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();  // so that a script's `kill 0` spares the supervisor
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  if (!job.contains("command")) {
    const io::Descriptor caller(dup(STDOUT_FILENO));
    dup2(STDERR_FILENO, STDOUT_FILENO);  // a plugged-in solver may print
    _exit(caller.write(io::json_line(solve_job(job, catalogue)) + '\n') ? 0 : 1);
  }
  const std::filesystem::path folder = job.at("folder").get<std::string>();
  redirect(STDOUT_FILENO, folder / job_output, O_WRONLY | O_CREAT);
  redirect(STDERR_FILENO, folder / job_errors, O_WRONLY | O_CREAT);
  std::vector<std::string> words = job.at("command");
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execvp(pointers.front(), pointers.data());
  print_error(fmt::format("cannot run {}: {}\n", words.front(), std::strerror(errno)));
  _exit(127);
}

bool prints_too_much(const std::filesystem::path& folder) {
  return std::ranges::any_of(std::array{job_output, job_errors}, [&](const char* name) {
    std::error_code missing;
    return std::filesystem::file_size(folder / name, missing) > most_printed_bytes && !missing;
  });
}

/// Blocks the signals that end a wait, and returns a descriptor that delivers them.
int listen_for_signals(sigset_t& former) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, &former);
  std::signal(SIGCHLD, SIG_DFL);  // were it ignored, children would leave no status
  return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

/// Waits for a signal or a few milliseconds. False if the caller has gone, or asks to stop.
bool wait_briefly(const io::Descriptor& signals) {
  std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN, 0}, {signals.number(), POLLIN, 0}}};
  poll(sources.data(), sources.size(), 5);
  signalfd_siginfo signal{};
  const bool told_to_stop = read(signals.number(), &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD;
  return sources[0].revents == 0 && !told_to_stop;
}

/// Returns the report for the caller; null if the caller has gone.
io::Json watch_job(const io::Json& job, const Catalogue& catalogue, const io::Descriptor& signals,
                   const sigset_t& former_mask) {
  const bool external = job.contains("command");
  const std::string folder = job.value("folder", "");
  const double most_seconds = job.value("seconds", std::numeric_limits<double>::infinity());
  const std::size_t most_bytes = job.value("bytes", std::numeric_limits<std::size_t>::max());

  ProcessTree tree;
  const Budget clock({.bytes = 0, .threads = 1});
  const pid_t solver = fork();
  if (solver < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (solver == 0) {
    sigprocmask(SIG_SETMASK, &former_mask, nullptr);
    become_solver(job, catalogue);
  }

  io::Json report;
  const auto stop = [&](Status status, const std::string& reason) {
    report = {{"limit", status}, {"reason", reason}};
  };
  std::size_t peak = 0;
  int status = 0;
  bool wanted = true;
  while (report.is_null() && (wanted = wait_briefly(signals)) && tree.reap(solver, &status, WNOHANG) == 0) {
    peak = std::max(peak, external ? tree.resident_bytes() : resident_bytes_of(solver));
    if (peak > most_bytes) break;
    if (clock.elapsed_seconds() >= most_seconds) stop(Status::timeout, "it was killed at the time limit");
    if (external && prints_too_much(folder)) {
      stop(Status::crashed, "it printed more than the limit of " + format_bytes(most_printed_bytes));
    }
  }
  const double seconds = clock.elapsed_seconds();
  tree.kill_all();
  if (!wanted) {
    if (external) std::filesystem::remove_all(folder);
    return {};
  }

  // The kernel's figure is exact for the largest single process; the samples add up several.
  peak = std::max(peak, tree.largest_peak_bytes());
  if (peak > most_bytes) stop(Status::out_of_memory, "it passed the memory limit, at " + format_bytes(peak));
  report.update({{"wait_status", status}, {"seconds", seconds}, {"peak_bytes", peak}});
  return report;
}

}  // namespace

void supervise_jobs(const Catalogue& catalogue) {
  setsid();  // a signal to the caller's group must leave this process to clean up
  sigset_t former_mask;
  const io::Descriptor signals(listen_for_signals(former_mask));
  for (std::string line; std::getline(std::cin, line);) {
    const io::Json report = watch_job(io::parse_json(line, "the job"), catalogue, signals, former_mask);
    if (report.is_null()) return;
    print('\n' + io::json_line(report) + '\0');
    flush_output();
  }
}

}  // namespace pegwise::cli
