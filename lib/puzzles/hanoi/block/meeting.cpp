#include "pegwise/puzzles/hanoi/block/meeting.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/format.h>

#include "pegwise/core/heuristic.hpp"

namespace pegwise::hanoi::block {

Meeting::Meeting(const Instance& instance, Budget& budget, const Tuning& tuning,
                 const BlockEstimate& estimate)
    : instance_(instance), budget_(budget), states_(budget) {
  // Both searches use the same symmetries, so they store the same blocks.
  const unsigned fixed_pegs = occupied_pegs(instance.start()) | occupied_pegs(instance.goal());
  const auto scheme_for = [&](const MoveGraph& graph) {
    return std::make_shared<const Scheme>(graph, instance.discs(), fixed_pegs, tuning);
  };
  schemes_[0] = scheme_for(instance.graph());
  schemes_[1] = instance.graph().is_symmetric() ? schemes_[0] : scheme_for(instance.graph().reversed());

  const Rank start_block = rank_of(instance.start(), instance.pegs()) / schemes_[0]->layout.states;
  Cost bound = estimate ? estimate(Direction::forward, start_block) : unreachable;
  while (!search_within(bound, estimate)) bound += 1 + bound / 8;
  std::ranges::sort(states_);
}

std::optional<std::uint64_t> Meeting::length() const {
  if (states_.empty()) return std::nullopt;
  return searches_[0]->level() + searches_[1]->level();
}

bool Meeting::search_within(Cost bound, const BlockEstimate& estimate) {
  const Layout& layout = schemes_[0]->layout;
  for (const int side : {0, 1}) searches_[side].emplace(*schemes_[side], budget_, Search::Keep::first_levels);
  int side = 1;
  std::mutex mutex;
  std::atomic<bool> pruned = false;

  Hooks hooks;
  hooks.reached = [&](Rank block, const Word* fresh) {
    const Word* other = searches_[1 - side]->seen(block);
    if (other == nullptr) return;
    Bits common(layout.lines);
    std::transform(fresh, fresh + layout.words(), other, common.data(), std::bit_and{});
    const std::scoped_lock lock(mutex);
    layout.for_each_state(common.data(),
                          [&](int state) { states_.push_back(block * layout.states + state); });
  };
  if (estimate) {
    hooks.admits = [&](Rank block) {
      const Cost rest = estimate(static_cast<Direction>(side), block);
      if (static_cast<Cost>(searches_[side]->level()) + rest <= bound) return true;
      if (rest < unreachable && !pruned.load(std::memory_order_relaxed)) pruned = true;
      return false;
    };
  }

  searches_[0]->seed({rank_of(instance_.start(), layout.pegs)});
  searches_[1]->seed({rank_of(instance_.goal(), layout.pegs)}, hooks);
  for (Cost length = 0; states_.empty(); ++length) {
    if (length >= bound) return bound >= unreachable;
    side = searches_[1]->level_steps() < searches_[0]->level_steps() ? 1 : 0;
    Search& search = *searches_[side];
    statistics_.expansions += search.level_states();
    statistics_.generated += search.advance(hooks);
    if (search.level_states() == 0) return !pruned;
    if (search.level_steps() > 1 << 12)
      budget_.set_progress(fmt::format("no plan is shorter than {}", length + 1));
  }
  return true;
}

}  // namespace pegwise::hanoi::block
