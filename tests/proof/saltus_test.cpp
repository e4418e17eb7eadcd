// Grundy values that only automata can check: periods with a saltus, and functions of bits.

#include "present/saltus.hpp"

#include <gtest/gtest.h>

#include "proof/comparing.hpp"

namespace whowins::test {
namespace {

void expect_values(const std::string& rules, const std::string& words,
                   const std::string& far_change) {
  SCOPED_TRACE(rules);
  const discover::Report report = prove(rules + "\n", {.value = check::Value::grundy});
  ASSERT_EQ(report.status, discover::Status::proved);
  EXPECT_NE(report.statement.find(words), std::string::npos) << report.statement;
  expect_as_reference(*report.proof, 45);
  EXPECT_TRUE(checker_refuses(*report.proof, rules + far_change + "\n"));
}

TEST(Saltus, IsFittedWithItsStart) {
  std::vector<std::int32_t> values{9, 9, 9};
  for (int n = 3; n < 60; ++n) values.push_back(n / 3 * 2 + n % 3 % 2);
  const std::optional<present::Saltus> found = present::fit_saltus(values);
  ASSERT_TRUE(found);
  EXPECT_EQ(std::tuple(found->start, found->period, found->rise), std::tuple(3, 3, 2));
  EXPECT_FALSE(present::fit_saltus(std::vector<std::int32_t>(60, 1)));
}

TEST(Saltus, MayHaveALongPeriod) {
  expect_values("position n\nmove (n - k) for k in 1..n if k not in [17, 20]",
                "period 34 with saltus 17", " and k < 1e13");
}

TEST(Saltus, FollowsSplits) {
  expect_values("position n\nmove (n - k) for k in 1..n\nsplit (a) + (n - a) for a in 1..n / 2",
                "period 4 with saltus 4: G(n + 4) = G(n) + 4 for n >= 1", " if n < 1e13");
}

TEST(Saltus, FollowsSplitsInThree) {
  expect_values("position n\nsplit (a) + (b) + (n - 1 - a - b) for a in 1..n for b in 1..n - 2 - a",
                "period 3 with saltus 1", " if n < 1e13");
}

TEST(BitValues, AreFoundForMockTurtles) {
  expect_values(
      "position n\nmove (a) for a in 0..n - 1\nsplit (a) + (b) for a in 1..n - 1 for b in 1..a - 1",
      "2*(n - 1) + (popcount(n - 1) + 1) % 2", " if n < 1e13");
}

}  // namespace
}  // namespace whowins::test
