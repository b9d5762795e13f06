// The state table and the bucket queue against standard containers.
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include "pegwise/search/best_first/bucket_queue.hpp"
#include "pegwise/search/state_table.hpp"
#include "pegwise/support/hanoi.hpp"

namespace pegwise::test {
namespace {

template <int ClusterBits>
struct Numbers {
  using State = std::uint64_t;
  static constexpr int cluster_bits = ClusterBits;

  State start() const { return 0; }
  State goal() const { return 0; }
  std::uint64_t hash(State state) const { return mix_bits(state); }
  bool unit_costs() const { return true; }
  void successors(State /*state*/, auto /*visit*/) const {}
};

template <class P>
void check_table_against_map() {
  Random random(1);
  Budget budget;
  const P puzzle;
  StateTable<P> table(puzzle, budget);
  std::map<std::uint64_t, std::uint64_t> expected;
  for (int label_bits = 1; label_bits <= 64; ++label_bits) {
    std::vector<std::uint64_t> states{0, ~std::uint64_t{0}};
    while (states.size() < 300) states.push_back(random() % 9000);
    const std::uint64_t largest = ~std::uint64_t{0} >> (64 - label_bits);
    table.reserve(table.slots() + states.size(), largest);
    table.update_each(states, [&](std::size_t index, std::uint64_t label) {
      EXPECT_EQ(label, expected[states[index]]);
      return expected[states[index]] = (random() & largest) | 1;
    });
  }
  std::map<std::uint64_t, std::uint64_t> found;
  for (std::uint64_t state = ~std::uint64_t{0}; state != 10'000; ++state) {
    if (table.find(state) != 0) found[state] = table.find(state);
  }
  EXPECT_EQ(found, expected);
  table.drain([&](std::uint64_t state) { EXPECT_EQ(found.erase(state), 1U); });
  EXPECT_TRUE(found.empty());
}

TEST(StateTable, KeepsLabelsAsItGrowsAndWidens) { check_table_against_map<Numbers<0>>(); }
TEST(StateTable, KeepsTheLabelsOfAClusterApart) { check_table_against_map<Numbers<4>>(); }

TEST(StateTable, GrowsPageByPage) {
  Budget budget({.bytes = 1 << 30});
  const Numbers<4> puzzle;
  StateTable<Numbers<4>> table(puzzle, budget);
  constexpr std::uint64_t count = 1'000'000;
  for (std::uint64_t index = 0; index < count; ++index) table.insert(index << 4, index % 999 + 1);
  const std::size_t held = (1 << 30) - budget.free_bytes();
  EXPECT_LT(budget.peak_bytes(), held + held / 3);
  for (std::uint64_t index = 0; index < count; index += 7) ASSERT_EQ(table.find(index << 4), index % 999 + 1);
}

TEST(BucketQueue, GivesLowestPriorityThenHighestCostThenNewest) {
  Random random(2);
  Budget budget;
  for (const int keys : {2, 30, 1'000'000'000}) {
    BucketQueue<int> queue(budget);
    std::set<std::tuple<Cost, Cost, int>> expected;
    for (int state = 0; state < 20'000; ++state) {
      const Cost priority = random_between(random, 0, keys);
      const Cost cost = random_between(random, 0, keys);
      queue.push(state, priority, cost);
      expected.emplace(priority, -cost, -state);
      if (random_between(random, 0, 9) != 0) continue;
      Nodes<int> nodes(budget);
      const Cost bound = random_between(random, 0, keys);
      queue.pop(nodes, 6, bound);
      for (std::size_t index = 0; index < nodes.size(); ++index) {
        const auto [best, least_cost, newest] = expected.extract(expected.begin()).value();
        ASSERT_LE(best, bound);
        ASSERT_EQ(std::pair(nodes.states[index], nodes.costs[index]), std::pair(-newest, -least_cost));
      }
      ASSERT_EQ(queue.size(), expected.size());
      ASSERT_TRUE(nodes.size() == 6 || queue.best_priority() > bound);
    }
  }
}

}  // namespace
}  // namespace pegwise::test
