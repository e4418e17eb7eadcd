#include <gtest/gtest.h>

#include <set>

#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "search/request.hpp"
#include "search/shaped_games.hpp"
#include "shape/flat_moves.hpp"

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
