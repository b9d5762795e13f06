#include <algorithm>

#include <fmt/format.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/cli/experiment/entrant.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/io/json.hpp"
#include "pegwise/io/text_table.hpp"
#include "pegwise/verify/comparison.hpp"

namespace pegwise::cli {
namespace {

/// All but `auto`, which would only repeat one of them.
std::string every_solver(const Catalogue& catalogue) {
  std::string names;
  for (const SolverEntry& solver : catalogue.solvers) names += solver.name == "auto" ? "" : solver.name + ',';
  return names;
}

/// An external solver runs on while its thread waits for a turn, and its plan file may hold steps that are no
/// moves. So its own account of its run replaces the contest's.
Comparison compare_entrants(const std::vector<Entrant>& entrants, const Instance& instance,
                            const Arguments& arguments, const Catalogue& catalogue, Budget& budget) {
  std::vector<SolverEntry> solvers(entrants.size());
  std::vector<std::optional<CheckedRun>> external_runs(entrants.size());
  for (std::size_t index = 0; index < entrants.size(); ++index)
    solvers[index] = entry_of(entrants[index], catalogue, external_runs[index]);
  const Patience patience = arguments.has("time-limit") ? Patience::unlimited : Patience::brief;
  Comparison comparison = compare(solvers, instance, read_request(arguments), budget, patience);
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    if (external_runs[index]) comparison.runs[index] = *external_runs[index];
  }
  comparison.check = cross_check(comparison.runs);
  return comparison;
}

io::TextRow table_row(const CheckedRun& run) {
  const Outcome& outcome = run.outcome;
  const bool solved = outcome.status == Status::solved;
  const std::string optimality =
      outcome.proof == Proof::none ? "unproved" : fmt::format("proved ({})", name_of(outcome.proof));
  const std::string valid = run.plan_valid == true ? "yes" : "NO";
  return {outcome.solver,
          std::string(name_of(outcome.status)),
          solved ? outcome.length.str() : "-",
          solved ? outcome.cost.str() : "-",
          run.plan_valid ? valid : "-",
          outcome.answered() ? optimality : "-",
          outcome.answered() ? std::to_string(outcome.statistics.expansions) : "-",
          format_seconds(outcome.statistics.seconds),
          format_bytes(outcome.statistics.peak_bytes)};
}

void print_table(const Comparison& comparison) {
  std::vector<io::TextRow> rows{
      {"solver", "status", "length", "cost", "valid", "optimality", "expansions", "time", "memory"}};
  std::string notes;
  for (const CheckedRun& run : comparison.runs) {
    const bool applies = run.outcome.status != Status::unsupported;
    if (applies) rows.push_back(table_row(run));
    if (!run.outcome.reason.empty()) {
      notes +=
          fmt::format("{}{}: {}\n", run.outcome.solver, applies ? "" : " does not apply", run.outcome.reason);
    }
  }
  print(fmt::format("{}\n{}{}verdict: {}", io::text_table(rows, "<<>><<>>>"), notes,
                    notes.empty() ? "" : "\n", name_of(comparison.check.verdict)));
  if (comparison.check.verdict == Verdict::agree) {
    const Outcome& best = comparison.runs[*comparison.check.best].outcome;
    print(best.status == Status::solved
              ? fmt::format(" on length {}, cost {} ({})", best.length.str(), best.cost.str(),
                            best.proof == Proof::none ? "unproved" : "proved")
              : " that no plan exists");
  }
  for (const std::string& reason : comparison.check.reasons) print("\n  " + reason);
  print("\n");
}

void print_json(const Comparison& comparison) {
  const CrossCheck& check = comparison.check;
  io::Json best = check.best ? io::outcome_json(comparison.runs[*check.best].outcome) : io::Json::object();
  io::Json json{{"verdict", name_of(check.verdict)}, {"length", best["length"]}, {"cost", best["cost"]},
                {"optimality", best["optimality"]},  {"reasons", check.reasons}, {"runs", io::Json::array()}};
  for (const CheckedRun& run : comparison.runs) json["runs"].push_back(io::run_json(run));
  print(io::json_line(json) + '\n');
}

ExitCode exit_code_of(const Comparison& comparison) {
  const auto has_status = [&](Status status) {
    return std::ranges::count(comparison.runs, status,
                              [](const CheckedRun& run) { return run.outcome.status; });
  };
  switch (comparison.check.verdict) {
    case Verdict::agree:
      return cli::exit_code_of(comparison.runs[*comparison.check.best].outcome.status);
    case Verdict::disagree:
      return ExitCode::check_failed;
    case Verdict::inconclusive:
      break;
  }
  const bool too_few_apply = has_status(Status::unsupported) > 0 &&
                             has_status(Status::unsupported) + 2 > std::ssize(comparison.runs);
  const bool met_limit = has_status(Status::timeout) + has_status(Status::out_of_memory) > 0;
  return too_few_apply && !met_limit ? ExitCode::bad_usage : ExitCode::limit;
}

ExitCode run_compare(const Arguments& arguments, const Catalogue& catalogue) {
  const std::vector<Entrant> entrants = read_entrants(arguments, catalogue, every_solver(catalogue));
  const std::unique_ptr<Instance> instance = catalogue.parse(read_description(arguments));
  const std::string format = read_format(arguments);
  Budget budget(read_limits(arguments));
  const Watcher watcher(budget);

  const Comparison comparison = compare_entrants(entrants, *instance, arguments, catalogue, budget);
  if (format == "json") {
    print_json(comparison);
  } else {
    print_table(comparison);
  }
  return exit_code_of(comparison);
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .summary = "Run solvers side by side, replay their plans and check that they agree",
      .groups = {entrant_options("all that apply"), instance_options(), search_options(), run_options()},
      .examples = {"pegwise compare --discs 10 --pegs 4",
                   "pegwise compare -p 4 --from DBBDCBDDACCA --solvers block-bfs,astar --time-limit 60",
                   "pegwise compare -n 8 --solvers bfs --external 'mine=./solver {instance} {plan}'"},
      .run = run_compare,
  };
}

}  // namespace pegwise::cli
