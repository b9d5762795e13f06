#include "pegwise/cli/command_line.hpp"

#include <algorithm>
#include <csignal>

#include <fmt/format.h>

#include "pegwise/cli/commands.hpp"
#include "pegwise/cli/console.hpp"
#include "pegwise/cli/help.hpp"
#include "pegwise/cli/parser.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/io/output.hpp"

namespace pegwise::cli {
namespace {

const Command& find_command(const std::vector<Command>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Command::name);
  if (found != all.end()) return *found;
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Command::name);
  throw unknown_name("command", name, names);
}

ExitCode dispatch(const Catalogue& catalogue, const std::vector<std::string>& words) {
  const std::vector<Command> all = commands();
  const auto is_help = [](std::string_view word) { return word == "--help" || word == "-h"; };
  if (words.empty()) {
    print_error(overview(all));
    return ExitCode::bad_usage;
  }
  if (words[0] == "--version") {
    print("pegwise " PEGWISE_VERSION "\n");
  } else if (words[0] == "help" || is_help(words[0])) {
    print(words.size() > 1 ? help_text(find_command(all, words[1])) : overview(all));
  } else if (const Command& command = find_command(all, words[0]); std::ranges::any_of(words, is_help)) {
    print(help_text(command));
  } else {
    return command.run(parse_arguments(command, {words.begin() + 1, words.end()}), catalogue);
  }
  return ExitCode::done;
}

ExitCode run_reporting_errors(const Catalogue& catalogue, const std::vector<std::string>& words) {
  try {
    try {
      const ExitCode code = dispatch(catalogue, words);
      flush_output();
      return code;
    } catch (const io::WriteError& error) {
      complain(error.what());
      return ExitCode::limit;
    } catch (...) {
      return report_failure(outcome_of_exception());
    }
  } catch (const InputError& error) {
    complain(error.what());
    return ExitCode::bad_usage;
  }
}

}  // namespace

int run_command_line(const Catalogue& catalogue, const std::vector<std::string>& words) {
  // A parent may have ignored this signal, and a closed pipe must end the program.
  std::signal(SIGPIPE, SIG_DFL);
  return static_cast<int>(run_reporting_errors(catalogue, words));
}

}  // namespace pegwise::cli
