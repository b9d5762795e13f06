#include "pegwise/cli/commands.hpp"
#include "pegwise/core/error.hpp"

namespace pegwise::cli {

Command export_command() {
  return {.name = "export",
          .summary = "Not built yet",
          .examples = {"pegwise export"},
          .run = [](const Arguments&, const Catalogue&) -> ExitCode { throw InputError("not built yet"); }};
}

}  // namespace pegwise::cli
