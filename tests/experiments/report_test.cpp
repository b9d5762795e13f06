#include <optional>

#include "experiment_fixture.hpp"

namespace pegwise::test {
namespace {

/// A record with only the fields that a report needs. No time means a timeout.
std::string record_line(const std::string& instance, const std::string& solver, std::optional<double> seconds,
                        int cost = 7) {
  return io::json_line({{"instance", instance},
                        {"solver", solver},
                        {"status", seconds ? "solved" : "timeout"},
                        {"cost", cost},
                        {"proof", "search"},
                        {"seconds", seconds.value_or(100)}}) +
         '\n';
}

TEST_F(Experiments, MeansAreOverMediansOfCommonlySolvedInstances) {
  folder.write("runs.jsonl",
               record_line("a", "one", 1) + record_line("a", "one", 2) + record_line("a", "one", 90) +
                   record_line("b", "one", 8) + record_line("c", "one", 50) + record_line("a", "two", 3) +
                   record_line("b", "two", 3) + record_line("c", "two", {}) + record_line("a", "never", {}));
  const io::Json report = shell("pegwise report . --format json").json();
  ASSERT_EQ(report["means"].size(), 2);
  EXPECT_EQ(report["means"][0]["time (s)"], 4);
  EXPECT_EQ(report["means"][0]["time spread"], 2.67);  // 2 to the power of the square root of 2
  EXPECT_EQ(report["means"][1]["time spread"], 1);
  EXPECT_EQ(report["coverage"][1]["timeout"], 1);
}

TEST_F(Experiments, TwoFoldersAreComparedSolverBySolver) {
  shell("mkdir before after");
  folder.write("before/runs.jsonl",
               record_line("a", "s", 2) + record_line("b", "s", 8) + record_line("c", "s", {}));
  folder.write("after/runs.jsonl",
               record_line("a", "s", 1) + record_line("b", "s", 1, 9) + record_line("c", "s", 1));
  const Finished finished = shell("pegwise report before after --format json");
  EXPECT_EQ(finished.exit_code, 1);
  EXPECT_EQ(finished.json()["disagreements"][0]["instance"], "b");
  EXPECT_EQ(finished.json()["changes"][0]["time ratio"], 0.25);
  EXPECT_EQ(finished.json()["changes"][0]["solved now"], 3);
  EXPECT_THAT(text_of("comparison/plots/scatter-1-2.svg"), HasSubstr("after: s against before: s"));
  expect_refusal(shell("pegwise report before after --out after"), "holds an experiment");
}

TEST_F(Experiments, InstancesThatShareOnlyANameAreNotCompared) {
  shell("for n in 2 3; do echo \"discs\n$n\" >in; pegwise bench --instances in --out run$n; done");
  const io::Json report = shell("pegwise report run2 run3 --format json").json();
  EXPECT_TRUE(report["disagreements"].empty());
  EXPECT_EQ(report["changes"][0]["both"], 0);
}

TEST_F(Experiments, NamesStayTextInEveryFormat) {
  const std::string name = R"(=</script><b>\x{_}|&)";
  folder.write("runs.jsonl", record_line(name, name, 1) + record_line(name, "other", 2, 9));
  shell("pegwise report .");
  for (const char* file : {"report.html", "plots/cactus.svg", "plots/scatter-1-2.svg", "report.md"}) {
    EXPECT_THAT(text_of(file), Not(HasSubstr("<b>"))) << file;
    EXPECT_THAT(text_of(file), HasSubstr("&lt;/script&gt;&lt;b&gt;")) << file;
  }
  EXPECT_THAT(text_of("report.md"), HasSubstr(R"(\\x{\_}\|&amp;)"));
  EXPECT_THAT(text_of("tables.tex"), HasSubstr(R"(\textgreater{}\textbackslash{}x\{\_\}\textbar{}\& &)"));
  EXPECT_THAT(text_of("runs.csv"), HasSubstr(fmt::format("\n'{0},'{0},", name)));
  EXPECT_THAT(text_of("tables/coverage.csv"), HasSubstr("\n'="));
}

TEST_F(Experiments, AReportSkipsACutLineButRefusesADamagedOrNewerOne) {
  const std::string line = record_line("a", "s", 1);
  folder.write("runs.jsonl", line + line.substr(0, 20));
  EXPECT_EQ(shell("pegwise report . --format json").json()["runs"], 1);
  folder.write("runs.jsonl", line + line.substr(0, 20) + '\n' + line);
  expect_refusal(shell("pegwise report ."), "line 2");
  folder.write("runs.jsonl", R"({"format_version": 2})");
  expect_refusal(shell("pegwise report ."), "only format 1");
  expect_refusal(shell("pegwise report nowhere"), "has no runs.jsonl");
}

}  // namespace
}  // namespace pegwise::test
