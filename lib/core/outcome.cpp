#include "pegwise/core/outcome.hpp"

#include <array>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"

namespace pegwise {

std::string_view name_of(Status status) {
  constexpr std::array names{"solved", "unsolvable", "timeout", "out_of_memory", "unsupported", "crashed"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Proof proof) {
  constexpr std::array names{"none", "theorem", "search"};
  return names.at(static_cast<std::size_t>(proof));
}

Outcome Outcome::found(std::vector<Move> moves, Cost cost, Proof proof, const Statistics& statistics) {
  Outcome outcome{.status = Status::solved, .proof = proof, .length = moves.size(), .cost = cost};
  outcome.plan = [stored = std::move(moves)](const MoveSink& sink) { sink(stored); };
  outcome.statistics = statistics;
  return outcome;
}

Outcome Outcome::exhausted(const Statistics& statistics) {
  return {.status = Status::unsolvable, .proof = Proof::search, .statistics = statistics};
}

void Exploration::add_level(std::uint64_t states, Budget& budget) {
  // Three pegs have exponentially many levels, and then this list is most of the memory.
  if (levels.size() == levels.capacity()) budget.require(3.0 * sizeof(states) * levels.size());
  levels.push_back(states);
  if (last_level && levels.size() > *last_level) throw TimeLimit("the last level asked for was reached");
  if (states > 1 << 16 || levels.size() % (1 << 16) == 0) {
    budget.set_progress(fmt::format("level {} has {} states", levels.size() - 1, states));
  }
}

}  // namespace pegwise
