// Statements as a person would write them.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "present/automatic_expression.hpp"
#include "present/column_words.hpp"
#include "present/mirrors.hpp"
#include "proof/proving.hpp"

namespace whowins::test {
namespace {

const std::string loses_when = "The player to move loses exactly when ";

std::string said_of(const std::string& game, const Question& question = {}) {
  const discover::Report report = prove(game, question);
  EXPECT_EQ(report.status, discover::Status::proved) << game;
  return report.statement;
}

TEST(Wording, PrefersEquations) {
  EXPECT_EQ(said_of("position a in 0.., b in a + 1.., c in b + 1.., d in c + 1..\n"
                    "move (t, b, c, d) for t in 0..a - 1\nmove (a, t, c, d) for t in a + 1..b - 1\n"
                    "move (a, b, t, d) for t in b + 1..c - 1\n"
                    "move (a, b, c, t) for t in c + 1..d - 1\n"),
            loses_when + "b - a == d - c.");
}

TEST(Wording, ShiftsBeattyPairsAndXors) {
  const std::string floored = said_of(
      "position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n"
      "move (x - k, y - k) for k in 1..min(x, y) - 4\n");
  EXPECT_TRUE(floored.starts_with(loses_when + "(x - 4, y - 4), in either order, is a Beatty"));
  EXPECT_TRUE(floored.ends_with("loses where (x, y) is (0, 0), (1, 1), (2, 2) or (3, 3)."));
  EXPECT_EQ(said_of("position b in 1.., a in 0..b - 1\nmove (b, p) for p in 0..a - 1\n"
                    "move (max(a, q), min(a, q)) for q in 0..b - 1 if q != a\n",
                    {.value = check::Value::grundy}),
            "The Grundy value is (b xor a) - 1.");
}

TEST(Wording, SpeaksOfTheLastZerosAndOfWhereAValueIsZero) {
  EXPECT_EQ(said_of("position n\nmove (n - 1) if n > 0\nmove (n / 2) if n > 0\n",
                    {.lose = "(n & -n) % 3 == 2 or n == 0"}),
            loses_when +
                "n ends in an odd number of 0 bits, or n == 0.\n"
                "As a formula: (n & -n) % 3 == 2 or n == 0.");
  EXPECT_TRUE(said_of("position n\nmove (n / 2) if n % 2 == 0\nlose by reaching n == 0\n",
                      {.lose = "(n & -n) % 3 == 1", .last_effort = 0})
                  .starts_with(loses_when + "n is not 0 and ends in an even number of 0 bits"));
  EXPECT_TRUE(said_of("laskers-nim", {.value = check::Value::grundy})
                  .find("\n" + loses_when + "n == 0.\n") != std::string::npos);
}

TEST(Wording, TellsColumnsOfBitsByTheirSums) {
  Budget budget;
  discover::Study subject(rules_of("position a, b, c\nmove (a - 1, b, c)\n"), {}, budget);
  const check::AutomaticGame game(subject.natural(budget), automata::Numeration::base(2), budget);
  const auto words = [&](const std::string& text) {
    return present::column_words(present::states_where(subject.parse(text, "test"), game, budget),
                                 "them", budget)
        .value_or("none");
  };
  EXPECT_EQ(words("a xor b == c"), "each column of the bits of them adds up to a multiple of 2");
  EXPECT_EQ(words("a & b & c == 0"), "each column of the bits of them adds up to 0, 1 or 2");
  EXPECT_EQ(words("a == b and b >= c or b == c and c >= a or a == c and c >= b"),
            "the bits of them are so, read from the top:\n"
            "  each column adds up to a multiple of 3;\n"
            "  or the first other column adds up to 2, and below it, among the numbers with a 1 "
            "there,\n    each column adds up to a multiple of 2");
  // One letter of each count behaves as in Nim, but the others do not.
  EXPECT_EQ(words("a == 0 and b == c"), "none");
  EXPECT_EQ(words("a xor b == c and a < 2**50"), "none");
}

class Mirrors : public testing::Test {
 protected:
  /// They must also say the same as before to the evaluator.
  std::string joined(const check::Alternatives& where) {
    const check::LinearSolution solution = present::with_mirrors_joined(
        {.cases = {{where}}}, subject_, subject_.linear(budget_), budget_);
    const std::string text = present::joined(solution.cases[0].where, " or ");
    const rules::Expr before = subject_.parse(present::joined(where, " or "), "test");
    const rules::Expr after = subject_.parse(text, "test");
    for (int i = 0; i < 12 * 12 * 12; ++i) {
      const check::State state{i / 144, i / 12 % 12, i % 12};
      if (subject_.value(before, state, budget_) == subject_.value(after, state, budget_)) continue;
      ADD_FAILURE() << text << " at " << subject_.describe(state);
      break;
    }
    return text;
  }

 private:
  Budget budget_;
  discover::Study subject_{rules_of("position x, y, z\nmove (x - 1, y, z)\n"), {}, budget_};
};

TEST_F(Mirrors, BecomeOneCondition) {
  EXPECT_EQ(joined({"x == y + 2", "x == y - 2"}), "abs(x - y) == 2");
  EXPECT_EQ(joined({"x > y + z", "y > x + z"}), "abs(x - y) > z");
  EXPECT_EQ(joined({"x == 0 and y % 3 == 1", "y == 0 and x % 3 == 1"}),
            "min(x, y) == 0 and max(x, y) % 3 == 1");
  EXPECT_EQ(joined({"x > y + z", "y > x + z + 1"}), "x > y + z or y > x + z + 1");
  const std::string stones = said_of("stones");
  EXPECT_EQ(stones.find(" or "), std::string::npos) << stones;
}

TEST_F(Mirrors, NeverChangeWhatIsSaid) {
  std::mt19937 random(3);
  int merged = 0;
  for (int round = 0; round < 40; ++round) {
    check::Alternatives where(2);
    for (int test = 0; test < 2; ++test) {
      constexpr std::array forms{
          "{0} >= {1} + {2}",    "{0} == {1} + {2}", "2*{0} <= {1} + z + {2}",
          "{0} + z > {1} + {2}", "{0} <= {2}",       "{0} % 2 == {2} % 2"};
      const char* form = forms.at(random() % forms.size());
      const auto number = random() % 4;
      const auto near_miss = number + (random() % 6 == 0 ? 1 : 0);
      where[0] += (test > 0 ? " and " : "") + fmt::format(fmt::runtime(form), "x", "y", number);
      where[1] += (test > 0 ? " and " : "") + fmt::format(fmt::runtime(form), "y", "x", near_miss);
    }
    if (joined(where).find(" or ") == std::string::npos) ++merged;
  }
  EXPECT_GE(merged, 10);
}

}  // namespace
}  // namespace whowins::test
