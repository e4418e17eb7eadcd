// This program links the checker and nothing else, which shows that it needs nothing else.

#include <gtest/gtest.h>

#include "check/checked.hpp"
#include "rules/parser.hpp"

namespace whowins::check {
namespace {

Checked checked(const std::string& game, Certificate certificate) {
  Budget budget;
  return {std::make_shared<Subject>(rules::parse_rules(game, "test"), rules::Arguments{}, budget),
          std::move(certificate), budget};
}

TEST(Checker, TakesItsWitnessesAndSearchesForNone) {
  const std::string game = "position n\nmove (n - k) for k in 1..2";
  const LinearSolution thirds{{{{"n % 3 == 0"}}}};
  EXPECT_EQ(checked(game, {thirds, {{"n"}}}).certificate().method(), "linear");
  EXPECT_THROW(checked(game, {thirds}), BadWitness);

  PeriodicTable table{Value::grundy, {.corner = {0}, .sizes = {1}}, 0, 3, {0, 1, 2}};
  EXPECT_THROW(checked(game, {table, {{"n"}}}), BadWitness);
  table.checked_rows = 5;
  EXPECT_EQ(checked(game, {table, {{"n"}}}).certificate().value(), Value::grundy);
}

TEST(Checker, ReadsARankingInOrder) {
  const std::string game =
      "position a, b\nmove (a - 1, 2*b + 2)\nmove (a, b - 1)\ndraw by reaching a + b == 0";
  const LinearSolution draws{{{{"0 == 0"}, Outcome::draw}}};
  EXPECT_NO_THROW(checked(game, {draws, {{"a", "b"}}}));
  for (const Ranking& wrong :
       {Ranking{"b", "a"}, Ranking{"a"}, Ranking{"a - 2", "b"}, Ranking{"a", "b - 2"}}) {
    EXPECT_THROW(checked(game, {draws, wrong}), BadWitness) << wrong[0];
  }
}

TEST(Checker, NamesASmallestStateWhereASolutionFails) {
  try {
    checked("position n\nmove (n - 1)", {LinearSolution{{{{"n % 2 == 0 and n < 1e9"}}}}, {{"n"}}});
    ADD_FAILURE();
  } catch (const Rejected& rejection) {
    EXPECT_EQ(rejection.where, State{1'000'000'000});
  }
}

TEST(IntegerSet, IsNeverChangedBySimplifying) {
  // n <= 341000, or n <= 701000 and n % 360000 <= 340999: isl 0.25 adds 701000 to these.
  const auto context = std::make_shared<SetContext>();
  const Affine rest = term(0) - term(1, 360'000);
  const IntegerSet set =
      IntegerSet::of(context, 1, {.non_negative = {term(0, 1, -1), term(0, -1, 341'000)}}) |
      IntegerSet::of(
          context, 1,
          {.hidden = 1,
           .non_negative = {term(0, 1, -1), term(0, -1, 701'000), rest, -1 * rest + 340'999}});
  EXPECT_TRUE(set.simplified().after({701'000}).is_empty());
  EXPECT_FALSE(set.simplified().after({700'999}).is_empty());
}

}  // namespace
}  // namespace whowins::check
