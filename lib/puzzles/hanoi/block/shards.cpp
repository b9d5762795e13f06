#include "pegwise/puzzles/hanoi/block/shards.hpp"

#include <span>
#include <utility>

namespace pegwise::hanoi::block {

Shards::Shards(const Scheme& scheme, Budget& budget, bool keep_first_levels)
    : scheme_(scheme),
      awake_words_((scheme.shard_blocks + 63) / 64),
      link_words_(scheme.moves.faces.size() * sizeof(Shard::Link) / sizeof(Word)),
      level_words_(keep_first_levels ? (scheme.shard_blocks + 1) / 2 : 0),
      pool_(budget, (2 * awake_words_ + link_words_ + scheme.shard_blocks + level_words_) / Line::words + 1),
      by_number_(budget) {}

Shard& Shards::obtain(Rank number) {
  if (const auto found = by_number_.find(number); found != by_number_.end()) return found->second;
  Shard shard{.number = number, .node = Symmetry::root, .awake = hand_.take()};
  shard.reached = shard.awake + awake_words_;
  Word* const seen = shard.reached + awake_words_ + link_words_;
  shard.links = reinterpret_cast<Shard::Link*>(shard.reached + awake_words_);
  shard.seen = reinterpret_cast<Word**>(seen);
  if (level_words_ != 0) shard.first_levels = reinterpret_cast<std::uint32_t*>(seen + scheme_.shard_blocks);
  return by_number_.emplace(number, shard).first->second;
}

void Shards::find_neighbours(Shard& shard) const {
  Placement large_discs = placement_at(shard.number, scheme_.layout.pegs, scheme_.large_discs);
  scheme_.symmetry.read(shard.node, large_discs);
  Shard::Link* link = shard.links;
  for (const Face& face : scheme_.moves.faces) {
    if (const std::optional<Scheme::Crossing> crossing = scheme_.cross(face, large_discs)) {
      *link = {.node = Symmetry::root, .leads_in = crossing->leads_in, .leads_out = crossing->leads_out};
      const Peg here = std::exchange(large_discs[crossing->disc], crossing->target);
      link->number = scheme_.symmetry.read(link->node, large_discs);
      large_discs[crossing->disc] = here;
    }
    ++link;
  }
}

void Shards::link(Shard& shard) {
  if (!std::exchange(shard.linked, true)) find_neighbours(shard);
  for (Shard::Link& link : std::span(shard.links, scheme_.moves.faces.size())) {
    if (link.shard != nullptr || !(link.leads_in || link.leads_out)) continue;
    if (const auto found = by_number_.find(link.number); found != by_number_.end())
      link.shard = &found->second;
  }
}

}  // namespace pegwise::hanoi::block
