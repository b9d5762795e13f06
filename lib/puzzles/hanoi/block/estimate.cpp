#include "pegwise/puzzles/hanoi/block/estimate.hpp"

#include <algorithm>

#include "pegwise/core/text.hpp"
#include "pegwise/puzzles/hanoi/distances.hpp"

namespace pegwise::hanoi::block {
namespace {

/// The moves that some neighbouring discs need, if the others were not there.
struct Group {
  Rank below;  // the weight of its lowest digit in a block's number
  DistanceTable table;
};

/// Tables of 2^26 entries take a moment, and a space's square root is about what the search meets.
int default_group_discs(const Instance& instance, const Budget& budget) {
  const Rank most = std::min<Rank>(
      {Rank{1} << 26, budget.free_bytes() / 16, power(instance.pegs(), instance.discs() * 3 / 4)});
  int discs = 1;
  while (power(instance.pegs(), discs + 1) <= most) ++discs;
  return discs;
}

}  // namespace

std::optional<int> largest_group(const std::string& heuristic) {
  if (heuristic == "zero") return 0;
  if (heuristic.empty() || heuristic == "pdb") return std::nullopt;
  if (!heuristic.starts_with("pdb:")) throw unknown_name("heuristic", heuristic, {"zero", "pdb"});
  const std::string split = heuristic.substr(4);
  return static_cast<int>(parse_integer(split.substr(0, split.find_first_not_of("0123456789")), "the first group of a split", 1, most_discs));
}

BlockEstimate make_estimate(const Instance& instance, const std::string& heuristic, Budget& budget, const Tuning& tuning) {
  require_ranks(instance.pegs(), instance.discs());
  if (heuristic.empty() || heuristic == "zero") return {};
  const int small_discs = tuning.small_discs.value_or(choose_small_discs(instance.graph(), instance.discs()));
  const int group_discs = largest_group(heuristic).value_or(default_group_discs(instance, budget));

  const auto groups = std::make_shared<std::array<std::vector<Group>, 2>>();
  for (int end = instance.discs(); end > small_discs; end -= group_discs) {
    const int first = std::max(small_discs, end - group_discs);
    const auto add = [&](Direction direction, const MoveGraph& graph, const Placement& target) {
      const Placement part(target.begin() + first, target.begin() + end);
      (*groups)[static_cast<int>(direction)].push_back(
          {power(instance.pegs(), first - small_discs), distances_to(graph, {&part, 1}, budget)});
    };
    add(Direction::forward, instance.graph(), instance.goal());
    add(Direction::backward, instance.graph().reversed(), instance.start());
  }
  return [groups](Direction direction, Rank block) {
    Cost sum = 0;
    for (const Group& group : (*groups)[static_cast<int>(direction)]) {
      sum = std::min(sum + group.table[block / group.below], unreachable);
      block %= group.below;
    }
    return sum;
  };
}

}  // namespace pegwise::hanoi::block
