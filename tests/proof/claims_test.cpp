// Claims in a mathematician's terms: roots, counts of bits, and conditions on columns of digits.

#include <gtest/gtest.h>

#include "present/automatic_expression.hpp"
#include "proof/members.hpp"
#include "proof/proving.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using discover::Status;

const std::string mark_rules = "position n\nmove (n - 1) if n > 0\nmove (n / 2) if n > 0\n";
const std::string turtle_rules =
    "position n\nmove (a) for a in 0..n - 1\nsplit (a) + (b) for a in 1..n - 1 for b in 1..a - 1\n";
const std::string wythoff_claim = "min(x, y) == (abs(x - y) + isqrt(5*(x - y)**2)) / 2";
const std::string mark_claim = "n == 0 or (bitlength(n & -n) - 1) % 2 == 1";
const std::string turtle_claim =
    "n == 0 ? 0 : popcount(n - 1) % 2 == 1 ? 2*(n - 1) : 2*(n - 1) + 1";
const std::string nim_claim =
    "all(((a >> i & 1) + (b >> i & 1) + (c >> i & 1)) % 2 == 0 for i in 0..bitlength(a + b + c))";

class TwoNumbers {
 public:
  TwoNumbers()
      : subject_(rules_of("position x in -3.., y\nmove (x - 1, y)\nmove (x, y - 1)\n"), {},
                 budget_) {}

  /// At all small states, and at seeded ones of up to `bits` bits.
  void expect_as_evaluated(const std::string& text, int bits = 135) {
    SCOPED_TRACE(text);
    const rules::Expr expr = subject_.parse(text, "test");
    const check::NaturalGame& natural = subject_.natural(budget_);
    const check::AutomaticGame game(natural, present::numeration_for({expr}), budget_);
    const auto graph = present::graph_of(expr, natural.grundy_variable(), game, budget_);
    std::vector<automata::Tuple> points;
    points.reserve(20 * 20 + 2 * bits);
    for (int i = 0; i < 20 * 20; ++i) points.push_back({i / 20, i % 20});
    gmp_randclass random(gmp_randinit_default);
    const auto far = [&](int length) { return Integer(mpz_class(random.get_z_bits(length))); };
    for (int length = 1; length <= bits; ++length) {
      points.push_back({far(length), far(length)});
      points.push_back({far(length), far(bits - length + 1)});
    }
    for (const automata::Tuple& point : points) {
      std::vector<Integer> values;
      const auto keep = [&](const automata::Tuple& value) {
        values.push_back(value[0]);
        return values.size() > 1 ? Next::stop : Next::proceed;
      };
      for_each_member(graph, spell(point, game.numeration()), keep, budget_);
      const check::State state = natural.to_state(point);
      ASSERT_TRUE(values == std::vector{subject_.value(expr, state, budget_)})
          << subject_.describe(state);
    }
  }

  void read(const std::string& text) {
    const rules::Expr expr = subject_.parse(text, "test");
    const check::AutomaticGame game(subject_.natural(budget_), present::numeration_for({expr}),
                                    budget_);
    present::states_where(expr, game, budget_);
  }

 private:
  Budget budget_ = Budget().with_steps(2 * Budget::steps_in_a_second);
  discover::Study subject_;
};

TEST(ClaimsAsAutomata, RootsAgreeWithTheEvaluator) {
  TwoNumbers numbers;
  for (const char* text :
       {"(y + isqrt(5*y*y)) / 2", "isqrt(5*x**2)", "isqrt(x*x*5 / 4)", "isqrt(2*y*y) + 2*y",
        "isqrt(y**2 / 2)", "isqrt(8*x*x)", "isqrt(3*x*x)", "isqrt(13*y*y / 4)", "isqrt(9*x*x / 4)",
        "isqrt(5*(x - y)**2)", "any(y == isqrt(2*k*k) for k in 0..y)"}) {
    numbers.expect_as_evaluated(text, std::string(text).starts_with("any") ? 9 : 135);
  }
}

TEST(ClaimsAsAutomata, QuadraticFormsAndListsAgreeWithTheEvaluator) {
  TwoNumbers numbers;
  for (const char* text :
       {"max(x, y)**2 - x*y - min(y, x)**2 < 0", "x*x >= 2*y*y", "y*(y + x) <= x**2", "x*y > 0",
        "0 - x*y >= 0", "(x - y)**2 != 0", "x*x + x*y + y*y <= 0", "4*y*y == x*x",
        "abs(x)*y > x*x - y*y", "[5, y, 0][x % 3] + 2*(y / 3)"}) {
    numbers.expect_as_evaluated(text, 70);
  }
}

TEST(ClaimsAsAutomata, CountsOfBitsAgreeWithTheEvaluator) {
  TwoNumbers numbers;
  for (const char* text :
       {"bitlength(y) % 3", "(popcount(y) + 2*bitlength(x + 3) + x) % 4", "bitlength(y) & 3",
        "x < 0 ? 5 : popcount(x) % 2", "x >= 1 and popcount(x - 1) == 2", "bitlength(y) > 70",
        "bitlength(y) == bitlength(x + 3)", "bitlength(y) - bitlength(x + 3) >= 2",
        "bitlength(y) - popcount(y) <= 1", "popcount(y) + popcount(abs(x)) in [3, 5]",
        "y == 0 or (bitlength(y & -y) - 1) % 2 == 1", "1 << bitlength(y)",
        "y == 0 ? 0 : y - 2**(bitlength(y) - 1)", "-popcount(y) % 3", "0 - bitlength(y) % -3",
        "y > 0 ? y % (1 << bitlength(y) - 1) : 7", "(y >> bitlength(x + 3)) % 3"}) {
    numbers.expect_as_evaluated(text);
  }
}

