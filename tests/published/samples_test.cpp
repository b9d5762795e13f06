// Other programs' plans and problems. The expected results are those of the samples' README.
#include <gtest/gtest.h>

#include "pegwise/support/program.hpp"
#include "pegwise/support/published.hpp"

namespace pegwise::test {
namespace {

TEST_F(Published, ModelAnswersGoWrongWhereTheirAuthorsSay) {
  const auto verdict = [](const std::string& name) {
    return run("pegwise verify -n 5 --format json " + path("samples/model-answers/" + name + ".txt")).json();
  };
  for (const char* name : {"compact-list", "csv", "prose-after-list", "prose-before-list"})
    EXPECT_EQ(verdict(name)["first_illegal_step"], 16) << name;
  EXPECT_EQ(verdict("csv-with-move-numbers")["first_illegal_step"], 12);
  EXPECT_EQ(verdict("no-moves")["verdict"], "unreadable");
}

TEST_F(Published, ReasoningGymAnswersAreOptimal) {
  for (const std::string number : {"1", "2", "3"}) {
    const std::string stem = path("samples/reasoning-gym/example" + number);
    EXPECT_EQ(
        run("pegwise verify --require-optimal --instance " + stem + ".metadata.txt " + stem + ".answer.txt")
            .exit_code,
        0);
  }
}

TEST_F(Published, PddlProblemsLoad) {
  const auto length = [](const std::string& name) {
    return run("pegwise solve --length-only --instance " + path("samples/" + name + ".pddl")).output;
  };
  for (const char* name : {"pddlgym/problem0", "pddl-intro/hanoi1-3", "pddl-intro/hanoi2-3"})
    EXPECT_EQ(length(name), "7\n") << name;
  EXPECT_EQ(length("pddlgym/operator_actions_problem1"), "15\n");
}

}  // namespace
}  // namespace pegwise::test
