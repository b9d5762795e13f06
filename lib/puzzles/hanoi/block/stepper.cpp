#include "pegwise/puzzles/hanoi/block/stepper.hpp"

#include <algorithm>
#include <utility>

namespace pegwise::hanoi::block {
namespace {

void mark_awake(const Shard& shard, std::size_t middle) {
  shard.awake[middle / 64] |= Word{1} << middle % 64;
}

}  // namespace

Stepper::Stepper(const Scheme& scheme, Shards& shards, Pool& pool, Budget& budget, Word* full)
    : scheme_(scheme),
      shards_(shards),
      budget_(budget),
      hand_(pool),
      full_(full),
      empty_(scheme.layout.lines),
      fresh_(scheme.layout.lines),
      scratch_(scheme.layout.lines + 2),
      relabelled_(scheme.layout.lines),
      whole_block_{.mask = scheme.moves.full},
      arrivals_(scheme.moves.faces.size()),
      sleepers_(scheme.moves.faces.size()),
      shard_updates_(budget),
      level_updates_(budget),
      woken_(budget),
      busy_(budget) {
  for (int line = 0; line < scheme.layout.lines; ++line)
    whole_block_.line_starts.push_back(line * Line::words);
}

void Stepper::step(Shard& shard, std::uint32_t level, const Hooks& hooks) {
  if (!shard.linked) shards_.link(shard);
  awake_.clear();
  for (std::size_t first = 0; first < scheme_.shard_blocks; first += 64) {
    for (Word rest = std::exchange(shard.awake[first / 64], 0); rest != 0; rest &= rest - 1) {
      awake_.push_back(static_cast<std::uint16_t>(first + std::countr_zero(rest)));
    }
  }
  shard.queued = false;

  constexpr std::size_t lookahead = 4;
  const int words = scheme_.layout.words();
  for (std::size_t index = 0; index < awake_.size() + lookahead; ++index) {
    if (const Word* ahead = index < awake_.size() ? shard.seen[awake_[index]] : nullptr) {
      for (int word = 0; word < words; word += Line::words) __builtin_prefetch(ahead + word);
    }
    if (index >= lookahead) step_block(shard, awake_[index - lookahead], level, hooks);
  }
  apply(shard_updates_);
  if (shard.queued) busy_.push_back(&shard);

  steps += awake_.size();
  if ((unchecked_lines_ += awake_.size() * scheme_.layout.lines) > 1 << 16) {
    unchecked_lines_ = 0;
    budget_.check();
  }
}

void Stepper::seed(Shard& shard, std::size_t middle, const Word* bits, const Hooks& hooks) {
  if (!shard.linked) shards_.link(shard);
  Word* next = hand_.take();
  std::uint32_t count = 0;
  for (int word = 0; word < scheme_.layout.words(); ++word) {
    count += std::popcount(fresh_.data()[word] = next[word] = bits[word]);
  }
  const bool was_queued = shard.queued;
  meet_partners(shard, middle);
  record(shard, middle, {count, std::cmp_equal(count, scheme_.layout.states)}, next, 0, hooks);
  apply(shard_updates_);
  if (shard.queued && !was_queued) busy_.push_back(&shard);
}

inline void Stepper::step_block(Shard& shard, std::size_t middle, std::uint32_t level, const Hooks& hooks) {
  const Word* seen = shard.seen[middle];
  if (seen == full_) return;
  if (hooks.admits && !hooks.admits(shard.number * scheme_.shard_blocks + middle)) {
    if (seen != nullptr) replace(shard, middle, nullptr);
    return;
  }
  meet_partners(shard, middle);
  Word* next = hand_.take();
  const Stepped stepped =
      kernel_.step(scheme_.moves, seen != nullptr ? seen : empty_.data(), {arrivals_.data(), arrivals_end_},
                   next, fresh_.data(), scratch_.data() + Line::words);
  record(shard, middle, stepped, next, level, hooks);
}

/// Lists the partners from which states arrive, and those that fresh states may have to wake.
inline void Stepper::meet_partners(Shard& shard, std::size_t middle) {
  const Scheme::Neighbour* neighbour = scheme_.neighbours(middle);
  const Shard::Link* link = shard.links;
  Arrival* arrival = arrivals_.data();
  Partner* sleeper = sleepers_.data();
  bool any_relabelled = false;
  // Where every peg reaches every other, a block that has states grows on each level until it is full.
  const bool may_stall = !scheme_.strongly_connected;
  for (const Face& face : scheme_.moves.faces) {
    Shard::Link across{&shard, shard.node, neighbour->leads_in, neighbour->leads_out};
    if (!across.leads_in && !across.leads_out) across = *link;
    const std::size_t written = neighbour->middle;
    ++neighbour;
    ++link;
    if (across.shard == nullptr) continue;
    const bool settled = scheme_.symmetry.is_settled(across.node);
    const std::size_t partner = scheme_.read_middle(across.node, written);
    const Word* seen = across.shard->seen[partner];

    *sleeper = {across.shard, partner, &face};
    sleeper += static_cast<int>(across.leads_out) &
               (static_cast<int>(seen == nullptr) | static_cast<int>(may_stall));
    if (!settled && across.leads_in && seen != nullptr && seen != full_) {
      if (const int relabelling = scheme_.symmetry.relabelling(across.node); relabelling != 0) {
        if (!std::exchange(any_relabelled, true)) std::fill_n(relabelled_.data(), scheme_.layout.words(), 0);
        scheme_.relabeller.pull(face, relabelling, seen, relabelled_.data());
        continue;
      }
    }
    *arrival = {seen, &face};
    arrival += static_cast<int>(across.leads_in) & static_cast<int>(seen != nullptr);
  }
  if (any_relabelled) *arrival++ = {relabelled_.data(), &whole_block_};
  arrivals_end_ = arrival;
  sleepers_end_ = sleeper;
}

inline void Stepper::record(Shard& shard, std::size_t middle, Stepped stepped, Word* next,
                            std::uint32_t level, const Hooks& hooks) {
  if (stepped.fresh_states == 0 || stepped.full) hand_.give_back(next);
  if (stepped.fresh_states == 0) return;
  replace(shard, middle, stepped.full ? full_ : next);
  if (shard.first_levels != nullptr && shard.seen[middle] == nullptr) shard.first_levels[middle] = level + 1;

  Symmetry::Node node = shard.node;
  scheme_.read_middle(node, middle);
  fresh_states += std::uint64_t{stepped.fresh_states} * scheme_.symmetry.orbit_size(node);

  if (!stepped.full) mark_awake(shard, middle);
  shard.queued = true;
  for (const Partner& sleeper : std::span(sleepers_.data(), sleepers_end_)) {
    if (kernel_.touches(fresh_.data(), *sleeper.face)) wake(shard, sleeper);
  }
  if (hooks.reached) hooks.reached(shard.number * scheme_.shard_blocks + middle, fresh_.data());
}

inline void Stepper::wake(const Shard& from, const Partner& partner) {
  if (partner.shard == &from) {
    mark_awake(from, partner.middle);
  } else {
    woken_.push_back(partner);
  }
}

inline void Stepper::replace(Shard& shard, std::size_t middle, Word* bits) {
  (scheme_.is_exposed(middle) ? level_updates_ : shard_updates_).push_back({&shard.seen[middle], bits});
}

void Stepper::apply(Vector<Update>& updates) {
  for (const auto [entry, bits] : updates) {
    if (Word* old = std::exchange(*entry, bits)) hand_.give_back(old);
  }
  updates.clear();
}

void Stepper::publish() { apply(level_updates_); }

void Stepper::hand_over(Vector<Shard*>& queue) {
  queue.insert(queue.end(), busy_.begin(), busy_.end());
  busy_.clear();
  for (const Partner& partner : woken_) {
    mark_awake(*partner.shard, partner.middle);
    if (!std::exchange(partner.shard->queued, true)) queue.push_back(partner.shard);
  }
  woken_.clear();
}

}  // namespace pegwise::hanoi::block
