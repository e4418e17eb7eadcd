#include <gtest/gtest.h>

#include "discover/termination.hpp"
#include "proof/set_queries.hpp"
#include "rules/catalogue.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"

namespace whowins::check {
namespace {

LinearGame read(const std::string& text) {
  Budget budget;
  return read_linear_game({rules::parse_rules(text, "test.game"), {}, budget}, budget);
}

bool ends(const std::string& text) {
  Budget budget;
  return discover::find_ranking(read(text), budget).has_value();
}

std::string refusal(const std::string& text) {
  try {
    read(text);
  } catch (const NotLinear& error) {
    return error.what();
  }
  return "";
}

TEST(LinearReading, GivesTheEvaluatorsValues) {
  Budget budget;
  rules::Rules rules = rules::parse_rules("position x in .., y in -3..4\nmove (x - 1, y)", "t");
  const LinearGame game = read_linear_game({rules, {}, budget}, budget);
  for (const char* text : {"min(x, y, 2) - max(x, -y) + abs(x - 1)",
                           "x / 3 + x % 4 + x / -2 + x % -3",
                           "x > y ? x : 2*y",
                           "x*y",
                           "y != 0 and x % y == 0",
                           "y == 0 or x / y > 1",
                           "(x >> 1) + (x << 2) + (x & 1)",
                           "(x & 13) + (x | 6) + (5 xor x) + (x & -4)",
                           "x xor y % 3",
                           "2 ** abs(y) + y*y",
                           "x in 1..9 step 3",
                           "x not in [1, y, 4]",
                           "any(x == 3*k + 1 for k in y..x)",
                           "all(k % 5 != 0 for k in y..x)",
                           "max(k % 4 for k in x..x + 2)",
                           "min(d + x for k in [y, 1] let d = 2*k)",
                           "sum(k for k in 0..y if k != x)",
                           "not x or not y < 2",
                           "gcd(y, 6) + isqrt(y + 3)",
                           "x in y..9 step y % 2 + 1",
                           "(x > 0) * x"}) {
    const rules::Expr expr = rules::parse_expression(text, "test", rules);
    const IntegerSet graph = game.graph(expr);
    const IntegerSet holds = game.where(expr);
    rules::Evaluator evaluator(rules, budget);
    for (const int x : {-7, -2, 0, 1, 4, 9}) {
      for (int y = -3; y <= 4; ++y) {
        const Integer expected = evaluator.value(expr, {x, y});
        const IntegerSet found = graph.after({x, y});
        ASSERT_FALSE(found.after({expected}).is_empty()) << text << " at " << x << ", " << y;
        ASSERT_EQ(holds.after({x, y}).is_empty(), expected == 0)
            << text << " at " << x << ", " << y;
      }
    }
  }
}

TEST(LinearReading, NamesTheLineThatIsNotLinearOrCouldFail) {
  const auto expect = [](const std::string& move, const std::string& cause) {
    const std::string message = refusal("position n\n" + move);
    EXPECT_NE(message.find("test.game:2:"), std::string::npos) << move << message;
    EXPECT_NE(message.find(cause), std::string::npos) << move << message;
  };
  expect("move (n - k*k) for k in 1..n", "not linear");
  expect("move (n - d) for d in divisors(n)", "not linear");
  expect("move (n - 1) if 1 / (n != 5e9)", "division by zero");
  expect("move (n - k) for k in 1..3 step (n == 1e12 ? 0 : 1)", "a step below 1");
  expect("move (max(k for k in 1..n) - 1)", "max of nothing");
  expect("move (n - (1 << (n == 1e9 ? -1 : 0)))", "negative shift");
}

TEST(LinearReading, ReadsTheCatalogue) {
  Budget budget;
  for (const char* name : {"stones", "fraenkel-wythoff", "chomp-3", "fibonacci-nim", "kayles",
                           "laskers-nim", "moores-nim", "staircase-nim", "take-away"}) {
    const LinearGame game = read_linear_game({rules::load_rules(name), {}, budget}, budget);
    EXPECT_EQ(discover::find_ranking(game, budget).has_value(), std::string(name) != "stones")
        << name;
  }
}

TEST(Termination, FindsWeightedAndLexicographicRanks) {
  EXPECT_TRUE(ends("param G\nposition n in 0..G\nmove (n + k) for k in 1..3"));
  EXPECT_TRUE(ends("position n\nmove (n + k) for k in 1..3\nwin by reaching n >= 100"));
  EXPECT_TRUE(ends("position a, b\nmove (a - 1, b + 7)\nmove (a + 1, b - 8)"));
  EXPECT_TRUE(ends("position a, b\nmove (a - 1, 2*b + a)\nmove (a, b - 1)"));
  EXPECT_TRUE(ends("position n in -5..\nmove (n - 1)"));
}

TEST(Termination, NeverPassesAGameThatCanGoOn) {
  EXPECT_FALSE(ends("position n in ..\nmove (n - 1)"));
  EXPECT_FALSE(ends("position n\nmove (n + 1)"));
  EXPECT_FALSE(ends("position n\nmove (n - 1)\nmove (n) if n == 1e9"));
  EXPECT_FALSE(ends("position a, b\nmove (a - 1, b + 1)\nmove (a + 1, b - 1)"));
  EXPECT_FALSE(ends("position n\nsplit (a) + (n - a) for a in 1..n"));
}

TEST(IntegerSet, EndsIgnorePiecesWithNoIntegerPoint) {
  const auto context = std::make_shared<SetContext>();
  // Pugh's example (1991) of constraints that only fractions meet.
  const IntegerSet hollow = IntegerSet::of(
      context, 2,
      {.non_negative = {{{11, 13}, -27}, {{-11, -13}, 45}, {{7, -9}, 10}, {{-7, 9}, 4}}});
  const IntegerSet point = IntegerSet::of(context, 2, {.zero = {term(0, 1, -5), term(1, 1, 7)}});
  for (const IntegerSet& both : {hollow | point, point | hollow}) {
    EXPECT_EQ(both.lowest(0), 5);
    EXPECT_EQ(both.highest(1), -7);
    EXPECT_EQ(both.smallest_point(), (Position{5, -7}));
  }
}

TEST(IntegerSet, StopsAtItsQuotaAndWorksAfterwards) {
  const LinearGame game = read("position a, b\nmove (a - k, b - 2*k) for k in 1..a");
  {
    const SetContext::Watch watch(game.context(), Budget(), 10);
    EXPECT_THROW((void)(game.domain - game.before(game.over_lost)), OutOfSteps);
  }
  EXPECT_EQ(game.playing.smallest_point(), (Position{1, 2}));
}

TEST(IntegerSet, ChargesItsWorkAndFinishesACallThatOutlastsASlice) {
  const IntegerSet square = IntegerSet::of(
      std::make_shared<SetContext>(), 2,
      {.non_negative = {term(0), term(1), term(0, -1, 99'999), term(1, -1, 99'999)}});
  const Budget budget;
  const SetContext::Watch watch(*square.context(), budget);
  EXPECT_EQ(proof::count_points(square), std::int64_t{10'000'000'000});
  EXPECT_GT(budget.steps_spent(), 64 << 19);
}

}  // namespace
}  // namespace whowins::check
