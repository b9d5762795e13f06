#include <fmt/format.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/core/file.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/verify/plan_check.hpp"

namespace pegwise::cli {
namespace {

ExitCode run_verify(const Arguments& arguments, const Catalogue& catalogue) {
  if (arguments.operands.empty()) throw InputError("name the plan's file, or - for standard input");
  const std::unique_ptr<Instance> instance = catalogue.parse(read_description(arguments));
  const std::string text = read_file(arguments.operands.front());
  PlanCheck check(*instance);
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with('#')) continue;
    const std::optional<Move> move = instance->parse_move(line);
    if (!move) throw InputError(fmt::format("{} is not a move", in_quotes(line)));
    check.play({&*move, 1});
  }
  if (const auto step = check.first_illegal_step()) {
    print(fmt::format("illegal at step {}: {}\n", *step, check.reason()));
    return ExitCode::check_failed;
  }
  print(
      fmt::format("{} after {} moves\n", check.replay().at_goal() ? "solved" : "unfinished", check.length()));
  return check.replay().at_goal() ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Judge a plan",
      .operands = "PLAN",
      .groups = {instance_options()},
      .examples = {"pegwise solve -n 5 | pegwise verify -n 5 -"},
      .run = run_verify,
  };
}

}  // namespace pegwise::cli
