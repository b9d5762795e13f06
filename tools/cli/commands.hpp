// Each command is defined in a file of its own under commands/.
#pragma once

#include "pegwise/cli/command.hpp"

namespace pegwise::cli {

Command solve_command();
Command compare_command();
Command verify_command();
Command explore_command();
Command sequence_command();
Command survey_command();
Command bench_command();
Command report_command();
Command render_command();
Command export_command();
Command list_command();

inline std::vector<Command> commands() {
  return {solve_command(),    compare_command(), verify_command(), explore_command(),
          sequence_command(), survey_command(),  bench_command(),  report_command(),
          render_command(),   export_command(),  list_command()};
}

}  // namespace pegwise::cli
