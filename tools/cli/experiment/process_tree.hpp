#pragma once

#include <cstddef>
#include <map>

#include <sys/types.h>

namespace pegwise::cli {

/// The memory that a process holds now; 0 if it has ended.
std::size_t resident_bytes_of(pid_t process);

/// All the descendants of this process. It adopts their orphans, so not even a daemon leaves the tree.
class ProcessTree {
 public:
  ProcessTree();

  /// The sum over the descendants.
  std::size_t resident_bytes();

  /// Kills every descendant, and returns when none is left.
  static void kill_all();

 private:
  bool contains(pid_t process);

  std::map<pid_t, bool> known_;  // whether each process of the last listing is a descendant
};

}  // namespace pegwise::cli
