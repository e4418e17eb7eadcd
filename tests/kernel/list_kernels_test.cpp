#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "kernel/kernels.hpp"
#include "rules/bind.hpp"
#include "rules/parser.hpp"
#include "search/list_games.hpp"
#include "shape/bounds.hpp"

namespace whowins::test {
namespace {

std::string text_of(FunctionRef<Integer()> work) {
  try {
    return work().to_string();
  } catch (const Error& error) {
    return error.what();
  }
}

/// Checks the kernel, and the bounds, of an expression at each of the positions.
void expect_as_evaluated(const std::string& declarations, const std::string& expression,
                         const std::vector<Position>& positions) {
  const std::string text = declarations + "\nwin by reaching " + expression;
  Budget budget;
  const rules::Rules unbound = rules::parse_rules(text, "test.game");
  const rules::Rules rules = rules::bind(unbound, {}, budget);
  const rules::Expr& expr = rules.endings[0].condition;
  const shape::Bounds bounds = shape::bounds_of(expr, shape::declared_bounds(rules));
  rules::Evaluator evaluator(rules, budget);
  kernel::ValueKernel kernel(rules, {expr}, budget);
  for (const bool is_native : {false, true}) {
    if (is_native) kernel.go_native();
    for (const Position& position : positions) {
      std::vector<std::int64_t> words;
      for (const Integer& number : position) words.push_back(number.word());
      const auto exact = [&] {
        Integer value = evaluator.value(expr, position);
        EXPECT_TRUE(bounds.low.value_or(value) <= value && value <= bounds.high.value_or(value))
            << text;
        return value;
      };
      ASSERT_EQ(text_of([&] { return Integer(*kernel.run(words.data())); }), text_of(exact))
          << text << "\nat " << words[0] << ", " << words[1] << (is_native ? ", native" : "");
    }
  }
}

TEST(ListKernels, ComputeWhatTheEvaluatorDoes) {
  for (int seed = 0; seed < seed_count(400) && !HasFailure(); ++seed) {
    Dice dice(seed);
    const bool has_lists = dice.one_in(2);
    std::string declarations = random_data(dice) + "position x in -1..12, y in -1..12";
    if (has_lists) declarations += ", P[0..5] in 0..3, Q[0..5][2] in 0..3";
    std::vector<Position> positions(20);
    for (Position& position : positions) {
      position = {dice.between(-1, dice.one_in(2) ? 3 : 12), dice.between(-1, 12)};
      for (int width = 1; has_lists && width <= 2; ++width) {
        for (auto left = position.emplace_back(dice.between(0, 5)).word(); left > 0; --left) {
          if (width == 2) position.insert(position.end(), {2, dice.between(0, 3)});
          position.emplace_back(dice.between(0, 3));
        }
      }
    }
    expect_as_evaluated(declarations, number_from_lists(dice, 3, has_lists), positions);
  }
}

TEST(ListKernels, ReadStretchesOfALongList) {
  Dice dice(1);
  std::vector<Position> positions(300);
  for (Position& position : positions) {
    const int first = dice.between(0, 69'999);
    position = {first, first + dice.between(-1, dice.one_in(4) ? 70'000 - first : 50)};
  }
  expect_as_evaluated(
      "param A[] = [i * i % 9973 * 1024 for i in 0..69999]\nposition x, y",
      "min(A[x..y]) + 3 * max(A[x..y]) + 7 * sum(A[x..y]) + (x % 9973 * 1024 in A[x..y])",
      positions);
}

TEST(ListKernels, NeverWrapASum) {
  expect_as_evaluated("param A[] = [2**61 + i for i in 0..19]\nposition x, y", "sum(A[x..y]) / 64",
                      {{0, 1}, {17, 19}, {0, 19}});
}

}  // namespace
}  // namespace whowins::test
