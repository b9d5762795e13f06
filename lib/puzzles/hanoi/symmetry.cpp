#include "pegwise/puzzles/hanoi/symmetry.hpp"

#include <algorithm>
#include <map>

namespace pegwise::hanoi {
namespace {

/// Lists the relabellings that keep the graph and fix some pegs, unless they are too many or too hard to
/// find.
class Automorphisms {
 public:
  Automorphisms(const MoveGraph& graph, unsigned fixed, std::size_t most)
      : graph_(graph), fixed_(fixed), most_(most) {
    if (!extend(0, 0)) found.clear();
  }

  std::vector<Symmetry::Relabelling> found;

 private:
  bool is_fixed(int peg) const { return (fixed_ >> peg & 1) != 0; }

  /// Whether the arcs between `peg` and each peg whose image is known stay as they are.
  bool fits(int peg, int image) const {
    if (image != peg && (is_fixed(peg) || is_fixed(image))) return false;
    for (int other = 0; other < graph_.pegs(); ++other) {
      if (other == peg || (other > peg && !is_fixed(other))) continue;
      const int other_image = other < peg ? images_[other] : other;
      if (graph_.cost(peg, other) != graph_.cost(image, other_image) ||
          graph_.cost(other, peg) != graph_.cost(other_image, image))
        return false;
    }
    return true;
  }

  /// Backtracks over the images of the pegs from `peg` on. Returns false to give up.
  bool extend(int peg, unsigned taken) {
    // Pegs with no arcs between them are permuted freely, which could take factorial time.
    if (++steps_ > 32 * most_ + 1000) return false;
    if (peg == graph_.pegs()) {
      found.push_back(images_);
      return found.size() <= most_;
    }
    for (int image = 0; image < graph_.pegs(); ++image) {
      if ((taken >> image & 1) != 0 || !fits(peg, image)) continue;
      images_[peg] = static_cast<Peg>(image);
      if (!extend(peg + 1, taken | 1U << image)) return false;
    }
    return true;
  }

  const MoveGraph& graph_;
  unsigned fixed_;
  std::size_t most_;
  std::size_t steps_ = 0;
  Symmetry::Relabelling images_{};
};

}  // namespace

Symmetry::Symmetry(const MoveGraph& graph, unsigned fixed_pegs, std::size_t most_order)
    : pegs_(graph.pegs()) {
  for (unsigned fixed = fixed_pegs; group_.empty(); fixed |= fixed + 1) {
    group_ = Automorphisms(graph, fixed, std::max<std::size_t>(most_order, 1)).found;
  }

  using Candidates = std::vector<int>;
  std::map<Candidates, Node> numbers;
  std::vector<const Candidates*> queue;
  const auto node_of = [&](Candidates candidates) {
    const auto [entry, is_new] = numbers.try_emplace(std::move(candidates), static_cast<Node>(queue.size()));
    if (is_new) queue.push_back(&entry->first);
    return entry->second;
  };
  Candidates all(group_.size());
  for (int index = 0; index < std::ssize(all); ++index) all[index] = index;
  node_of(all);
  settled_ = node_of({0});
  for (std::size_t node = 0; node < queue.size();
       ++node) {  // NOLINT(modernize-loop-convert): the queue grows
    const Candidates& candidates = *queue[node];
    nodes_.push_back({candidates.front(), static_cast<int>(group_.size() / candidates.size())});
    for (int peg = 0; peg < pegs_; ++peg) {
      const auto image = [&](int index) { return group_[index][peg]; };
      const Peg least = image(std::ranges::min(candidates, {}, image));
      Candidates kept;
      std::ranges::copy_if(candidates, std::back_inserter(kept),
                           [&](int index) { return image(index) == least; });
      transitions_.push_back(
          {kept.size() == candidates.size() ? static_cast<Node>(node) : node_of(std::move(kept)), least});
    }
  }
}

Rank Symmetry::read(Node& node, const Placement& placement) const {
  Rank rank = 0;
  for (std::size_t disc = placement.size(); disc-- > 0;) rank = rank * pegs_ + read(node, placement[disc]);
  return rank;
}

void Symmetry::for_each_canonical(int discs, const std::function<bool(unsigned pegs)>& wanted,
                                  const std::function<void(Rank, unsigned, int)>& visit) const {
  const auto extend = [&](const auto& self, int discs_left, Rank prefix, unsigned used, Node node) -> void {
    if (!wanted(used)) return;
    if (discs_left == 0) return visit(prefix, used, orbit_size(node));
    for (int peg = 0; peg < pegs_; ++peg) {
      Node next = node;
      if (read(next, peg) == peg) self(self, discs_left - 1, prefix * pegs_ + peg, used | 1U << peg, next);
    }
  };
  extend(extend, discs, 0, 0, root);
}

}  // namespace pegwise::hanoi