TEST(ClaimsAsAutomata, LoopsAgreeWithTheEvaluator) {
  TwoNumbers numbers;
  for (const char* text :
       {"all((y >> i & 1) <= (x + 3 >> i) % 2 for i in 0..bitlength(y))",
        "any(y >> i & 3 == 3 for i in 0..bitlength(y) if i % 2 == 0)",
        "all(y & 1 << i == 0 for i in 1..12 step 2)", "any(y == 2**i + 1 for i in 0..bitlength(y))",
        "any(y >> i == x + 3 >> i and y >> i > 1 for i in 0..bitlength(y))",
        "all(y / 3**i % 3 != 1 for i in 0..90)", "any(y % 3**i == 2 for i in 2..5)",
        "all(sum(h >> i & 1 for h in [y, x + 3, 2*y]) != 2 for i in 0..bitlength(y) + 1)",
        "any(y == (1 << i) + (1 << k) for i in 0..6 for k in 0..i - 2)",
        "any(x == 2*k + m for k in -2..4 let m = y % 2)", "all(h % 3 != 0 for h in [x, y + 1])"}) {
    numbers.expect_as_evaluated(text, 70);
  }
}

TEST(ClaimsAsAutomata, RefuseWhatCouldFailOrHasNoAutomaton) {
  TwoNumbers numbers;
  for (const char* text :
       {"x < -1 or bitlength(x) > 2", "1 << bitlength(y) - 1", "popcount(y) == popcount(x + 3)",
        "bitlength(y) == x", "x*x < y*y + 1", "[1, 2][y % 3]", "isqrt(5*x*y)", "isqrt(5*y*y + 1)",
        "isqrt(-5*y*y)", "isqrt(2*y*y) == isqrt(5*x*x)", "isqrt(5*y*y) xor x",
        "any(y >> i & 1 for i in -1..3)", "any(y >> i & 1 for i in 0..y)",
        "y >> bitlength(x + 3) == x", "1 << popcount(y)", "any(1 for h in [y, 1 / (y % 2)])",
        "bitlength(y) == 2*bitlength(x + 3)"}) {
    EXPECT_THROW(numbers.read(text), check::NotLinear) << text;
  }
}

TEST(Claims, FromThePapersAreProved) {
  const auto expect_proved = [](const std::string& game, const Question& question) {
    const discover::Report report = prove(game, question);
    EXPECT_EQ(report.status, Status::proved) << game << report.statement;
  };
  expect_proved("cow-checkers", {.lose = wythoff_claim});
  expect_proved(mark_rules, {.lose = mark_claim});
  expect_proved(turtle_rules, {.grundy = turtle_claim});
  expect_proved("nim-3", {.lose = nim_claim});
  expect_proved("fraenkel-wythoff",
                {.arguments = {{"A", {2}}},
                 .lose = "any(min(x, y) == isqrt(2*n*n) and abs(x - y) == 2*n for n in 0..x + y)"});
}

TEST(Claims, ThatFailOnlyFarAwayAreRefuted) {
  const Integer far = std::int64_t{10'000'000'000'000};
  const auto expect_refuted_far = [&](const std::string& game, const std::string& claim) {
    const discover::Report report = prove(game, {.lose = claim, .last_effort = 1});
    ASSERT_EQ(report.status, Status::refuted) << game << claim;
    EXPECT_TRUE(std::ranges::max(report.counterexample.value()) > far) << game << claim;
  };
  expect_refuted_far("cow-checkers", wythoff_claim + " and x <= 1e13");
  expect_refuted_far(mark_rules, "(" + mark_claim + ") and bitlength(n) <= 50");
  expect_refuted_far(mark_rules + "move (n - 2) if n > 1e13\n", mark_claim);
  expect_refuted_far("nim-3", "all((a xor b xor c) >> i & 1 == 0 for i in 0..63)");
  const Question turtles{.grundy = turtle_claim, .last_effort = 0};
  const std::string fewer_moves =
      "position n\nmove (a) for a in 0..n - 1 if n < 1e14\n"
      "split (a) + (b) for a in 1..n - 1 for b in 1..a - 1\n";
  EXPECT_NE(prove(fewer_moves, turtles).status, Status::proved);
}

TEST(Claims, KeepTheirBrackets) {
  const auto said = [](const std::vector<std::string>& arguments) {
    return lines_of(run_whowins(arguments).out).at(1);
  };
  EXPECT_EQ(said({"prove", "nim-3", "--lose", " ((a xor b)\txor c) == 0"}),
            "The player to move loses exactly when ((a xor b) xor c) == 0.");
  EXPECT_EQ(said({"prove", "take-away", "K=2", "--grundy", "(n % 3)"}),
            "The Grundy value is (n % 3).");
  EXPECT_EQ(said({"prove", "nim-3", "--lose", "(a xor b) == c # (not c)"}),
            "The player to move loses exactly when a xor b == c.");
}

}  // namespace
}  // namespace whowins::test
