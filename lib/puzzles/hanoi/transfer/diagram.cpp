#include "pegwise/puzzles/hanoi/transfer/diagram.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include <tbb/task_arena.h>

#include "pegwise/core/puzzle.hpp"

namespace pegwise::hanoi::transfer {
namespace {

constexpr std::uint16_t unknown_spread = std::numeric_limits<std::uint16_t>::max();

using LeafWords = std::array<std::uint64_t, 8>;

LeafWords mirrored_words(const LeafWords& words) {
  LeafWords result;
  for (std::size_t word = 0; word < words.size(); ++word)
    result[word] = __builtin_bswap64(words[words.size() - 1 - word]);
  return result;
}

std::uint64_t hash_of_parts(Shape first, Shape second, std::uint64_t rest) {
  return mix_bits((std::uint64_t{first} << 32 | second) + mix_bits(rest));
}

/// Adds with saturation.
std::uint8_t raised_byte(std::uint8_t byte, std::uint8_t rise) {
  return std::min<std::uint8_t>(byte, ~rise) + rise;
}

}  // namespace

Diagram::Diagram(bool byte_leaves, Budget& budget)
    : budget_(budget),
      leaf_depth_(byte_leaves ? byte_depth : -1),
      weights_(budget),
      nodes_(budget),
      leaves_(budget),
      node_index_(budget),
      leaf_index_(budget),
      caches_(budget.threads()) {}

Diagram::Leaf Diagram::read_leaf(Shape shape) const {
  const Leaf& leaf = *leaves_[shape >> 2];
  return (shape & 1) == 0 ? leaf : std::bit_cast<Leaf>(mirrored_words(std::bit_cast<LeafWords>(leaf)));
}

Costs Diagram::store_leaf(Leaf leaf) {
  std::uint8_t least = 255;
  for (const std::uint8_t byte : leaf) least = std::min(least, byte);
  for (std::uint8_t& byte : leaf) byte -= least;
  const auto forwards = std::bit_cast<LeafWords>(leaf);
  const LeafWords backwards = mirrored_words(forwards);
  const auto order = backwards <=> forwards;
  const LeafWords& words = order < 0 ? backwards : forwards;

  std::uint64_t hash = 0;
  for (std::size_t word = 0; word < words.size(); ++word) hash += mix_bits(words[word] + mix_bits(word));
  const auto matches = [&](Id id) { return std::bit_cast<LeafWords>(*leaves_[id]) == words; };
  const Id id = leaf_index_.find_or_add(hash, matches, [&] {
    const Id added = leaves_.add();
    *leaves_[added] = std::bit_cast<Leaf>(words);
    return added;
  });
  return {id << 2 | (order == 0 ? 2 : order < 0 ? 1 : 0), least};
}

Weight Diagram::spread(int depth, Shape shape) const {
  if (depth == 0) return 0;
  if (depth == leaf_depth_) {
    std::uint8_t most = 0;
    for (const std::uint8_t byte : *leaves_[shape >> 2]) most = std::max(most, byte);
    return most;
  }
  const std::uint16_t known = nodes_[shape >> 2]->spread;
  return known == unknown_spread ? infinite : known;
}

Costs Diagram::join(int depth, Costs low, Costs high) {
  if (!low.is_finite() && !high.is_finite()) return {};
  const bool level = low.least == high.least;
  const bool flip = level ? mirrored(high.shape) < low.shape : weights_.less(high.least, low.least);
  const Costs first = flip ? Costs{mirrored(high.shape), high.least} : low;
  const Costs second = flip ? Costs{mirrored(low.shape), low.least} : high;
  const Weight rise = weights_.difference(second.least, first.least);

  if (depth == leaf_depth_) {
    Leaf leaf;
    expand(depth - 1, {low.shape, flip ? rise : 0}, leaf.data());
    expand(depth - 1, {high.shape, flip ? 0 : rise}, leaf.data() + leaf.size() / 2);
    return plus(store_leaf(leaf), first.least);
  }
  const auto matches = [&](Id id) {
    const Node& node = *nodes_[id];
    return node.low == first.shape && node.high == second.shape && node.rise == rise && node.depth == depth;
  };
  const auto create = [&] {
    std::uint64_t most = unknown_spread;
    if (rise < most) {
      most = std::min(most, std::max<std::uint64_t>(spread(depth - 1, first.shape),
                                                    std::uint64_t{rise} + spread(depth - 1, second.shape)));
    }
    const Id id = nodes_.add();
    *nodes_[id] = {first.shape,
                   second.shape,
                   rise,
                   static_cast<std::uint16_t>(depth),
                   static_cast<std::uint16_t>(most),
                   0};
    return id;
  };
  const std::uint64_t hash = hash_of_parts(first.shape, second.shape, std::uint64_t{rise} << 16 | depth);
  const bool palindrome = level && first.shape == mirrored(second.shape);
  return {node_index_.find_or_add(hash, matches, create) << 2 | (palindrome ? 2 : flip ? 1 : 0), first.least};
}

std::array<Costs, 2> Diagram::split(int depth, Costs costs) {
  if (!costs.is_finite()) return {};
  if (depth == leaf_depth_) [[unlikely]] {
    const Leaf leaf = read_leaf(costs.shape);
    return {plus(compress(depth - 1, leaf.data()), costs.least),
            plus(compress(depth - 1, leaf.data() + leaf.size() / 2), costs.least)};
  }
  const Node& node = *nodes_[costs.shape >> 2];
  const Weight raised = weights_.sum(costs.least, node.rise);
  if ((costs.shape & 1) == 0) return {Costs{node.low, costs.least}, Costs{node.high, raised}};
  return {Costs{mirrored(node.high), raised}, Costs{mirrored(node.low), costs.least}};
}

void Diagram::expand(int depth, Costs costs, std::uint8_t* bytes) {
  if (depth == 0) {
    *bytes = static_cast<std::uint8_t>(costs.least);
  } else if (depth == leaf_depth_) {
    for (const std::uint8_t byte : read_leaf(costs.shape)) *bytes++ = byte + costs.least;
  } else {
    const auto [low, high] = split(depth, costs);
    expand(depth - 1, low, bytes);
    expand(depth - 1, high, bytes + (1 << (depth - 1)));
  }
}

Costs Diagram::compress(int depth, const std::uint8_t* bytes) {
  if (depth == 0) return {no_shape, *bytes};
  if (depth != leaf_depth_)
    return join(depth, compress(depth - 1, bytes), compress(depth - 1, bytes + (1 << (depth - 1))));
  Leaf leaf;
  std::copy_n(bytes, leaf.size(), leaf.begin());
  return store_leaf(leaf);
}

/// The cache grows with the diagram.
const Diagram::Cache& Diagram::own_cache() {
  constexpr std::size_t least_answers = 1 << 8;
  constexpr std::size_t most_answers = 1 << 20;
  Cache& cache = caches_.at(tbb::this_task_arena::current_thread_index());
  if (const std::size_t answers = cache.answers.size();
      answers < most_answers && answers * caches_.size() <= size()) {
    cache.answers = Buffer<Answer>(budget_, std::max(least_answers, 4 * answers));
  }
  return cache;
}

template <class Compute>
std::uint32_t Diagram::cached(const Cache& cache, const Question& question, Compute compute) {
  const std::uint64_t rest = std::uint64_t{question.weight} << 8 | static_cast<int>(question.operation);
  const std::uint64_t hash = hash_of_parts(question.first, question.second, rest);
  // Computing may move the cache, so the slot is looked up each time.
  const auto slot = [&]() -> Answer& { return cache.answers[hash & (cache.answers.size() - 1)]; };
  if (slot().question == question) return slot().result;
  const std::uint32_t result = compute();
  slot() = {question, result};
  return result;
}

bool Diagram::plainly_covers(int depth, Costs first, Costs second) const {
  if (first.shape == second.shape || !second.is_finite()) return true;
  return depth != leaf_depth_ && first.least < first_large &&
         std::uint64_t{first.least} + spread(depth, first.shape) <= at_least(second.least);
}

Costs Diagram::minimum(int depth, Costs first, Costs second) {
  return first.is_finite() ? minimum(own_cache(), depth, first, second) : second;
}

Costs Diagram::minimum(const Cache& cache, int depth, Costs first, Costs second) {
  if (weights_.less(second.least, first.least)) std::swap(first, second);
  if (plainly_covers(depth, first, second)) return first;
  const Weight rise = weights_.difference(second.least, first.least);

  if (depth == leaf_depth_) {
    if (rise >= most_byte_spread) return first;
    const Leaf known = read_leaf(first.shape);
    Leaf merged = read_leaf(second.shape);
    for (std::size_t place = 0; place < merged.size(); ++place)
      merged[place] = std::min(known[place], raised_byte(merged[place], rise));
    return merged == known ? first : Costs{store_leaf(merged).shape, first.least};
  }
  const Shape shape = cached(cache, {Operation::minimum, first.shape, second.shape, rise}, [&] {
    const std::array known = split(depth, {first.shape, 0});
    const std::array offer = split(depth, {second.shape, rise});
    const std::array merged{minimum(cache, depth - 1, known[0], offer[0]),
                            minimum(cache, depth - 1, known[1], offer[1])};
    return merged == known ? first.shape : join(depth, merged[0], merged[1]).shape;
  });
  return {shape, first.least};
}

bool Diagram::improves(int depth, Costs known, Costs offer) {
  return known.is_finite() ? improves(own_cache(), depth, known, offer) : offer.is_finite();
}

bool Diagram::improves(const Cache& cache, int depth, Costs known, Costs offer) {
  if (weights_.less(offer.least, known.least)) return true;
  if (plainly_covers(depth, known, offer)) return false;
  const Weight rise = weights_.difference(offer.least, known.least);

  if (depth == leaf_depth_) {
    if (rise >= most_byte_spread) return false;
    const Leaf old = read_leaf(known.shape);
    const Leaf offered = read_leaf(offer.shape);
    std::uint8_t lower = 0;
    for (std::size_t place = 0; place < old.size(); ++place)
      lower |= raised_byte(offered[place], rise) < old[place];
    return lower != 0;
  }
  return cached(cache, {Operation::improves, known.shape, offer.shape, rise}, [&]() -> std::uint32_t {
           const std::array old = split(depth, {known.shape, 0});
           const std::array offered = split(depth, {offer.shape, rise});
           return improves(cache, depth - 1, old[0], offered[0]) ||
                  improves(cache, depth - 1, old[1], offered[1]);
         }) != 0;
}

Weight Diagram::least_sum(int depth, Costs first, Costs second) {
  const Weight base = weights_.sum(first.least, second.least);
  if (depth == 0 || base == infinite) return base;
  if (depth == leaf_depth_) {
    const Leaf left = read_leaf(first.shape);
    const Leaf right = read_leaf(second.shape);
    Weight least = infinite;
    for (std::size_t place = 0; place < left.size(); ++place)
      least = std::min<Weight>(least, left[place] + right[place]);
    return weights_.sum(base, least);
  }
  return weights_.sum(base, cached(own_cache(), {Operation::least_sum, first.shape, second.shape, 0}, [&] {
                        budget_.check();
                        const std::array left = split(depth, {first.shape, 0});
                        const std::array right = split(depth, {second.shape, 0});
                        const Weight low = least_sum(depth - 1, left[0], right[0]);
                        const Weight high = least_sum(depth - 1, left[1], right[1]);
                        return weights_.less(high, low) ? high : low;
                      }));
}

Costs Diagram::truncated(int depth, Costs costs, Weight limit, int grain) {
  if (costs.least > limit) return {};
  if (limit == infinite || depth <= grain || spread(depth, costs.shape) <= limit - costs.least) return costs;
  const Weight rest = limit - costs.least;
  const Shape shape = cached(own_cache(), {Operation::truncated, costs.shape, no_shape, rest}, [&] {
    const auto [low, high] = split(depth, {costs.shape, 0});
    return join(depth, truncated(depth - 1, low, rest, grain), truncated(depth - 1, high, rest, grain)).shape;
  });
  return {shape, costs.least};
}

}  // namespace pegwise::hanoi::transfer
