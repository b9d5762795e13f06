#pragma once

#include <optional>

#include "pegwise/core/instance.hpp"
#include "pegwise/puzzles/hanoi/move_graph.hpp"
#include "pegwise/puzzles/hanoi/space.hpp"

namespace pegwise::hanoi {

/// A move graph, a start and a goal.
class Instance final : public pegwise::Instance {
 public:
  static constexpr std::string_view name = "hanoi";
  static constexpr std::string_view summary = "The Tower of Hanoi on 3 to 16 pegs, with any move graph";

  Instance(const MoveGraph& graph, Placement start, Placement goal);
  explicit Instance(const Description& description);

  /// From a tower on one peg to a tower on another.
  static Instance towers(const MoveGraph& graph, int discs, int from, int to);

  const MoveGraph& graph() const { return graph_; }
  const Placement& start() const { return start_; }
  const Placement& goal() const { return goal_; }
  int pegs() const { return graph_.pegs(); }
  int discs() const { return static_cast<int>(start_.size()); }
  bool is_tower_to_tower() const;

  /// Drops the largest discs for as long as they start on their goal pegs. They block no other disc, so
  /// deleting their moves from a plan leaves a cheaper plan: no optimal plan moves them.
  Instance without_settled_discs() const;

  /// Returns `use(space)` for the narrowest Space that holds a state.
  template <class Use>
  auto with_puzzle(Use use) const {
    if (checked_state_bits() <= 64) return use(Space<std::uint64_t>(graph_, start_, goal_));
    return use(Space<Wide>(graph_, start_, goal_));
  }

  Description describe() const override;
  std::unique_ptr<Replay> replay() const override;
  std::string move_text(Move move) const override;
  std::optional<Move> parse_move(std::string_view line) const override;
  std::vector<std::string> move_field_names() const override;
  std::vector<MoveField> move_fields(Move move) const override;
  std::optional<std::string> obstruction() const override;

 private:
  /// Throws Unsupported past 128.
  int checked_state_bits() const;

  MoveGraph graph_;
  Placement start_;
  Placement goal_;
};

/// The peg that holds every disc, if there is one. With no discs it is peg A.
std::optional<Peg> tower_peg(const Placement& placement);

}  // namespace pegwise::hanoi
