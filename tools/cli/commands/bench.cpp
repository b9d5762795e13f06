#include "pegwise/cli/commands.hpp"
#include "pegwise/core/error.hpp"

namespace pegwise::cli {

Command bench_command() {
  return {.name = "bench",
          .summary = "Not built yet",
          .examples = {"pegwise bench"},
          .run = [](const Arguments&, const Catalogue&) -> ExitCode { throw InputError("not built yet"); }};
}

}  // namespace pegwise::cli
