#include "pegwise/support/program.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <sys/wait.h>

#include "pegwise/core/file.hpp"

namespace pegwise::test {

Finished run(const std::string& command, const std::string& input) {
  const ScratchFolder folder;
  const std::string programs = std::filesystem::path(PEGWISE_PROGRAM).parent_path();
  const int status =
      std::system(fmt::format("PATH='{}':\"$PATH\"; ({}\n) <'{}' >'{}' 2>'{}'", programs, command,
                              folder.write("input", input), folder.path("output"), folder.path("errors"))
                      .c_str());
  return {WEXITSTATUS(status), read_file(folder.path("output")), read_file(folder.path("errors"))};
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "pegwise-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

}  // namespace pegwise::test
