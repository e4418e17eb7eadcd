#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "play/adviser.hpp"
#include "rules/catalogue.hpp"
#include "rules/print.hpp"
#include "search/reference.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace whowins::test {
namespace {

struct SmallGame {
  std::string name;
  rules::Arguments arguments;
  search::Window window;
};

std::vector<SmallGame> small_games() {
  return {{"cow-checkers", {}, {{0, 0}, {5, 6}}},
          {"stones", {{"N", {9}}, {"K", {4}}, {"L", {5}}}, {{1}, {9}}},
          {"euclid", {}, {{1, 1}, {4, 7}}},
          {"fibonacci-nim", {}, {{0, 0}, {6, 3}}},
          {"misere-wythoff", {}, {{0, 0}, {4, 4}}},
          {"divisor-game", {}, {{1}, {20}}},
          {"subtract-a-square", {}, {{0}, {20}}}};
}

TEST(Referee, AcceptsExactlyTheMovesThatTheEvaluatorLists) {
  for (const SmallGame& game : small_games()) {
    Budget budget;
    const rules::Rules rules = rules::bind(rules::load_rules(game.name), game.arguments, budget);
    play::Referee referee(rules, budget);
    game.window.for_each([&](const Position& from) {
      std::set<Parts> moves;
      rules::Evaluator(rules, budget).for_each_move(from, [&](const Parts& move) {
        moves.insert(move);
        return Next::proceed;
      });
      return game.window.for_each([&](const Position& to) {
        EXPECT_EQ(referee.move_to({from}, {to}).has_value(), moves.contains({to}))
            << game.name << rules::to_text(Parts{from, to}, rules);
        return Next::proceed;
      });
    });
  }
}

TEST(Adviser, HurriesAWinHoldsADrawAndDelaysALoss) {
  for (const SmallGame& game : small_games()) {
    Budget budget;
    const rules::Rules unbound = rules::load_rules(game.name);
    const rules::Rules rules = rules::bind(unbound, game.arguments, budget);
    const auto reference = search::solve_by_reference(
        rules, {.window = game.window, .needs = {.turns = true}}, budget);
    solve::Solver solver(unbound, Engine::automatic, 1);
    play::Referee referee(rules, budget);
    const auto session = solver.session(game.arguments, budget);
    play::Adviser adviser(*session);
    game.window.for_each([&](const Position& from) {
      if (referee.end_of({from})) return Next::proceed;
      SCOPED_TRACE(game.name + rules::to_text(from, rules));
      const Parts move = adviser.advise({from}, budget).move;
      EXPECT_TRUE(referee.move_to({from}, move));
      const Verdict before = reference.solution->verdict(from);
      const Verdict after = reference.solution->judge(move);
      EXPECT_EQ(after.outcome == Outcome::draw, before.outcome == Outcome::draw);
      if (before.turns.is_known()) {
        EXPECT_TRUE(after.turns == Measure::of(before.turns.value - 1));
      }
      return Next::proceed;
    });
  }
}

TEST(Play, AWholeGameInATerminal) {
  Terminal terminal({"play", "cow-checkers", "4", "6"});
  EXPECT_TRUE(terminal.type("").starts_with("You are Bessie, and I am Farmer John."));
  EXPECT_EQ(terminal.type("hint\n"), "hint\nYou can win in 5 turns: move to (3, 5).\n");
  EXPECT_TRUE(terminal.type("1 2\n").starts_with(
      "1 2\nNot a move: no rule leads from (4, 6) to (1, 2). The rules are:\n  move (x - k, y)"));
  EXPECT_EQ(terminal.type("-1 6\n"), "-1 6\nNot a move: x=-1 is outside its range 0..\n");
  EXPECT_EQ(terminal.type("undo\n"), "undo\nYou have made no move to take back.\n");
  EXPECT_EQ(terminal.type("4 5\n"), "4 5\nI move to (1, 2).\n");
  EXPECT_EQ(terminal.type("MOVES\n"), "MOVES\n(0, 2), (1, 1), (1, 0), (0, 1)\n");
  EXPECT_EQ(terminal.type("undo\n"), "undo\nBack at (4, 6).\n");
  EXPECT_EQ(terminal.type("(0, 2)\n"), "(0, 2)\nI move to (0, 0).\nYou have no move. I win.\n");
  EXPECT_EQ(terminal.exit_code(), 0);
}

TEST(Play, PointsOutARepetitionInADraw) {
  Terminal terminal({"play", "stones", "N=9", "K=3", "L=2", "M=3"});
  terminal.type("");
  EXPECT_EQ(terminal.type("1\n"),
            "1\nI move to (3).\n(3) has come up before, with the same player to move: with best "
            "play this is a draw.\n");
}

TEST(Play, EndsOnQuitCtrlDAndCtrlC) {
  for (const auto& [keys, exit] : {std::pair("quit\n", 0), {"\x04", 0}, {"\x03", 130}}) {
    Terminal terminal({"play", "nim", "5"});
    terminal.type("");
    terminal.type(keys);
    EXPECT_EQ(terminal.exit_code(), exit);
  }
}

TEST(Play, FollowsSplitsSumsAndTheSecondSeat) {
  const std::string kayles = run_whowins({"play", "kayles", "4"}, "1 + 3\n1 + 1\n1 -> 0\n").out;
  EXPECT_NE(kayles.find("> 1 + 3\nNot a move"), std::string::npos) << kayles;
  EXPECT_TRUE(kayles.ends_with("I move to (1).\n> 1 -> 0\nI have no move. You win.\n")) << kayles;

  const std::string nim =
      run_whowins({"play", "nim", "--sum", "1", "2", "--second"}, "0 0\r\n0 + 1\r\n").out;
  EXPECT_NE(nim.find("I move to (1) + (1).\n> 0 0\nNot a move: a move changes just one part"),
            std::string::npos)
      << nim;
  EXPECT_TRUE(nim.ends_with("You have no move. I win.\n")) << nim;
}

TEST(Play, SaysWhatToTypeInsteadOfAFormula) {
  for (const std::string line : {"n-1", "1/0", "(3", "3 @", "take 2"}) {
    const std::string game = run_whowins({"play", "subtraction", "S=1", "5"}, line + "\n").out;
    EXPECT_NE(game.find("Type the position to move to, as in (4).\n"), std::string::npos) << game;
    EXPECT_EQ(game.find("error"), std::string::npos) << game;
  }
}

TEST(Play, JudgesAndAnswersHugeMoves) {
  const std::string game =
      run_whowins({"play", "cow-checkers", "1e18", "1e17"}, "5 6\n1e18 5\nquit\n").out;
  EXPECT_NE(game.find("> 5 6\nNot a move"), std::string::npos) << game;
  EXPECT_NE(game.find("> 1e18 5\nI move to (3, 5).\n"), std::string::npos) << game;
}

}  // namespace
}  // namespace whowins::test
