#include "pegwise/puzzles/hanoi/block/corridor.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

namespace pegwise::hanoi::block {
namespace {

/// Walks from the start or the goal to the target of a corridor, and adds the moves as it meets them.
template <class Space>
void walk_corridor(const Space& space, Direction direction, const Corridor& corridor,
                   std::vector<Move>& moves, const Budget& budget) {
  typename Space::State state = direction == Direction::forward ? space.start() : space.goal();
  for (std::uint64_t steps = 1; steps <= corridor.length(); ++steps) {
    if (steps % (1 << 14) == 0) budget.check();
    bool found = false;
    const auto take = [&](typename Space::State next, Move move, Cost) {
      if (found || !corridor.passes(space.rank(next), steps)) return;
      found = true;
      state = next;
      moves.push_back(move);
    };
    if (direction == Direction::forward) {
      space.successors(typename Space::State{state}, take);
    } else {
      space.predecessors(typename Space::State{state}, take);
    }
    if (!found) throw std::logic_error("the corridor has a dead end");
  }
}

}  // namespace

Corridor::Corridor(const Meeting& meeting, Direction direction, const std::vector<Rank>& targets,
                   Budget& budget)
    : layout_(meeting.search(direction).scheme().layout), entries_(budget), level_ends_(1, 0, budget) {
  const Search& first = meeting.search(direction);
  const Scheme& first_scheme = first.scheme();
  const Scheme scheme(first_scheme.graph.reversed(), first_scheme.discs, every_peg,
                      {.small_discs = layout_.discs, .middle_discs = std::min(first_scheme.middle_discs, 3)});
  Search search(scheme, budget);
  std::mutex mutex;
  Hooks hooks;
  hooks.admits = [&](Rank block) {
    const std::optional<std::uint64_t> level = first.first_level(first_scheme.canonical_block(block));
    return level && *level + search.level() <= first.level();
  };
  hooks.reached = [&](Rank block, const Word* fresh) {
    const std::scoped_lock lock(mutex);
    for (int word = 0; word < layout_.words(); ++word) {
      if (fresh[word] != 0) entries_.push_back({block * layout_.words() + word, fresh[word]});
    }
  };
  for (search.seed(targets, hooks);; search.advance(hooks)) {
    std::ranges::sort(std::span(entries_).subspan(level_ends_.back()), {}, &Entry::word);
    level_ends_.push_back(entries_.size());
    if (search.level() == first.level()) break;
  }
}

bool Corridor::passes(Rank state, std::uint64_t steps) const {
  const int bit = layout_.bit_of(static_cast<int>(state % layout_.states));
  const Rank word = state / layout_.states * layout_.words() + bit / 64;
  const std::size_t level = length() - steps;
  const std::span entries(entries_.begin() + level_ends_[level], entries_.begin() + level_ends_[level + 1]);
  const auto found = std::ranges::lower_bound(entries, word, {}, &Entry::word);
  return found != entries.end() && found->word == word && (found->bits >> bit % 64 & 1) != 0;
}

std::vector<Move> recover_plan(const Meeting& meeting, Budget& budget) {
  const Instance& instance = meeting.instance();
  const Space<Wide> space(instance.graph(), instance.start(), instance.goal());
  const Buffer<Move> charged(budget, *meeting.length());  // never touched; it stands for the plan
  std::vector<Move> moves;
  moves.reserve(*meeting.length());
  for (const Direction direction : {Direction::forward, Direction::backward}) {
    walk_corridor(space, direction, Corridor(meeting, direction, {meeting.states().front()}, budget), moves,
                  budget);
  }
  std::reverse(moves.begin() + meeting.search(Direction::forward).level(), moves.end());
  return moves;
}

}  // namespace pegwise::hanoi::block
