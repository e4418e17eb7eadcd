// The public API, and through it the games of the catalogue.
#include <gtest/gtest.h>

#include <map>

#include "solve/asking.hpp"
#include "whowins/game.hpp"

namespace whowins::test {
namespace {

TEST(Library, RunsItsExample) {
  EXPECT_EQ(output_of(run_program({WHOWINS_LIBRARY_EXAMPLE})), "First wins: move to 8\n");
}

TEST(Library, AnswersWithOnlyWhatWasAsked) {
  const Game game = Game::load("cow-checkers");
  const Answer plain = game.solve({4, 6});
  EXPECT_EQ(plain.winner, "Bessie");
  EXPECT_TRUE(plain.move == (Sum{{3, 5}}));
  EXPECT_FALSE(plain.turns || plain.grundy || plain.moves);

  const Answer full =
      game.solve({4, 6}, {.turns = true, .grundy = true, .all_moves = true, .player = 2});
  EXPECT_EQ(full.outcome, Outcome::win);
  EXPECT_EQ(full.winner, "Farmer John");
  EXPECT_TRUE(full.turns == 5 && full.grundy == 9 && full.moves == std::vector<Sum>{*plain.move});
  EXPECT_EQ(full.shortfall, "");
  EXPECT_FALSE(game.solve({3, 5}).move);
}

TEST(Library, SolvesSumsAndKeepsTheParametersOfCopiesApart) {
  Game game = Game::load(project_path("games/subtraction.game"));
  const Game odd = game.set_list("S", {1});
  game.set_list("S", {1, 2});
  EXPECT_EQ(odd.solve({3}).outcome, Outcome::win);
  EXPECT_EQ(game.solve({3}).outcome, Outcome::lose);
  EXPECT_EQ(game.solve_sum({{1}, {4}}).outcome, Outcome::lose);
  EXPECT_TRUE(game.solve_all({}).empty());
}

TEST(Library, ThrowsOnMisuse) {
  Game game = Game::load("take-away");
  EXPECT_TRUE(has(refusal_of([&] { (void)game.solve({1}); }), "K needs a value"));
  EXPECT_TRUE(has(refusal_of([&] { game.set("N", 1); }), "no parameter 'N'"));
  EXPECT_TRUE(has(refusal_of([&] { game.set_list("K", {1}); }), "call set"));
  game.set("K", 2);
  EXPECT_TRUE(has(refusal_of([&] { (void)game.solve({1, 2}); }), "1 coordinate"));
  EXPECT_TRUE(has(refusal_of([&] { (void)game.solve({-1}); }), "outside its range"));
  EXPECT_TRUE(has(refusal_of([&] { (void)game.solve_sum({}); }), "at least one"));
  EXPECT_TRUE(has(refusal_of([&] { (void)game.solve({1}, {.player = 0}); }), "player is 1"));
  EXPECT_TRUE(has(refusal_of([] { Game::parse("position", "mine"); }), "mine:1:9: error"));
  EXPECT_EQ(Game::parse("position n").warnings().size(), 1U);
}

TEST(Library, ObeysItsLimitsAndReportsProgress) {
  const Game game = Game::parse(endless_loop);
  Options hurried;
  hurried.limits.seconds = 0.05;
  const Answer answer = game.solve({5}, hurried);
  EXPECT_EQ(answer.outcome, Outcome::unknown);
  EXPECT_EQ(answer.winner, "Unknown");
  EXPECT_NE(answer.shortfall, "");

  std::atomic<bool> stop = false;
  Options watched;
  watched.limits.stop = &stop;
  watched.limits.progress = [&](std::uint64_t, std::uint64_t) { stop = true; };
  try {
    (void)game.solve({5}, watched);
    ADD_FAILURE() << "it did not stop";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::interrupted);
  }
}

struct KnownGame {
  std::string parameters;
  std::vector<Coordinates> lost;
  std::vector<Coordinates> won;
};

// From the sources that the files name, or from the games' theories.
// clang-format off
std::map<std::string, KnownGame> known_games() {
  return {
      {"chomp-3", {"", {{1, 0, 0}, {2, 2, 1}, {3, 1, 1}, {4, 2, 2}, {5, 5, 3}}, {{3, 3, 3}, {2, 2, 0}}}},
      {"cow-checkers", {"", {{0, 0}, {3, 5}, {13, 8}}, {{4, 6}, {5, 5}}}},
      {"cow-digit", {"", {{0}, {10}}, {{9}, {11}}}},
      {"dawsons-kayles", {"", {{1}, {5}, {9}, {15}, {21}, {25}}, {{2}, {8}, {10}, {19}}}},
      {"divisor-game", {"", {{1}, {9}, {35}}, {{2}, {36}}}},
      {"chomp", {"", {{1, 0}, {2, 1}, {3, 2}}, {{2, 2}, {4, 4, 4}}}},
      {"coins-in-a-row", {"A=1,9,1", {{0, 3}}, {{0, 2}, {1, 3}}}},
      {"cow-checkers-problem", {"M=9 N=9", {{3, 5}}, {{4, 6}}}},
      {"silver-dollar", {"", {{4, 5}, {1, 3, 5, 7}}, {{4, 6}, {2, 5, 7, 11}}}},
      {"stones-problem", {"N=5 K=2 L=3", {{5}}, {{2}}}},
      {"toads-and-frogs", {"", {}, {}}},  // Its positions are text: see tests/problem.
      {"token-on-a-graph", {"E=[[1,2],[2,3]]", {{1}, {3}}, {{2}}}},
      {"epstein", {"", {{0}, {5}, {20}}, {{1}, {11}, {14}}}},
      {"euclid", {"", {{15, 24}, {3, 4}}, {{34, 12}, {5, 5}, {3, 5}}}},
      {"exact-nim-5", {"", {{9, 3, 3, 3, 0}, {4, 4, 4, 4, 4}, {0, 2, 2, 2, 2}}, {{5, 5, 5, 5, 5}, {1, 1, 0, 0, 0}}}},
      {"fibonacci-nim", {"", {{8, 7}, {13, 12}, {21, 20}}, {{12, 11}, {20, 19}}}},
      {"fraenkel-wythoff", {"A=2", {{1, 3}, {2, 6}, {4, 10}}, {{1, 2}, {3, 5}}}},
      {"grundys-game", {"", {{2}, {4}, {7}, {10}, {20}, {23}}, {{3}, {13}, {21}}}},
      {"kayles", {"", {{0}}, {{1}, {2}, {12}}}},
      {"laskers-nim", {"", {{0}}, {{1}, {4}}}},
      {"maharaja", {"", {{1, 3}, {2, 6}, {4, 5}}, {{1, 2}, {3, 5}}}},
      {"misere-nim-3", {"", {{1, 1, 1}, {0, 0, 1}, {1, 2, 3}}, {{0, 0, 0}, {0, 1, 1}}}},
      {"misere-wythoff", {"", {{0, 1}, {2, 2}, {3, 5}}, {{0, 0}, {1, 2}}}},
      {"moores-nim", {"", {{1, 1, 1}, {5, 5, 5}}, {{1, 2, 3}, {0, 4, 4}}}},
      {"nim", {"", {{0}}, {{1}, {9}}}},
      {"nim-3", {"", {{1, 2, 3}, {0, 4, 4}}, {{1, 1, 1}, {3, 5, 7}}}},
      {"octal", {"D=0,7", {{1}, {5}, {9}, {15}}, {{2}, {8}, {10}}}},
      {"staircase-nim", {"", {{2, 7, 2}, {0, 3, 0}}, {{1, 0, 2}}}},
      {"stones", {"N=5 K=2 L=3", {{5}, {3}}, {{2}, {4}}}},
      {"subtract-a-square", {"", {{2}, {5}, {7}, {10}, {34}}, {{3}, {8}, {25}}}},
      {"subtraction", {"S=1,3,4", {{2}, {7}, {9}}, {{4}, {8}}}},
      {"take-away", {"K=3", {{4}, {20}}, {{3}, {21}}}},
      {"three-pile-wythoff", {"", {{0, 1, 2}, {1, 3, 3}}, {{0, 0, 13}, {0, 11, 11}, {5, 5, 5}}}},
  };
}
// clang-format on

TEST(Catalogue, HasGamesThatTellTheirRulesAndGiveTheirKnownResults) {
  const std::map<std::string, KnownGame> known = known_games();
  EXPECT_EQ(files_in(project_path("games"), ".game").size(), known.size())
      << "add the new game here";
  for (const auto& [name, game] : known) {
    EXPECT_TRUE(answer_to("games " + name).starts_with("# ")) << name;
    if (game.lost.empty()) continue;
    std::string queries;
    for (const auto* positions : {&game.lost, &game.won}) {
      for (const Coordinates& position : *positions) {
        for (const mpz_class& coordinate : position) queries += coordinate.get_str() + " ";
        queries += "\n";
      }
    }
    const Finished run =
        ask("solve " + name + " --batch - --format json " + game.parameters, queries);
    EXPECT_EQ(run.err, "") << name;
    const std::vector<std::string> answers = lines_of(run.out);
    ASSERT_EQ(answers.size(), game.lost.size() + game.won.size()) << name;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      EXPECT_TRUE(has(answers[i], i < game.lost.size() ? "\"lose\"" : "\"win\"")) << name;
    }
  }
}

}  // namespace
}  // namespace whowins::test
