// The heuristic searches on the 12-disc instances of Siag, Shperberg, Felner and Sturtevant (IJCAI 2023).
#include <map>
#include <string>

#include <gtest/gtest.h>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/support/published.hpp"
#include "pegwise/verify/plan_check.hpp"

namespace pegwise::test {
namespace {

class PublishedHeuristicSearch : public Published {
 protected:
  /// Checks the plan and its length, and returns the expansions.
  static std::uint64_t solve_row(const std::string& solver, const std::string& heuristic, const Row& row) {
    const auto instance =
        catalogue().parse({{"pegs", row.at("pegs")}, {"from", row.at("from")}, {"to", row.at("to")}});
    Budget budget;
    const Outcome outcome = solve(catalogue().solver(solver), *instance, {.heuristic = heuristic}, budget);
    EXPECT_EQ(outcome.length.str(), row.at("optimal")) << solver << ' ' << row.at("name");
    EXPECT_EQ(outcome.proof, Proof::search);
    EXPECT_EQ(find_fault(*instance, outcome, budget), std::nullopt);
    return outcome.statistics.expansions;
  }
};

TEST_F(PublishedHeuristicSearch, DefaultTablesGiveTheOptimalLengths) {
  const std::vector<Row> rows = table("hanoi4_12_discs.tsv");
  for (const char* solver : {"astar", "parallel-astar", "bgl-astar", "bae", "nbs", "bidirectional-bfs"}) {
    for (std::size_t index = 0; index < rows.size(); index += 10) solve_row(solver, "", rows[index]);
  }
}

TEST_F(PublishedHeuristicSearch, MeanExpansionsAreNearThePublishedOnes) {
  const std::map<std::string, std::string> solvers{{"A*", "astar"}, {"NBS", "nbs"}, {"BAE*", "bae"}};
  const std::vector<Row> rows = table("hanoi4_12_discs.tsv");
  std::size_t checked = 0;
  for (const Row& effort : table("hanoi4_published_search_effort.tsv")) {
    if (effort.at("source") != "siag2023" || effort.at("pdb") != "10+2" ||
        !solvers.contains(effort.at("algorithm")))
      continue;
    double total = 0;
    for (const Row& row : rows)
      total += static_cast<double>(solve_row(solvers.at(effort.at("algorithm")), "pdb:10+2", row));
    EXPECT_NEAR(total / static_cast<double>(rows.size()) / std::stod(effort.at("nodes")), 1, 0.05)
        << effort.at("algorithm");
    ++checked;
  }
  EXPECT_EQ(checked, solvers.size());
}

}  // namespace
}  // namespace pegwise::test
