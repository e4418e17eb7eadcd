#include "shape/bounds.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "rules/evaluator.hpp"
#include "rules/parser.hpp"

namespace whowins::test {
namespace {

/// Expressions over x and y, with every operation of the language.
class RandomExpressions {
 public:
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }

  std::string next(int depth) {
    if (depth == 0) {
      const int kind = between(0, 3);
      return kind == 0 ? "x" : kind == 1 ? "y" : fmt::format("({})", between(-3, 5));
    }
    // clang-format off
    static constexpr auto forms = std::to_array<const char*>({
        "-{0}", "not {0}", "abs({0})", "isqrt({0})", "isprime({0})", "popcount({0})", "bitlength({0})",
        "{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} / {1}", "{0} % {1}", "{0} ** min({1}, 4)",
        "{0} << min({1}, 4)", "{0} >> {1}", "{0} & {1}", "{0} | {1}", "{0} xor {1}", "{0} == {1}",
        "{0} != {1}", "{0} < {1}", "{0} <= {1}", "{0} > {1}", "{0} >= {1}", "min({0}, {1})",
        "max({0}, {1})", "gcd({0}, {1})", "{0} and {1}", "{0} or {1}", "{0} ? {1} : x",
        "{0} in {1}..y", "{0} in [{1}, 2]", "{0} in primes({1}, 9)", "x * x + {0}",
        "max({2} for {2} in {0}..min({1}, 9) if {2} > -9)", "min({2} - x for {2} in [{0}, {1}])",
        "sum({2} for {2} in digits({0}))", "max({2} for {2} in divisors({0}))",
        "any({2} for {2} in [{0}])", "max({2} * y let {2} = {0})"});
    // clang-format on
    const char* form = forms[static_cast<std::size_t>(between(0, std::ssize(forms) - 1))];
    const std::string a = next(between(0, depth - 1));
    const std::string b = next(between(0, depth - 1));
    return "(" + fmt::format(fmt::runtime(form), a, b, fmt::format("k{}", ++names_)) + ")";
  }

 private:
  std::mt19937 random_{3};
  int names_ = 0;
};

TEST(Bounds, HoldEveryValueOfRandomExpressions) {
  RandomExpressions random;
  int finite = 0;
  constexpr int rounds = 6000;
  for (int round = 0; round < rounds; ++round) {
    Position low{random.between(-4, 3), random.between(-4, 3)};
    Position high{low[0] + random.between(0, 4), low[1] + random.between(0, 4)};
    const auto end = [&](const Integer& value) {
      return random.between(0, 5) == 0 ? "" : value.to_string();
    };
    std::string text = "position x in ";
    for (const std::string& piece :
         {end(low[0]), std::string(".."), end(high[0]), std::string(", y in "), end(low[1]),
          std::string(".."), end(high[1])})
      text += piece;
    text += "\nwin by reaching " + random.next(3);
    const rules::Rules game = rules::parse_rules(text, "random");
    const rules::Expr& expr = game.endings[0].condition;
    const shape::Bounds bounds = shape::bounds_of(expr, shape::declared_bounds(game));
    finite += bounds.is_finite() ? 1 : 0;
    for (Integer x = low[0]; x <= high[0]; x += 1) {
      for (Integer y = low[1]; y <= high[1]; y += 1) {
        Budget budget = Budget().with_steps(100'000);
        try {
          const Integer value = rules::Evaluator(game, budget).value(expr, {x, y});
          ASSERT_TRUE(bounds.low.value_or(value) <= value && value <= bounds.high.value_or(value))
              << text << "\nis " << value.to_string() << " at " << x.word() << ", " << y.word();
        } catch (const Error&) {
          continue;  // No value here, so none to bound.
        }
      }
    }
  }
  EXPECT_GT(finite, rounds / 2);
}

TEST(Bounds, AreTightOnPlainRules) {
  const rules::Rules game = rules::parse_rules(
      "param N in 2..9\nposition x in 1..N, y in 0..\nmove (x - k, y % N) for k in 1..x", "g");
  const shape::KnownBounds known =
      shape::with_clauses(game.moves[0].clauses, shape::declared_bounds(game));
  EXPECT_TRUE(shape::bounds_of(game.moves[0].parts[0][0], known) == (shape::Bounds{-8, 8}));
  EXPECT_TRUE(shape::bounds_of(game.moves[0].parts[0][1], known) == (shape::Bounds{0, 8}));
  EXPECT_TRUE(known.at(game.coordinates[1].slot) == (shape::Bounds{0, {}}));
}

}  // namespace
}  // namespace whowins::test
