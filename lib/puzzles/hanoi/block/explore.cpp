#include "pegwise/puzzles/hanoi/block/explore.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/puzzles/hanoi/block/search.hpp"
#include "pegwise/puzzles/hanoi/notation.hpp"
#include "pegwise/puzzles/hanoi/packing.hpp"

namespace pegwise::hanoi::block {
namespace {

/// The states of least rank in the latest level that had any.
class Examples {
 public:
  Examples(const Search& search, std::size_t most) : search_(search), most_(most) {}

  void offer(Rank block, const Word* fresh) {
    const Scheme& scheme = search_.scheme();
    const std::scoped_lock lock(mutex_);
    if (std::exchange(level_, search_.level()) != search_.level()) states_.clear();
    if (most_ == 0 || (states_.size() == most_ && *states_.rbegin() < block * scheme.layout.states)) return;
    scheme.layout.for_each_state(fresh, [&](int state) {
      states_.insert(block * scheme.layout.states + state);
      if (states_.size() > most_) states_.erase(std::prev(states_.end()));
    });
  }

  std::vector<std::string> words() const {
    std::vector<std::string> all;
    all.reserve(states_.size());
    for (const Rank state : states_)
      all.push_back(word_of(placement_at(state, search_.scheme().layout.pegs, search_.scheme().discs)));
    return all;
  }

 private:
  const Search& search_;
  std::size_t most_;
  std::mutex mutex_;
  std::uint64_t level_ = 0;
  std::set<Rank> states_;
};

void search_all(const Scheme& scheme, const Placement& start, Exploration& exploration, Budget& budget) {
  Search search(scheme, budget);
  Examples examples(search, exploration.most_examples);
  const Hooks plain;
  const Hooks collecting{.reached = [&](Rank block, const Word* fresh) { examples.offer(block, fresh); }};
  const std::uint64_t states = power(scheme.layout.pegs, scheme.discs);
  // Where all states are reachable, a level can be the last only if it can hold all that are left.
  const auto may_be_last = [&] {
    return !scheme.strongly_connected ||
           (states - search.seen_states()) / scheme.moves.faces.size() <= search.level_states();
  };

  search.seed(std::array{rank_of(start, scheme.layout.pegs)}, collecting);
  do {
    exploration.add_level(search.level_states(), budget);
  } while (search.advance(may_be_last() ? collecting : plain) != 0);
  if (scheme.strongly_connected && search.seen_states() != states) {
    throw std::logic_error(fmt::format("the levels sum to {} states, not {}", search.seen_states(), states));
  }
  exploration.farthest = examples.words();
}

struct Trial {
  double live_share;  // of all blocks, on the busiest level
  double levels;
};

Trial try_smaller(const Scheme& scheme, const Placement& start, int discs) {
  Budget budget({.threads = 1});
  const Scheme smaller(scheme.graph, discs, every_peg, {.small_discs = std::min(discs, scheme.layout.discs)});
  Search search(smaller, budget);
  std::uint64_t most_steps = 1;
  for (search.seed(std::array{rank_of({start.begin(), start.begin() + discs}, scheme.layout.pegs)});
       search.advance() != 0;) {
    most_steps = std::max(most_steps, search.level_steps());
  }
  return {static_cast<double>(most_steps) / std::pow(scheme.layout.pegs, discs - smaller.layout.discs),
          static_cast<double>(search.level())};
}

/// Extrapolates from two complete searches of the smaller discs alone, which take a moment.
double estimate_bytes(const Scheme& scheme, const Placement& start) {
  const int pegs = scheme.layout.pegs;
  int discs = 2;
  while (discs < scheme.discs && power(pegs, discs + 1) <= Rank{1} << (pegs == 3 ? 20 : 26)) ++discs;
  const Trial larger = try_smaller(scheme, start, std::min(discs, scheme.discs));
  const Trial smaller = try_smaller(scheme, start, std::min(discs - 2, scheme.discs));
  const double pairs_of_discs = (scheme.discs - discs) / 2.0;
  const double live_share =
      larger.live_share * std::pow(std::min(larger.live_share / smaller.live_share, 1.0), pairs_of_discs);
  const double levels =
      larger.levels * std::pow(larger.levels / smaller.levels, pegs == 3 ? pairs_of_discs : 0);
  const double blocks = std::pow(pegs, scheme.discs - scheme.layout.discs) /
                        static_cast<double>(scheme.symmetry.group().size());
  const double copies = pegs <= 4 ? 1.2 : 2;  // blocks that other shards read are held twice
  return blocks * (live_share * copies * scheme.layout.lines * sizeof(Line) + sizeof(Word*)) +
         3 * sizeof(std::uint64_t) * levels;
}

}  // namespace

void explore(const MoveGraph& graph, const Placement& start, Exploration& exploration, Budget& budget,
             const Tuning& tuning) {
  const auto discs = static_cast<int>(start.size());
  if (!count_states(graph.pegs(), discs) && graph.is_strongly_connected() && !exploration.last_level) {
    throw MemoryLimit(fmt::format(
        "a complete search of {}^{} states cannot fit in memory: at a bit each, they take over an EiB",
        graph.pegs(), discs));
  }
  require_ranks(graph.pegs(), discs);
  const unsigned fixed_pegs = exploration.use_symmetry ? occupied_pegs(start) : every_peg;
  const Scheme scheme(graph, discs, fixed_pegs, tuning);
  const auto free = static_cast<double>(budget.free_bytes());
  const double bytes_if_dense =
      std::pow(graph.pegs(), scheme.discs - scheme.layout.discs) * scheme.layout.lines * sizeof(Line);
  std::optional<double> estimate;
  if (scheme.strongly_connected && !exploration.last_level &&
      bytes_if_dense / scheme.symmetry.group().size() > 2 * free) {
    estimate = estimate_bytes(scheme, start);
  }

  // The estimate is rough and equal blocks may share memory, so only a search that is far too large is cut
  // short. It still gives its first levels.
  const bool hopeless = estimate > 4 * free;
  Budget part(budget, {.seconds = hopeless ? std::optional(1.0) : std::nullopt});
  try {
    return search_all(scheme, start, exploration, part);
  } catch (const TimeLimit&) {
    if (!hopeless) throw;
  } catch (const MemoryLimit&) {
    if (!scheme.strongly_connected) throw;
    if (!estimate) estimate = estimate_bytes(scheme, start);
  }
  throw MemoryLimit(fmt::format("a complete search needs an estimated {} of memory, and the limit is {}",
                                format_bytes(std::max(*estimate, 1.1 * free)), format_bytes(free)));
}

}  // namespace pegwise::hanoi::block
