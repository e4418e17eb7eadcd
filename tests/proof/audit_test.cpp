// The audit on its own, with no checker before it.

#include "proof/audit.hpp"

#include <gtest/gtest.h>

#include "proof/proving.hpp"

namespace whowins::test {
namespace {

bool audit_passes(const std::string& game, const check::Solution& solution,
                  std::optional<check::Ranking> ranking = std::nullopt) {
  Budget budget;
  check::Subject subject(rules_of(game), {}, budget);
  try {
    proof::audit(subject, {solution, std::move(ranking)}, nullptr, budget);
    return true;
  } catch (const check::Rejected&) {
    return false;
  }
}

check::LinearSolution lost_where(const char* condition) { return {{{{condition}}}}; }

TEST(Audit, LooksOnBothSidesOfEveryNumberAndComparison) {
  const std::string game = "position n\nmove (n - k) for k in 1..2";
  EXPECT_TRUE(audit_passes(game, lost_where("n % 3 == 0")));
  for (const char* wrong : {"n % 3 == 0 and n != 30", "n % 3 == 0 and n != 3e15",
                            "n % 3 == 0 and 7*n != 21e14", "n % 3 == 0 or n - 1e30 == 1"}) {
    EXPECT_FALSE(audit_passes(game, lost_where(wrong))) << wrong;
  }
  for (const char* twist : {" if n != 1e9", " if n - k != 3e20", "\nwin by reaching 5*n == 5e11"}) {
    EXPECT_FALSE(audit_passes(game + twist, lost_where("n % 3 == 0"))) << twist;
  }
  EXPECT_TRUE(audit_passes("take-away", lost_where("n % (K + 1) == 0")));
  EXPECT_FALSE(audit_passes("take-away", lost_where("n % (K + 1) == 0 or K == 1e9 and n == 1")));
}

TEST(Audit, LooksFarAwayWhereNoNumberPoints) {
  EXPECT_FALSE(audit_passes("position n\nmove (n - 1)",
                            check::LinearSolution{.grundy = "n % 2 + bitlength(n) / 30"}));
}

TEST(Audit, SamplesMovesThatAreTooManyToList) {
  EXPECT_TRUE(audit_passes("nim", lost_where("n == 0")));
  EXPECT_FALSE(audit_passes("nim", lost_where("n == 0 or n == 1e18")));
  EXPECT_TRUE(audit_passes("nim", check::LinearSolution{.grundy = "n"}));
  EXPECT_FALSE(audit_passes("nim", check::LinearSolution{.grundy = "n == 1e18 ? 1 : n"}));
}

TEST(Audit, TestsTheEvidenceThatPlayEnds) {
  const std::string game = "position n\nmove (n - 1)";
  EXPECT_TRUE(audit_passes(game, lost_where("n % 2 == 0"), {{"n"}}));
  EXPECT_FALSE(audit_passes(game, lost_where("n % 2 == 0"), {{"n - 5"}}));
  EXPECT_FALSE(
      audit_passes(game + "\nmove (n) if n == 1e9 + 1", lost_where("n % 2 == 0"), {{"n"}}));
  check::LinearSolution ranked = lost_where("n % 2 == 0");
  ranked.rank = "n";
  EXPECT_TRUE(audit_passes(game, ranked));
  ranked.rank = "min(n, 1e9)";
  EXPECT_FALSE(audit_passes(game, ranked));
}

TEST(Audit, CountsTurnsAndFollowsSplits) {
  const std::string game = "position n in 0..2\nmove (n - 1)";
  check::LinearSolution layers{{{{"n == 0"}, Outcome::lose, 0},
                                {{"n == 1"}, Outcome::win, 1},
                                {{"n == 2"}, Outcome::lose, 2}},
                               Outcome::unknown};
  EXPECT_TRUE(audit_passes(game, layers));
  layers.cases[2].turns = 4;
  EXPECT_FALSE(audit_passes(game, layers));

  const std::string cuts = "position n in 1..\nsplit (a) + (n - a) for a in 1..n - 1";
  check::PeriodicTable table{check::Value::grundy, {.corner = {1}, .sizes = {1}}, 0, 2, {0, 1}};
  EXPECT_TRUE(audit_passes(cuts, table));
  table.labels[1] = 2;
  EXPECT_FALSE(audit_passes(cuts, table));
}

TEST(Audit, LosesNoTrueProof) {
  const std::string long_ending =
      "position n\nmove (n - 1)\nwin by reaching any(n == 3*k for k in 0..n)";
  EXPECT_EQ(prove(long_ending, {.last_effort = 0}).status, discover::Status::proved);
  const std::string assumed = "param N in 0..5, K in 1..N\nposition n in 0..100 / N\nmove (n - K)";
  EXPECT_EQ(prove(assumed, {.arguments = {{"K", {1}}}, .last_effort = 0}).status,
            discover::Status::proved);
}

}  // namespace
}  // namespace whowins::test
