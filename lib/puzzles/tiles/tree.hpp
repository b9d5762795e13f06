#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "pegwise/puzzles/tiles/heuristic.hpp"
#include "pegwise/search/deepening/tree.hpp"

namespace pegwise::tiles {

/// The DepthFirstTree of a board: the blank never goes straight back, and estimates follow from the parent's.
/// `Views` is 2 with pattern tables, and else 0.
template <class Word, int Views>
class Tree {
  /// A view's indices and estimate.
  struct Patterns {
    std::array<Word, 2> indices;
    std::array<std::int32_t, 2> estimates;
  };
  struct NoPatterns {};

 public:
  struct Node {
    Word board;
    std::uint32_t depth;
    std::uint16_t total;    // g + h
    std::uint16_t arrival;  // ways * the blank's cell + the way that it came
    [[no_unique_address]] std::conditional_t<Views == 0, NoPatterns, Patterns> patterns;
  };
  static constexpr std::size_t lanes = 4;

  Tree(const Frame& frame, const Board& start, const Board& goal, const BoardHeuristic<Word>& heuristic)
      : heuristic_(heuristic), goal_(Fields::pack(goal)), choices_(ways * frame.cells() + 1) {
    root_.board = Fields::pack(start);
    root_.total = static_cast<std::uint16_t>(heuristic(root_.board));
    root_.arrival = static_cast<std::uint16_t>(choices_.size() - 1);
    if constexpr (Views > 0) {
      for (int view = 0; view < Views; ++view) {
        root_.patterns.indices[view] = heuristic.view(view).indices(root_.board);
        root_.patterns.estimates[view] = heuristic.view(view).estimate(root_.board);
      }
    }
    for (int arrival = 0; arrival < root_.arrival; ++arrival) {
      choices_[arrival] = make_choices(frame, arrival / ways, opposite(arrival % ways));
    }
    choices_.back() = make_choices(frame, Fields::blank_in(root_.board), -1);
  }

  Node root() const { return root_; }
  Cost root_estimate() const { return root_.total; }
  bool is_goal(const Node& node) const { return node.board == goal_; }
  Move last_move(const Node& node) const { return static_cast<Move>(node.arrival % ways); }
  Cost path_cost(const Node& node) const { return node.depth; }
  std::size_t most_children(const Node& /*node*/) const { return ways; }

  [[gnu::always_inline]] Brood expand(std::span<const Node> path, Cost bound, Node* children) const {
    const Node node = path.back();
    const Choices& choices = choices_[node.arrival];
    const auto slack = static_cast<int>(std::min<Cost>(bound - node.total, blocked - 1));
    Node* end = children;
#pragma GCC unroll 3
    for (int slot = 0; slot < ways - 1; ++slot) end += make_child(node, choices.slides[slot], *end) <= slack;
    if (choices.count == ways) [[unlikely]]
      end += make_child(node, choices.slides.back(), *end) <= slack;
    return {static_cast<std::size_t>(end - children), choices.count, bound + heuristic_.total_step()};
  }

 private:
  using Fields = Packing<Word>;

  /// The growth of a slide that only fills its slot.
  static constexpr int blocked = 0xFF;

  struct Slide {
    Word change;  // of the board, for each unit of the tile
    std::uint16_t cell;
    std::uint16_t arrival;
    std::array<std::int16_t, 2> digit_changes;
    std::array<std::uint8_t, Fields::cells> growth;  // of g + h by tile, apart from what tables add
  };

  /// The moves of a blank, last first.
  struct Choices {
    std::array<Slide, ways> slides;
    std::size_t count;
  };

  Choices make_choices(const Frame& frame, int blank, int way_back) const {
    Choices choices{};
    for (int way = ways; way-- > 0;) {
      const int cell = frame.neighbour(blank, way);
      if (cell < 0 || way == way_back) continue;
      Slide& slide = choices.slides[choices.count++];
      slide.change = Fields::slide(cell, blank);
      slide.cell = static_cast<std::uint16_t>(cell);
      slide.arrival = static_cast<std::uint16_t>(ways * cell + way);
      for (int view = 0; view < Views; ++view) {
        slide.digit_changes[view] = heuristic_.view(view).digits[blank] - heuristic_.view(view).digits[cell];
      }
      for (int tile = 1; tile < frame.cells() && Views == 0; ++tile) {
        slide.growth[tile] = 1 + heuristic_.distance(blank, tile) - heuristic_.distance(cell, tile);
      }
    }
    for (std::size_t slot = choices.count; slot < ways; ++slot) {
      choices.slides[slot].cell = static_cast<std::uint16_t>(blank);
      choices.slides[slot].growth[0] = blocked;
    }
    return choices;
  }

  /// Returns how much g + h grows.
  [[gnu::always_inline]] int make_child(const Node& node, const Slide& slide, Node& child) const {
    const int tile = Fields::tile_at(node.board, slide.cell);
    int growth = slide.growth[tile];
    if constexpr (Views > 0) {
      int estimate = 0;
#pragma GCC unroll 2
      for (int view = 0; view < Views; ++view) {
        const auto& [weight, lookup] = heuristic_.view(view).tiles[tile];
        const Word before = node.patterns.indices[view];
        const Word after = before + weight * static_cast<Word>(slide.digit_changes[view]);
        const int sum = node.patterns.estimates[view] + lookup.entry(after) - lookup.entry(before);
        child.patterns.indices[view] = after;
        child.patterns.estimates[view] = sum;
        estimate = std::max(estimate, sum);
      }
      growth += node.depth + 1 + estimate - node.total;
    }
    child.board = node.board + slide.change * tile;
    child.depth = node.depth + 1;
    child.total = static_cast<std::uint16_t>(node.total + growth);
    child.arrival = slide.arrival;
    return growth;
  }

  const BoardHeuristic<Word>& heuristic_;
  Node root_{};
  Word goal_;
  std::vector<Choices> choices_;
};

/// Returns `use(tree)` for the tree that suits the heuristic.
template <class Word, class Use>
auto with_board_tree(const Frame& frame, const Board& start, const Board& goal,
                     const BoardHeuristic<Word>& heuristic, Use use) {
  if (heuristic.has_patterns()) return use(Tree<Word, 2>(frame, start, goal, heuristic));
  return use(Tree<Word, 0>(frame, start, goal, heuristic));
}

}  // namespace pegwise::tiles
