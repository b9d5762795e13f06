#include "pegwise/puzzles/hanoi/symmetry.hpp"

#include <algorithm>
#include <map>

namespace pegwise::hanoi {
namespace {

/// Backtracks over the images of the pegs from `peg` on. It stops once it has more than `most`.
void extend_automorphism(const MoveGraph& graph, unsigned fixed, int peg, unsigned taken,
                         Symmetry::Relabelling& images, std::size_t most,
                         std::vector<Symmetry::Relabelling>& found) {
  if (peg == graph.pegs()) found.push_back(images);
  for (int image = 0; peg < graph.pegs() && image < graph.pegs() && found.size() <= most; ++image) {
    bool fits = (taken >> image & 1) == 0 && (image == peg || ((fixed >> peg | fixed >> image) & 1) == 0);
    for (int other = 0; fits && other < graph.pegs(); ++other) {
      if (other > peg && (fixed >> other & 1) == 0) continue;
      const int other_image = other < peg ? images[other] : other;
      fits = other == peg || (graph.cost(peg, other) == graph.cost(image, other_image) &&
                              graph.cost(other, peg) == graph.cost(other_image, image));
    }
    if (!fits) continue;
    images[peg] = static_cast<Peg>(image);
    extend_automorphism(graph, fixed, peg + 1, taken | 1U << image, images, most, found);
  }
}

/// Tells pegs apart by their arcs, so that the backtracking meets few dead ends.
unsigned pegs_unlike_all_others(const MoveGraph& graph) {
  std::vector<std::vector<Cost>> profiles(graph.pegs());
  for (const MoveGraph::Arc& arc : graph.arcs()) {
    profiles[arc.from].push_back(arc.cost);
    profiles[arc.to].push_back(-arc.cost);
  }
  for (std::vector<Cost>& profile : profiles) std::ranges::sort(profile);
  unsigned unlike = 0;
  for (int peg = 0; peg < graph.pegs(); ++peg)
    unlike |= (std::ranges::count(profiles, profiles[peg]) == 1 ? 1U : 0U) << peg;
  return unlike;
}

}  // namespace

Symmetry::Symmetry(const MoveGraph& graph, unsigned fixed_pegs, std::size_t most_order)
    : pegs_(graph.pegs()) {
  for (unsigned fixed = fixed_pegs | pegs_unlike_all_others(graph); group_.empty(); fixed |= fixed + 1) {
    Relabelling images{};
    extend_automorphism(graph, fixed, 0, 0, images, most_order, group_);
    if (group_.size() > std::max<std::size_t>(most_order, 1)) group_.clear();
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
