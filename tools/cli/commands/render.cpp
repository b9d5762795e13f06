#include "pegwise/cli/commands.hpp"
#include "pegwise/core/error.hpp"

namespace pegwise::cli {

Command render_command() {
  return {.name = "render",
          .summary = "Not built yet",
          .examples = {"pegwise render"},
          .run = [](const Arguments&, const Catalogue&) -> ExitCode { throw InputError("not built yet"); }};
}

}  // namespace pegwise::cli
