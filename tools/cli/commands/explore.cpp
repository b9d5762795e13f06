#include <numeric>

#include <fmt/format.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/io/json.hpp"

namespace pegwise::cli {
namespace {

ExitCode run_explore(const Arguments& arguments, const Catalogue& catalogue) {
  const SolverEntry& solver = catalogue.solver(arguments.value("solver").value_or("auto"));
  const std::unique_ptr<Instance> instance = catalogue.parse(read_description(arguments));
  const std::string format = read_format(arguments);
  Budget budget(read_limits(arguments));
  const Watcher watcher(budget);

  Exploration exploration;
  const Outcome outcome = explore(solver, *instance, exploration, budget);
  if (outcome.status != Status::solved) return report_failure(outcome);
  const std::vector<std::uint64_t>& levels = exploration.levels;
  const std::uint64_t states = std::accumulate(levels.begin(), levels.end(), std::uint64_t{0});
  if (format == "json") {
    print(io::json_line({{"states", states}, {"eccentricity", levels.size() - 1}, {"levels", levels}}) +
          '\n');
  } else {
    for (std::size_t depth = 0; depth < levels.size(); ++depth)
      print(fmt::format("{} {}\n", depth, levels[depth]));
    print(fmt::format("states: {}\neccentricity: {}\n", states, levels.size() - 1));
  }
  return ExitCode::done;
}

}  // namespace

Command explore_command() {
  return {
      .name = "explore",
      .summary = "Search the whole state space from the start",
      .groups = {{"Explore", {{"solver", "S", "auto (default), block-bfs, bfs or bgl-bfs"}}},
                 instance_options(),
                 run_options()},
      .examples = {"pegwise explore --discs 12 --pegs 4"},
      .run = run_explore,
  };
}

}  // namespace pegwise::cli
