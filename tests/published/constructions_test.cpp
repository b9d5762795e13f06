// The constructions and the transfer method against published tower distances.
#include <gtest/gtest.h>

#include "pegwise/core/catalogue.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"
#include "pegwise/support/published.hpp"

namespace pegwise::test {
namespace {

class PublishedTowers : public Published {
 protected:
  static Outcome solve_row(const char* solver, const Row& row) {
    const std::map<std::string, std::string> graphs{{"path3", "path"},
                                                    {"path4", "path"},
                                                    {"star4", "star"},
                                                    {"dicycle3", "one-way-cycle"},
                                                    {"dicycle4", "one-way-cycle"},
                                                    {"dicycle3plus", "A-B,B>C,C>A"},
                                                    {"complete3minus", "A>B,A-C,B-C"}};
    const std::string graph = graphs.contains(row.at("graph")) ? graphs.at(row.at("graph")) : "complete";
    const auto number = [&](const char* column) { return std::stoi(row.at(column)); };
    Budget budget;
    return solve(catalogue().solver(solver),
                 hanoi::Instance::towers(hanoi::MoveGraph::parse(graph, number("pegs")), number("discs"),
                                         number("from"), number("to")),
                 {.plan = false}, budget);
  }
};

TEST_F(PublishedTowers, RecursiveGivesEveryThreePegRow) {
  int checked = 0;
  for (const Row& row : table("hanoi_tower_distances.tsv")) {
    if (row.at("pegs") != "3") continue;
    EXPECT_EQ(solve_row("recursive", row).length.str(), row.at("moves")) << testing::PrintToString(row);
    ++checked;
  }
  EXPECT_GT(checked, 200);
}

TEST_F(PublishedTowers, FrameStewartAndIterativeGiveEveryCompleteGraphRow) {
  std::vector<Row> rows = table("hanoi_frame_stewart_table.tsv");
  for (Row& row : rows) row.insert({{"graph", "complete"}, {"from", "0"}, {"to", "1"}});
  for (const Row& row : table("hanoi_tower_distances.tsv")) {
    if (row.at("graph") == "complete" + row.at("pegs")) rows.push_back(row);
  }
  for (const Row& row : rows) {
    if (std::stoi(row.at("pegs")) > hanoi::most_pegs) continue;
    for (const char* solver : {"frame-stewart", "iterative"})
      EXPECT_EQ(solve_row(solver, row).length.str(), row.at("moves")) << testing::PrintToString(row);
  }
}

TEST_F(PublishedTowers, TransferGivesTheRowsThatTakeLittleTime) {
  const std::map<std::string, int> most_discs{
      {"path4", 16}, {"star4", 16}, {"complete4", 14}, {"complete5", 9}, {"complete6", 7}};
  int checked = 0;
  for (const Row& row : table("hanoi_tower_distances.tsv")) {
    const auto most = most_discs.find(row.at("graph"));
    if (most != most_discs.end() && std::stoi(row.at("discs")) > most->second) continue;
    EXPECT_EQ(solve_row("transfer", row).length.str(), row.at("moves")) << testing::PrintToString(row);
    ++checked;
  }
  EXPECT_GT(checked, 300);
}

}  // namespace
}  // namespace pegwise::test
