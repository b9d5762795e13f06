#include <fmt/format.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/io/json.hpp"
#include "pegwise/io/plan_writer.hpp"
#include "pegwise/solvers/auto.hpp"
#include "pegwise/verify/plan_check.hpp"

namespace pegwise::cli {
namespace {

std::string summary_of(const Outcome& outcome) {
  const std::string cost = outcome.cost == outcome.length ? "" : ", cost " + outcome.cost.str();
  const std::string optimality = outcome.proof == Proof::none
                                     ? "not proved optimal"
                                     : fmt::format("proved optimal by {}", name_of(outcome.proof));
  return fmt::format("{} move{}{}, {} ({})", outcome.length.str(), outcome.length == 1 ? "" : "s", cost,
                     optimality, outcome.solver);
}

void print_plan(const Instance& instance, const Outcome& outcome, io::PlanFormat format,
                const Budget& budget) {
  const Plan timed = [&](const MoveSink& sink) {
    outcome.plan([&](std::span<const Move> moves) {
      budget.check();
      sink(moves);
    });
  };
  io::write_plan(instance, timed, format, print);
}

ExitCode run_solve(const Arguments& arguments, const Catalogue& catalogue) {
  const SolverEntry& solver = catalogue.solver(arguments.value("solver").value_or("auto"));
  const std::unique_ptr<Instance> instance = catalogue.parse(read_description(arguments));
  const io::PlanFormat format = io::parse_plan_format(arguments.value("format").value_or("text"), *instance);
  const Request request = read_request(arguments);
  Budget budget(read_limits(arguments));
  const Watcher watcher(budget);

  const Outcome outcome = solve_and_prove(catalogue, solver, *instance, request, budget);
  const bool solved = outcome.status == Status::solved;
  if (solved && request.plan && outcome.length > longest_plan) {
    throw InputError(
        fmt::format("the plan has {} moves, too many to write out; use --length-only", outcome.length.str()));
  }

  if (format == io::PlanFormat::json) {
    std::string record = io::json_line(io::outcome_json(outcome));
    if (solved && request.plan) {
      record.pop_back();  // the moves stream into the open object
      print(record + R"(,"moves":)");
      print_plan(*instance, outcome, format, budget);
      record = "}";
    }
    print(record + '\n');
  } else if (solved) {
    if (request.plan) {
      print_plan(*instance, outcome, format, budget);
    } else {
      print(outcome.length.str() + '\n');
    }
    if (request.plan && format == io::PlanFormat::text) {
      print(fmt::format("# {}\n", summary_of(outcome)));
    } else if (outcome.proof == Proof::none || outcome.cost != outcome.length) {
      complain(summary_of(outcome));
    }
  }
  return solved ? ExitCode::done : report_failure(outcome);
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Find one plan from the start to the goal",
      .groups = {{"Solve",
                  {
                      {"solver", "S", "auto (default); 'pegwise list' names the others"},
                      {"prove", "", "Search until a finished search proves the plan optimal"},
                  }},
                 instance_options(),
                 search_options(),
                 run_options("text (default), json, states, lisp, csv or pddl")},
      .examples = {"pegwise solve --discs 3", "pegwise solve --from ABB --to BAA --format states",
                   "pegwise solve -n 1000 -p 4 --length-only",
                   "pegwise solve -n 10 -p 5 --prove --format json"},
      .run = run_solve,
  };
}

}  // namespace pegwise::cli
