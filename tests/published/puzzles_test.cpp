// The quicker rows of the published tables for tiles and pancakes.
#include <map>
#include <string>
#include <vector>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/support/published.hpp"
#include "pegwise/verify/plan_check.hpp"

namespace pegwise::test {
namespace {

void expect_puzzle_levels(const std::string& puzzle,
                          const std::map<std::string, std::vector<std::uint64_t>>& sizes) {
  EXPECT_GE(sizes.size(), 5);
  for (const auto& [size, levels] : sizes) {
    Budget budget;
    Exploration exploration;
    explore(catalogue().solver("auto"), *catalogue().parse({{"puzzle", puzzle}, {"size", size}}), exploration,
            budget);
    EXPECT_EQ(exploration.levels, levels) << size;
  }
}

TEST_F(Published, TileLevels) {
  std::map<std::string, std::vector<std::uint64_t>> sizes;
  for (const Row& row : table("sliding_level_sizes.tsv")) {
    if (std::stoi(row.at("width")) * std::stoi(row.at("height")) > 10) continue;
    sizes[row.at("width") + "x" + row.at("height")].push_back(std::stoull(row.at("states")));
  }
  expect_puzzle_levels("tiles", sizes);
}

TEST_F(Published, PancakeLevels) {
  std::map<std::string, std::vector<std::uint64_t>> sizes;
  for (const Row& row : table("pancake_level_sizes.tsv")) {
    if (std::stoi(row.at("n")) <= 9) sizes[row.at("n")].push_back(std::stoull(row.at("states")));
  }
  expect_puzzle_levels("pancake", sizes);
}

TEST_F(Published, KorfsFifteenPuzzles) {
  int counted = 0;
  for (const Row& row : table("korf100.tsv")) {
    SCOPED_TRACE(row.at("id"));
    std::string board;
    for (int cell = 0; cell < 16; ++cell) board += row.at("t" + std::to_string(cell)) + ' ';
    const auto instance = catalogue().parse({{"puzzle", "tiles"}, {"from", board}});
    Budget budget;
    if (std::stoi(row.at("id")) % 4 == 0) {
      const Outcome outcome = solve(catalogue().solver("auto"), *instance, {}, budget);
      EXPECT_EQ(outcome.length.str(), row.at("optimal"));
      EXPECT_EQ(find_fault(*instance, outcome, budget), std::nullopt);
    }
    if (const std::uint64_t nodes = std::stoull(row.at("ida_nodes")); nodes < 5'000'000) {
      const Outcome outcome =
          solve(catalogue().solver("idastar"), *instance, {.heuristic = "manhattan"}, budget);
      EXPECT_EQ(outcome.statistics.generated + 1, nodes);
      ++counted;
    }
  }
  EXPECT_GE(counted, 10);
}

}  // namespace
}  // namespace pegwise::test
