#include "pegwise/cli/commands.hpp"
#include "pegwise/core/error.hpp"

namespace pegwise::cli {

Command sequence_command() {
  return {.name = "sequence",
          .summary = "Not built yet",
          .examples = {"pegwise sequence"},
          .run = [](const Arguments&, const Catalogue&) -> ExitCode { throw InputError("not built yet"); }};
}

}  // namespace pegwise::cli
