#include "pegwise/puzzles/hanoi/configuration.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"

namespace pegwise::hanoi {

Configuration::Configuration(int pegs, const Placement& placement) : stacks_(pegs) {
  for (auto disc = static_cast<Disc>(placement.size()); disc > 0; --disc) {
    stacks_.at(placement[disc - 1]).push_back(disc);
  }
}

Configuration Configuration::tower(int pegs, int discs, Peg peg) {
  return Configuration(pegs, Placement(discs, peg));
}

std::optional<Disc> Configuration::top(Peg peg) const {
  if (peg >= stacks_.size()) throw InputError(fmt::format("there is no peg {}", letter_of(peg)));
  return stacks_[peg].empty() ? std::nullopt : std::optional(stacks_[peg].back());
}

Configuration Configuration::push(Peg peg, Disc disc) const {
  if (disc == 0) throw InputError("discs are numbered from 1");
  if (std::ranges::any_of(stacks_,
                          [&](const Stack& stack) { return std::ranges::count(stack, disc) != 0; })) {
    throw InputError(fmt::format("disc {} is already on a peg", disc));
  }
  if (const std::optional<Disc> below = top(peg); below && *below < disc) {
    throw InputError(fmt::format("disc {} cannot sit on the smaller disc {}", disc, *below));
  }
  Configuration next = *this;
  next.stacks_[peg].push_back(disc);
  return next;
}

Configuration Configuration::pop(Peg peg) const {
  if (!top(peg)) throw InputError(fmt::format("peg {} is empty", letter_of(peg)));
  Configuration next = *this;
  next.stacks_[peg].pop_back();
  return next;
}

Configuration Configuration::move(Peg from, Peg to) const {
  if (from == to) throw InputError("a disc must move to another peg");
  const Configuration lifted = pop(from);
  return lifted.push(to, *top(from));
}

Placement Configuration::placement() const {
  std::size_t discs = 0;
  for (const Stack& stack : stacks_) discs += stack.size();
  Placement pegs(discs);
  for (std::size_t peg = 0; peg < stacks_.size(); ++peg) {
    for (const Disc disc : stacks_[peg]) {
      if (disc > discs) throw InputError(fmt::format("a disc smaller than disc {} is missing", disc));
      pegs[disc - 1] = static_cast<Peg>(peg);
    }
  }
  return pegs;
}

}  // namespace pegwise::hanoi
