#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "pegwise/puzzles/hanoi/types.hpp"

namespace pegwise::hanoi {

/// Between which pegs a disc may move, and at what cost.
class MoveGraph {
 public:
  struct Arc {
    Peg from;
    Peg to;
    Cost cost = 1;
  };

  MoveGraph(int pegs, const std::vector<Arc>& arcs);
  static MoveGraph complete(int pegs);

  /// Reads a name, a list of arcs or the path of a DOT file. With `pegs` 0, it has the pegs that it names.
  static MoveGraph parse(std::string_view text, int pegs);

  int pegs() const { return pegs_; }

  /// 0 where there is no arc.
  Cost cost(int from, int to) const { return costs_[from][to]; }
  bool allows(int from, int to) const { return costs_[from][to] != 0; }
  std::vector<Arc> arcs() const;

  bool has_unit_costs() const;
  bool is_complete() const;   ///< Every arc is there, at cost 1.
  bool is_symmetric() const;  ///< Every move can be taken back at the same cost.
  bool is_strongly_connected() const;
  bool reaches(int from, int to) const;
  MoveGraph reversed() const;

  /// A name or a list of arcs that `parse` reads back.
  std::string text() const;

  bool operator==(const MoveGraph&) const = default;

 private:
  int pegs_;
  std::array<std::array<std::int32_t, most_pegs>, most_pegs> costs_{};
};

}  // namespace pegwise::hanoi
