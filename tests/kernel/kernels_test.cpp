#include "kernel/kernels.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "rules/bind.hpp"
#include "rules/parser.hpp"
#include "search/dice.hpp"
#include "shape/obstacle.hpp"

namespace whowins::test {
namespace {

/// Each `@` is a smaller expression, and each `$` a new name.
std::string random_expression(Dice& dice, int depth, int& names) {
  if (depth == 0)
    return dice.pick({"x", "y", "x", "y", "0", "1", "2", "3", "8", "10", "63", "64", "(-1)", "(-7)",
                      "(2**62)", "(2**63)", "(-2**63)"});
  const std::string name = "v" + std::to_string(names++);
  std::string text = "(";
  for (const char letter :
       dice.pick({"@ + @",
                  "@ - @",
                  "@ * @",
                  "@ / @",
                  "@ % @",
                  "@ / 4",
                  "@ % 8",
                  "@ & @",
                  "@ | @",
                  "@ xor @",
                  "@ << (@ % 70)",
                  "@ >> @",
                  "@ << 3",
                  "@ ** (@ % 70)",
                  "10 ** (@ % 23 - 1)",
                  "2 ** (@ % 66 - 1)",
                  "@ ** 2",
                  "3 ** (@ % 300 - 1) <= @ ? 1 : 2",
                  "@ > 1 << @ % 70 or 2 ** (@ % 70) == 4 ** (@ % 40)",
                  "-@",
                  "not @",
                  "@ and @",
                  "@ or @",
                  "@ ? @ : @",
                  "@ < @",
                  "@ <= @",
                  "@ == @",
                  "@ != @",
                  "@ > @",
                  "@ >= @ > @",
                  "min(@, @)",
                  "max(@, @)",
                  "abs(@)",
                  "gcd(@, @)",
                  "isqrt(@)",
                  "isprime(@ % 1000 - 5)",
                  "popcount(@)",
                  "bitlength(@)",
                  "@ in @..@",
                  "@ in @..@ step @",
                  "@ not in [@, 2, @]",
                  "@ % 50 in primes(@ % 9, 30)",
                  "@ in digits(@)",
                  "sum($ for $ in digits(@))",
                  "min(9 / $ for $ in digits(@) if $ != 3)",
                  "sum($ + y for $ in digits(x))",
                  "sum($ * @ for $ in divisors(@ % 1000 - 1))",
                  "min($ for $ in [@, @] if $ > @)",
                  "max(@ - $ for $ in @ % 5..@ % 9 step 2)",
                  "any($ == @ for $ in 0..3)",
                  "all($ > @ for $ in primes(-3, @ % 20))",
                  "sum($ * w$ for $ in digits(abs(x)) for w$ in digits(abs(y)))"})) {
    text += letter == '@'   ? random_expression(dice, dice.between(0, depth - 1), names)
            : letter == '$' ? name
                            : std::string(1, letter);
  }
  return text + ")";
}

std::string result_of(FunctionRef<Integer()> work) {
  try {
    const Integer value = work();
    return value.is_word() ? std::to_string(value.word()) : "too large";
  } catch (const shape::Obstacle&) {
    return "too large";
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Kernels, ComputeWhatTheEvaluatorDoesBothInterpretedAndNative) {
  using Word = std::numeric_limits<std::int64_t>;
  const std::vector<std::int64_t> values{
      0, 1, -1, 2, 7, -12, 63, 64, 1'000'003, 3'037'000'500, Word::max(), Word::min()};
  for (int seed = 0; seed < seed_count(250); ++seed) {
    Dice dice(seed);
    int names = 0;
    const std::string text = random_expression(dice, 3, names);
    Budget budget;
    rules::Rules rules = rules::parse_rules("position x in .., y in ..\nmove (y, x)", "test.game");
    const rules::Expr expr = rules::parse_expression(text, "test", rules);
    rules::Evaluator evaluator(rules, budget);
    kernel::ValueKernel kernel(rules, {expr}, budget);
    for (const bool is_native : {false, true}) {
      if (is_native) kernel.go_native();
      for (const std::int64_t x : values) {
        for (const std::int64_t y : values) {
          const kernel::Words position{x, y};
          ASSERT_EQ(result_of([&] { return Integer(*kernel.run(position.data())); }),
                    result_of([&] { return evaluator.value(expr, {x, y}); }))
              << text << " at " << x << ", " << y << (is_native ? ", native" : "");
        }
      }
    }
  }
}

TEST(Kernels, ALongLoopStopsWithItsBudget) {
  Budget whole;
  const auto rules =
      rules::parse_rules("position n\nmove (n - 1) for k in 1..10**18 if k % 7 == 9", "test.game");
  Budget budget = whole.with_steps(1'000'000);
  const kernel::Words position{5};
  EXPECT_THROW(kernel::MoveKernel(rules, budget)
                   .scan(position.data(), [](auto, auto) { return Next::proceed; }),
               OutOfSteps);
}

TEST(Kernels, TheirCodeIsChargedToTheBudget) {
  std::string text = "position n\n";
  for (int k = 1; k <= 1000; ++k) text += "move (n - " + std::to_string(k) + ")\n";
  const auto rules = rules::parse_rules(text, "test.game");
  Budget budget;
  const std::uint64_t at_first = budget.memory_left();
  std::optional<kernel::MoveKernel> kernel(std::in_place, rules, budget);
  EXPECT_GT(at_first - budget.memory_left(), 4000 * sizeof(kernel::Instruction));
  kernel.reset();
  EXPECT_EQ(budget.memory_left(), at_first);
}

}  // namespace
}  // namespace whowins::test
