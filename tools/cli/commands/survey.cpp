#include "pegwise/cli/commands.hpp"
#include "pegwise/core/error.hpp"

namespace pegwise::cli {

Command survey_command() {
  return {.name = "survey",
          .summary = "Not built yet",
          .examples = {"pegwise survey"},
          .run = [](const Arguments&, const Catalogue&) -> ExitCode { throw InputError("not built yet"); }};
}

}  // namespace pegwise::cli
