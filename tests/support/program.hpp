// Runs the built program as a user's shell would.
#pragma once

#include <filesystem>
#include <string>

#include "pegwise/io/json.hpp"

namespace pegwise::test {

struct Finished {
  int exit_code;
  std::string output;
  std::string errors;

  io::Json json() const { return io::Json::parse(output); }
};

/// Runs a shell command, with `pegwise` on the path.
Finished run(const std::string& command, const std::string& input = "");

/// A folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(const std::string& name = "") const { return path_ / name; }

  /// Writes a file and returns its path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace pegwise::test
