#include "pegwise/puzzles/hanoi/block/shards.hpp"

namespace pegwise::hanoi::block {

Shards::Shards(const Scheme& scheme, Budget& budget, bool keep_first_levels)
    : scheme_(scheme),
      awake_words_((scheme.shard_blocks + 63) / 64),
      link_words_(scheme.moves.faces.size() * sizeof(Shard::Link) / sizeof(Word)),
      level_words_(keep_first_levels ? (scheme.shard_blocks + 1) / 2 : 0),
      pool_(budget, (2 * awake_words_ + link_words_ + scheme.shard_blocks + level_words_) / Line::words + 1),
      by_number_(budget) {}

Shard& Shards::obtain(Rank number, Symmetry::Node& node) {
  const auto large_discs = [&](Rank rank) {
    return placement_at(rank, scheme_.layout.pegs, scheme_.large_discs);
  };
  node = Symmetry::root;
  const Rank canonical = scheme_.symmetry.read(node, large_discs(number));
  const std::scoped_lock lock(mutex_);
  if (const auto found = by_number_.find(canonical); found != by_number_.end()) return found->second;

  Shard shard{.number = canonical, .node = Symmetry::root, .awake = hand_.take()};
  scheme_.symmetry.read(shard.node, large_discs(canonical));
  shard.reached = shard.awake + awake_words_;
  Word* const seen = shard.reached + awake_words_ + link_words_;
  shard.links = reinterpret_cast<Shard::Link*>(shard.reached + awake_words_);
  shard.seen = reinterpret_cast<Word**>(seen);
  if (level_words_ != 0) shard.first_levels = reinterpret_cast<std::uint32_t*>(seen + scheme_.shard_blocks);
  return by_number_.emplace(canonical, shard).first->second;
}

void Shards::link(Shard& shard) {
  const Placement large_discs = placement_at(shard.number, scheme_.layout.pegs, scheme_.large_discs);
  Shard::Link* link = shard.links;
  for (const Face& face : scheme_.moves.faces) {
    if (const std::optional<Scheme::Crossing> crossing = scheme_.cross(face, large_discs)) {
      link->shard = &obtain(crossing->partner, link->node);
      link->leads_in = crossing->leads_in;
      link->leads_out = crossing->leads_out;
    }
    ++link;
  }
  shard.linked = true;
}

}  // namespace pegwise::hanoi::block
