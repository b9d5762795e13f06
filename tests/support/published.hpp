// Published values, which are kept outside the project, in the folder that PEGWISE_SHARED names.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace pegwise::test {

/// Skips its tests where the folder is absent.
class Published : public testing::Test {
 protected:
  using Row = std::map<std::string, std::string>;

  void SetUp() override;

  /// Such as `samples/pddlgym/problem0.pddl`.
  static std::string path(const std::string& name);

  /// The rows of a table under `data/`, by column name. Never empty.
  static std::vector<Row> table(const std::string& name);
};

}  // namespace pegwise::test
