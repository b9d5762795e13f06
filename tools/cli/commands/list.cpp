#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/io/json.hpp"
#include "pegwise/io/text_table.hpp"

namespace pegwise::cli {
namespace {

ExitCode run_list(const Arguments& arguments, const Catalogue& catalogue) {
  io::Json json;
  std::vector<io::TextRow> puzzles;
  std::vector<std::string> every_puzzle;
  for (const PuzzleEntry& puzzle : catalogue.puzzles) {
    puzzles.push_back({"", puzzle.name, puzzle.summary});
    json["puzzles"].push_back({{"name", puzzle.name}, {"summary", puzzle.summary}});
    every_puzzle.push_back(puzzle.name);
  }
  std::vector<io::TextRow> solvers;
  for (const SolverEntry& solver : catalogue.solvers) {
    const std::vector<std::string>& served = solver.name == "auto" ? every_puzzle : solver.puzzles;
    solvers.push_back({"", solver.name,
                       served == every_puzzle ? "any puzzle" : fmt::format("{}", fmt::join(served, ", ")),
                       solver.summary});
    json["solvers"].push_back({{"name", solver.name}, {"summary", solver.summary}, {"puzzles", served}});
  }
  print(read_format(arguments) == "json"
            ? io::json_line(json) + '\n'
            : fmt::format("Puzzles:\n{}\nSolvers:\n{}", io::text_table(puzzles, "<<<"),
                          io::text_table(solvers, "<<<<")));
  return ExitCode::done;
}

}  // namespace

Command list_command() {
  return {
      .name = "list",
      .summary = "List the puzzles and solvers",
      .groups = {{"List", {{"format", "F", "text (default) or json"}}}},
      .examples = {"pegwise list"},
      .run = run_list,
  };
}

}  // namespace pegwise::cli
