// What iterative deepening asks of a puzzle and its heuristic together.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "pegwise/core/heuristic.hpp"

namespace pegwise {

/// What became of the children of one node.
struct Brood {
  std::size_t kept = 0;
  std::size_t generated = 0;
  Cost least_pruned = unreachable;  ///< The next bound worth trying: never above the f of a pruned child.
};

/// The paths from the start, as a tree. A node carries whatever makes its children cheap to make and to
/// estimate. `expand` takes a node and its ancestors from the root, and writes the children with f <=
/// `bound`, last move first; it may scribble on `most_children(node)` places. `lanes` is how many subtrees a
/// thread should search at once: more than one pays only if `expand` has no branch that depends on the data.
template <class T>
concept DepthFirstTree =
    std::is_trivially_copyable_v<typename T::Node> &&
    requires(const T& tree, const T::Node& node, std::span<const typename T::Node> ancestors, Cost bound,
             T::Node* children) {
      { T::lanes } -> std::convertible_to<std::size_t>;
      { tree.depth(node) } -> std::same_as<std::size_t>;
      { tree.root() } -> std::same_as<typename T::Node>;
      { tree.root_estimate() } -> std::same_as<Cost>;
      { tree.is_goal(node) } -> std::same_as<bool>;
      { tree.last_move(node) } -> std::same_as<Move>;
      { tree.path_cost(node) } -> std::same_as<Cost>;
      { tree.most_children(node) } -> std::same_as<std::size_t>;
      { tree.expand(node, ancestors, bound, children) } -> std::same_as<Brood>;
    };

/// The tree of any puzzle. No path meets a state twice, so a finite puzzle has a finite tree.
template <Puzzle P, Heuristic<typename P::State> H>
class PlainTree {
 public:
  struct Node {
    P::State state;
    Cost cost;
    std::uint32_t depth;
    Move move;
  };
  static constexpr std::size_t lanes = 1;

  PlainTree(const P& puzzle, const H& heuristic) : puzzle_(puzzle), heuristic_(heuristic) {}

  Node root() const { return {puzzle_.start(), 0, 0, Move{}}; }
  Cost root_estimate() const { return estimate(puzzle_.start()); }
  std::size_t depth(const Node& node) const { return node.depth; }
  bool is_goal(const Node& node) const { return node.state == puzzle_.goal(); }
  Move last_move(const Node& node) const { return node.move; }
  Cost path_cost(const Node& node) const { return node.cost; }

  std::size_t most_children(const Node& node) const {
    std::size_t count = 0;
    puzzle_.successors(node.state, [&](const P::State&, Move, Cost) { ++count; });
    return count;
  }

  Brood expand(const Node& node, std::span<const Node> ancestors, Cost bound, Node* children) const {
    Brood brood;
    puzzle_.successors(node.state, [&](const P::State& next, Move move, Cost cost) {
      const auto is_next = [&](const Node& met) { return met.state == next; };
      if (is_next(node) || std::any_of(ancestors.rbegin(), ancestors.rend(), is_next)) return;
      ++brood.generated;
      if (const Cost total = node.cost + cost + estimate(next); total <= bound) {
        children[brood.kept++] = {next, node.cost + cost, node.depth + 1, move};
      } else {
        brood.least_pruned = std::min(brood.least_pruned, total);
      }
    });
    std::reverse(children, children + brood.kept);
    return brood;
  }

 private:
  /// A heuristic without a guarantee may delay a state, but not rule it out.
  Cost estimate(const P::State& state) const {
    const Cost claimed = heuristic_(state);
    return heuristic_.guarantee() == Guarantee::none ? std::min(claimed, unreachable / 2) : claimed;
  }

  const P& puzzle_;
  const H& heuristic_;
};

/// Returns `use(tree)`. A puzzle offers a faster tree than the plain one through a member of the same shape.
template <Puzzle P, class H, class Use>
auto with_tree(const P& puzzle, const H& heuristic, Use use) {
  if constexpr (requires { puzzle.with_tree(heuristic, use); }) {
    return puzzle.with_tree(heuristic, use);
  } else {
    return use(PlainTree<P, H>(puzzle, heuristic));
  }
}

}  // namespace pegwise
