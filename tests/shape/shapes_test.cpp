#include <gtest/gtest.h>

#include <set>

#include "kernel/kernels.hpp"
#include "rules/parser.hpp"
#include "search/request.hpp"
#include "search/shaped_games.hpp"
#include "shape/flat_moves.hpp"
#include "shape/obstacle.hpp"

namespace whowins::test {
namespace {

TEST(LinearForms, ImplyOnlyWhatHoldsAtEveryPoint) {
  Budget budget;
  rules::Rules rules = rules::parse_rules("position x in .., y in ..\nmove (y, x)", "test.game");
  int implied = 0;
  for (int seed = 0; seed < seed_count(1500); ++seed) {
    Dice dice(seed);
    std::vector<std::string> texts;
    std::vector<rules::Expr> written;
    std::vector<shape::LinearForm> forms;
    while (written.size() < 4) {
      const std::vector<std::string> terms{
          "x", "y", "#", "#*x", "#*y", "x / #", "(y - x) / #", "min(x, y - #)", "max(x, #)"};
      texts.push_back(dice.fill(terms, 3));
      texts.back() += dice.pick({" + ", " - "});
      texts.back() += dice.fill(terms, 3);
      written.push_back(rules::parse_expression(texts.back(), "test", rules));
      forms.emplace_back(written.back());
    }
    if (!shape::implies({forms.begin(), forms.end() - 1}, forms.back())) continue;
    ++implied;
    rules::Evaluator evaluator(rules, budget);
    search::Window{{-9, -9}, {9, 9}}.for_each([&](const Position& point) {
      const auto holds = [&](const rules::Expr& expr) { return evaluator.value(expr, point) >= 0; };
      if (!std::all_of(written.begin(), written.end() - 1, holds) || holds(written.back()))
        return Next::proceed;
      ADD_FAILURE() << testing::PrintToString(texts);
      return Next::stop;
    });
  }
  EXPECT_GT(implied, 200);
}

TEST(LinearForms, NeverFallOnlyWhereTheyDoNot) {
  Budget budget;
  rules::Rules rules =
      rules::parse_rules("position x in 0..6, y in 0..6\nmove (y, x)", "test.game");
  const std::vector<std::string> terms{"x",
                                       "y",
                                       "#*x",
                                       "x*y",
                                       "x*x",
                                       "(6 - x)*y",
                                       "(x - #)*y",
                                       "x**y",
                                       "y**x",
                                       "2**(6 - x)",
                                       "(y - x) / #",
                                       "y / (x + 1)",
                                       "x << y",
                                       "(3 - x) >> #",
                                       "isqrt(x)",
                                       "min(x, y - #)",
                                       "max(# - x, y)",
                                       "x % 3"};
  int rising = 0;
  for (int seed = 0; seed < seed_count(1000); ++seed) {
    Dice dice(seed);
    std::string text = dice.fill(terms, 3);
    text += dice.pick({") + (", ") - ("});
    text += dice.fill(terms, 3);
    const rules::Expr expr =
        rules::parse_expression((dice.one_in(2) ? "(" : "-(") + text + ")", "test", rules);
    if (!shape::never_falls(shape::LinearForm(expr), rules.coordinates[0].slot,
                            shape::declared_bounds(rules)))
      continue;
    ++rising;
    rules::Evaluator evaluator(rules, budget);
    search::Window{{0, 0}, {5, 6}}.for_each([&](const Position& point) {
      EXPECT_TRUE(evaluator.value(expr, point) <= evaluator.value(expr, {point[0] + 1, point[1]}))
          << text;
      return Next::proceed;
    });
  }
  EXPECT_GT(rising, 100);
}

TEST(Readers, AssumeNothingOfAnOperationThatTheyDoNotKnow) {
  using rules::Op;
  Budget budget;
  rules::Rules rules = rules::parse_rules("position x\nwin by reaching x == 0", "test.game");
  const rules::Expr one = rules::number(1);
  const rules::Expr unknown = rules::make(static_cast<Op>(200), {one});
  const rules::Expr loop = rules::make(rules::Node{
      .op = Op::max_over, .operands = {one}, .clauses = {{rules::Clause::Kind::loop, 0, unknown}}});
  for (const rules::Expr& expr :
       {unknown, make(Op::length, {unknown}), make(Op::member, {one, unknown}), loop}) {
    rules.endings[0].condition = expr;
    EXPECT_FALSE(kernel::MoveKernel(rules, budget).is_compiled());
    EXPECT_TRUE(same_tree(shape::simplify(expr), expr));
  }
  EXPECT_TRUE(shape::bounds_of(unknown, {}) == shape::Bounds{});
}

std::set<Parts> moves_at(const rules::Rules& rules, const Position& position) {
  Budget budget;
  std::set<Parts> moves;
  rules::Evaluator(rules, budget).for_each_move(position, [&](const Parts& parts) {
    moves.insert(parts);
    return Next::proceed;
  });
  return moves;
}

TEST(FlatMoves, AreTheSameMoves) {
  for (int seed = 0; seed < seed_count(200); ++seed) {
    Dice dice(seed);
    const std::string text = seed % 4 == 0   ? game_of_lines(dice, 2, true)
                             : seed % 4 == 1 ? game_of_cuts(dice, true)
                             : seed % 4 == 2 ? game_of_progressions(dice, true)
                                             : shapeless_game(dice, true);
    const rules::Rules rules = rules::parse_rules(text, "test.game");
    rules::Rules flat = rules;
    flat.moves =
        (dice.one_in(2) ? shape::flat_moves : shape::straight_moves)(rules, dice.between(0, 16));
    for (int tries = 0; tries < 20; ++tries) {
      Position position{dice.between(7, 9)};
      if (rules.named_coordinates() == 2) position.emplace_back(dice.between(4, 7));
      if (rules.has_player) position.emplace_back(dice.between(1, 2));
      ASSERT_EQ(moves_at(flat, position), moves_at(rules, position)) << text;
    }
  }
}

}  // namespace
}  // namespace whowins::test
