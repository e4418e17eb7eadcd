// `--where-grundy`, by each method of proof.

#include "discover/where_grundy.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "check/nim_heap.hpp"
#include "present/latex.hpp"
#include "proof/comparing.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

Proof where_grundy(const Game& game, int value, const std::string& claim = "") {
  Solver solver(game);
  const ProofOptions options{.where_grundy = value};
  return claim.empty() ? solver.prove(Value::outcome, options)
                       : solver.prove(Claim{.lose = claim}, options);
}

void expect_level(const Game& game, int value, const std::string& words, const std::string& claim) {
  const Proof found = where_grundy(game, value);
  ASSERT_EQ(found.status, Proof::Status::proved) << found.statement;
  EXPECT_NE(found.statement.find(words), std::string::npos) << found.statement;
  EXPECT_EQ(found.statement.find("player"), std::string::npos) << found.statement;
  EXPECT_EQ(Solver(game).verify(found.certificate()).statement, found.statement);
  EXPECT_EQ(where_grundy(game, value, claim).status, Proof::Status::proved);
  const std::string far = "(" + claim + ") != (" + game.coordinates()[0].name + " == 1e13)";
  EXPECT_EQ(where_grundy(game, value, far).status, Proof::Status::refuted);
}

TEST(WhereGrundy, ComesFromAPeriod) {
  expect_level(Game::load("take-away").set("K", 3), 2,
               "The Grundy value is 2 exactly where n % 4 == 2.", "n % 4 == 2");
  EXPECT_EQ(where_grundy(Game::load("kayles"), 9).statement, "The Grundy value is never 9.");
}

TEST(WhereGrundy, ComesFromAFormula) {
  expect_level(Game::load("nim"), 5, "The Grundy value is 5 exactly where n == 5.", "n == 5");
}

TEST(WhereGrundy, ComesFromAnAutomaton) {
  expect_level(Game::load("nim-3"), 1, "The Grundy value is 1 exactly when", "a xor b == c xor 1");
}

TEST(WhereGrundy, ZeroIsWhereThePlayerLoses) {
  expect_level(Game::load("cow-checkers"), 0, "Beatty pair",
               "min(x, y) == (abs(x - y) + isqrt(5*(x - y)**2)) / 2");
}

TEST(WhereGrundy, AHeapBesideTheGameLosesAtItsValue) {
  const rules::Rules game = rules_of(
      "position nim_heap, y\nmove (nim_heap - k, y - k / 2) for k in 1..3\nmove (nim_heap, y / 2) "
      "if y > 0\n"
      "win by reaching nim_heap == y + 2\n");
  Budget budget;
  const rules::Rules alone = rules::bind(game, {}, budget);
  const rules::Rules beside = rules::bind(check::beside_nim_heap(game, 3), {}, budget);
  const auto values = search::solve_by_reference(
      alone, {.window = search::Window{{0, 0}, {9, 9}}, .needs{.grundy = true}}, budget);
  const search::Window window{{0, 0, 0}, {9, 9, 3}};
  const auto outcomes = search::solve_by_reference(beside, {.window = window}, budget);
  window.for_each([&](const Position& at) {
    EXPECT_EQ(outcomes.solution->verdict(at).outcome == Outcome::lose,
              values.solution->verdict({at[0], at[1]}).grundy.value == at[2]);
    return Next::proceed;
  });
}

TEST(WhereGrundy, IsEnglishInLatexToo) {
  Budget budget;
  check::Subject subject(rules_of("nim-3"), {}, budget);
  EXPECT_NE(present::to_latex("every position", "The sum is not a multiple of 3.", subject)
                .find("not a multiple"),
            std::string::npos);
}

TEST(WhereGrundy, NeedsOnlyTheRangesToBeLinear) {
  const Game game =
      Game::parse("position n\nmove (n / 2)\nmove (n / 4)\nwin by reaching n*n == 0\n");
  EXPECT_EQ(where_grundy(game, 1).status, Proof::Status::proved);
}

TEST(WhereGrundy, RejectsAStatementWithNoTerms) {
  const Game game = Game::load("nim-3");
  nlohmann::json file = nlohmann::json::parse(where_grundy(game, 1).certificate());
  file["proof"]["reading"]["terms"] = nlohmann::json::array();
  EXPECT_EQ(Solver(game).verify(file.dump()).status, Proof::Status::rejected);
}

TEST(WhereGrundy, NeedsEveryPlayToEnd) {
  const Game game = Game::parse("position n\nmove (n - 1)\nmove (n) if n % 2 == 1\n");
  EXPECT_NE(where_grundy(game, 0).status, Proof::Status::proved);
  std::string forged = Solver(game).prove().certificate();
  forged.insert(1, R"("where_grundy": "0",)");
  EXPECT_EQ(Solver(game).verify(forged).status, Proof::Status::rejected);
  EXPECT_THROW(where_grundy(Game::load("misere-nim-3"), 1), Error);
}

}  // namespace
}  // namespace whowins::test
