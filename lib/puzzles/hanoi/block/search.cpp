#include "pegwise/puzzles/hanoi/block/search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace pegwise::hanoi::block {

Search::Search(const Scheme& scheme, Budget& budget, Keep keep)
    : scheme_(scheme),
      budget_(budget),
      scheme_charge_(budget, scheme.bytes()),
      full_(scheme.moves.full),
      pool_(budget, scheme.layout.lines),
      shards_(scheme, budget, keep == Keep::first_levels),
      queue_(budget) {
  const int threads = budget.threads() == 1 ? 1 : tbb::this_task_arena::max_concurrency();
  for (int thread = 0; thread < threads; ++thread)
    steppers_.emplace_back(scheme_, shards_, pool_, budget_, full_.data());
}

void Search::seed(Rank block, const Word* bits, const Hooks& hooks) {
  steppers_.front().seed(shards_.obtain(block / scheme_.shard_blocks), block % scheme_.shard_blocks, bits,
                         hooks);
  end_level(false);
}

void Search::seed(std::span<const Rank> states, const Hooks& hooks) {
  const Layout& layout = scheme_.layout;
  require_ranks(layout.pegs, scheme_.discs);
  std::map<Rank, Bits> blocks;
  auto last = blocks.end();
  for (const Rank state : states) {
    const Rank block = state / layout.states;
    if (last == blocks.end() || last->first != block) last = blocks.try_emplace(block, layout.lines).first;
    last->second.set(layout.bit_of(static_cast<int>(state % layout.states)));
  }
  for (const auto& [block, bits] : blocks) seed(block, bits.data(), hooks);
}

std::uint64_t Search::advance(const Hooks& hooks) {
  const std::uint64_t level = ++level_;
  // Below this much work, waking another thread costs more than it saves.
  const bool in_parallel =
      budget_.threads() > 1 && (level_steps_ + queue_.size()) * scheme_.layout.lines > 1024;
  share_if_memory_is_short();
  if (in_parallel) {
    tbb::parallel_for(tbb::blocked_range(queue_.begin(), queue_.end()), [&](const auto& shards) {
      Stepper& own = steppers_[tbb::this_task_arena::current_thread_index()];
      for (Shard* shard : shards) own.step(*shard, level, hooks);
    });
  } else {
    for (Shard* shard : queue_) steppers_.front().step(*shard, level, hooks);
  }
  queue_.clear();
  level_states_ = 0;
  level_steps_ = 0;
  end_level(in_parallel);
  return level_states_;
}

// Sharing is slower and holds two levels at once, but in a large search most blocks have twins.
void Search::share_if_memory_is_short() {
  if (!scheme_.strongly_connected) return;
  std::size_t expected_blocks = level_steps_ / 2;
  if (twins_) {
    expected_blocks = 0;
    for (const Stepper& each : steppers_) expected_blocks += each.distinct_blocks();
  } else if (scheme_.share_from_level ? level_ < *scheme_.share_from_level
                                      : pool_.bytes() < 1 << 24 || pool_.bytes() < budget_.free_bytes()) {
    return;
  }
  twins_.emplace(budget_, scheme_.layout, expected_blocks);
  for (Stepper& each : steppers_) each.share_through(*twins_);
}

void Search::end_level(bool in_parallel) {
  if (in_parallel)
    tbb::parallel_for(std::size_t{0}, steppers_.size(),
                      [&](std::size_t index) { steppers_[index].publish(); });
  for (Stepper& each : steppers_) {
    if (!in_parallel) each.publish();
    each.hand_over(queue_);
    seen_states_ += each.fresh_states;
    level_states_ += std::exchange(each.fresh_states, 0);
    level_steps_ += std::exchange(each.steps, 0);
  }
}

const Word* Search::seen(Rank block) const {
  const Shard* shard = shards_.find(block / scheme_.shard_blocks);
  return shard != nullptr ? shard->seen[block % scheme_.shard_blocks] : nullptr;
}

bool Search::has_seen(Rank state) const {
  const Word* bits = seen(state / scheme_.layout.states);
  return bits != nullptr && scheme_.layout.holds(bits, static_cast<int>(state % scheme_.layout.states));
}

void Search::for_each_reached(const std::function<void(Rank)>& visit) const {
  for (const Shard* shard : queue_) {
    for (std::size_t first = 0; first < scheme_.shard_blocks; first += 64) {
      for (Word rest = shard->reached[first / 64]; rest != 0; rest &= rest - 1) {
        visit(shard->number * scheme_.shard_blocks + first + std::countr_zero(rest));
      }
    }
  }
}

std::optional<std::uint64_t> Search::first_level(Rank block) const {
  const Shard* shard = shards_.find(block / scheme_.shard_blocks);
  const std::uint32_t stored = shard != nullptr ? shard->first_levels[block % scheme_.shard_blocks] : 0;
  return stored != 0 ? std::optional<std::uint64_t>(stored - 1) : std::nullopt;
}

}  // namespace pegwise::hanoi::block
