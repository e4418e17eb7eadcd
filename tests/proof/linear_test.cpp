#include <gtest/gtest.h>

#include <algorithm>

#include "proof/proving.hpp"

namespace whowins::test {
namespace {

using check::Value;
using discover::Status;

std::string proved_statement(const std::string& game, const Question& question = {}) {
  const discover::Report report = prove(game, question);
  EXPECT_EQ(report.status, Status::proved) << game;
  return report.statement;
}

std::string loses_where(const std::string& condition) {
  return "The player to move loses exactly where " + condition + ".";
}

TEST(LinearProof, SolvesStonesForAllParametersInAFewLines) {
  const std::string statement = proved_statement("stones");
  EXPECT_LT(std::count(statement.begin(), statement.end(), '\n'), 10) << statement;
  EXPECT_NE(statement.find("loses in 2 turns where (L + M) % 2 == 0"), std::string::npos);
}

TEST(LinearProof, IsCreditedInTheLogThoughOthersTriedForShorterWords) {
  const auto has_answered = [](const std::string& line) {
    return line.starts_with("linear: answered");
  };
  EXPECT_EQ(std::ranges::count_if(prove("stones").log, has_answered), 1);
}

TEST(LinearProof, GuessesRemaindersAndComparisons) {
  EXPECT_EQ(proved_statement("take-away", {{{"K", {3}}}}), loses_where("n % 4 == 0"));
  EXPECT_EQ(proved_statement("position a, b\nmove (a - k, b) for k in 1..a\n"
                             "move (a, b - k) for k in 1..b"),
            loses_where("a == b"));
  EXPECT_EQ(proved_statement("position a, b\nmove (a - k, b) for k in 1..4\n"
                             "move (a, b - k) for k in 1..4"),
            loses_where("(a - b) % 5 == 0"));
  EXPECT_EQ(proved_statement("param G\nposition n in 0..G\nmove (n + k) for k in 1..2"),
            loses_where("(G - n) % 3 == 0"));
}

TEST(LinearProof, FindsPeriodsBeyondAnyTable) {
  const rules::Arguments billion{{"K", {1'000'000'000}}};
  EXPECT_EQ(proved_statement("take-away", {billion}), loses_where("n % 1000000001 == 0"));
  EXPECT_EQ(proved_statement("take-away", {billion, Value::grundy}),
            "The Grundy value is n % 1000000001.");
}

TEST(LinearProof, GivesGrundyValues) {
  EXPECT_EQ(proved_statement("nim", {.value = Value::grundy}), "The Grundy value is n.");
  EXPECT_EQ(proved_statement("position n\nmove (n - k) for k in 2..n", {.value = Value::grundy}),
            "The Grundy value is n / 2.");
}

TEST(LinearProof, NeedsARankWherePlayCanLoop) {
  const std::string statement = proved_statement(
      "position n\nmove (n - k) for k in [-1, 1, 2] if n % 3 == 0 or k > 0\n"
      "move (n) if n % 3 == 1\nwin by reaching n == 0",
      {.lose = "n == 0", .draw = "n >= 3"});
  EXPECT_NE(statement.find("draws"), std::string::npos);
  EXPECT_NE(proved_statement("position n\nmove (n - k) for k in 1..2\nmove (n) if n % 3 == 1")
                .find("the least n"),
            std::string::npos);
}

TEST(LinearProof, FindsARankOnARing) {
  EXPECT_EQ(prove("param N in 3..\nposition p in 0..N - 1\nmove ((p + k) % N) for k in 1..2\n"
                  "win by reaching p == 0")
                .status,
            Status::proved);
}

TEST(LinearProof, SurvivesLayersWithEmptyPieces) {
  EXPECT_EQ(
      prove("param X in 1.., Y in 1..\nposition n\nmove (n - X)\nmove (n - Y)", {.last_effort = 0})
          .status,
      Status::unknown);
}

TEST(LinearProof, KeepsTheRangesOfGivenParameters) {
  // N is at least K, so 5 is always in range.
  const std::string game =
      "param N in 0.., K in 0..N\nposition n in 0..N\nwin by reaching N >= 5\nmisere";
  EXPECT_EQ(prove(game, {{{"K", {5}}}, Value::outcome, "1"}).status, Status::proved);
  EXPECT_EQ(prove(game, {{{"K", {4}}}, Value::outcome, "1"}).counterexample, (check::State{4, 0}));
}

TEST(LinearProof, TakesRemaindersBySymbolicParameters) {
  EXPECT_EQ(proved_statement("take-away"), loses_where("n % (K + 1) == 0"));
  EXPECT_EQ(proved_statement("take-away", {.value = Value::grundy}),
            "The Grundy value is n % (K + 1).");
  EXPECT_EQ(proved_statement("param P in 1.., Q in P..\nposition n\nmove (n - k) for k in P..Q"),
            loses_where("n % (P + Q) < P"));
  EXPECT_EQ(proved_statement("param K in 1.., G\nposition n in 0..G\nmove (n + k) for k in 1..K"),
            loses_where("(G - n) % (K + 1) == 0"));
  EXPECT_EQ(prove("param K in 1..\nposition a, b\nmove (a - k, b) for k in 1..K\n"
                  "move (a, b - k) for k in 1..K",
                  {.lose = "a % (K + 1) == b % (K + 1)"})
                .status,
            Status::proved);
}

TEST(LinearProof, LeavesGuessesWithManyRemaindersToAutomata) {
  const discover::Report report = prove(
      "position a, b\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..6\n"
      "move (a - k, b - k) for k in 1..6",
      {.last_effort = 0});
  EXPECT_EQ(report.method, "automaton");
  EXPECT_NE(report.statement.find("\n    or "), std::string::npos) << report.statement;
}

const std::string any_digit_rules = "position n\nmove (n - d) for d in digits(n) if d > 0\n";

TEST(Guess, IsOnlyCheckedWhereNoMethodFits) {
  const discover::Report digits = prove(any_digit_rules);
  EXPECT_EQ(digits.status, Status::checked);
  EXPECT_EQ(digits.statement, loses_where("n % 10 == 0"));
  EXPECT_TRUE(digits.region.starts_with("n in 0.."));
}

TEST(Claim, IsProvedRefutedOrChecked) {
  const rules::Arguments three{{"K", {3}}};
  EXPECT_EQ(prove("take-away", {.arguments = three, .lose = "not n & 3"}).status, Status::proved);
  EXPECT_EQ(prove("take-away", {.arguments = three, .grundy = "n % 4"}).status, Status::proved);
  EXPECT_EQ(prove("take-away", {.arguments = three, .grundy = "n % 5"}).counterexample,
            check::State{4});
  EXPECT_EQ(prove("take-away", {.lose = "n % 2 == 0"}).counterexample, (check::State{2, 2}));
  EXPECT_EQ(prove("cow-checkers", {.lose = "x + y == 0"}).counterexample, (check::State{1, 2}));
  EXPECT_EQ(prove(any_digit_rules, {.lose = "n % 10 == 0", .last_effort = 0}).status,
            Status::checked);
}

TEST(Claim, IsTestedAroundItsOwnNumbers) {
  const std::string game = "param K in 1..\nposition n\nmove (n - k) for k in 1..K\nmisere";
  for (const auto& [flaw, state] : {std::pair("K != 777", check::State{777, 1}),
                                    {"n < 1000 * K", check::State{1, 1001}},
                                    {"n / 7 < 1001", check::State{1, 7007}}}) {
    const discover::Report report =
        prove(game, {.lose = std::string("n % (K + 1) == 1 and ") + flaw, .last_effort = 0});
    EXPECT_EQ(report.counterexample, state) << flaw;
    EXPECT_EQ(report.note, "There may be a smaller counterexample.");
  }
  EXPECT_EQ(prove("divisor-game", {.lose = "n % 2 and n != 401", .last_effort = 0}).counterexample,
            check::State{401});
}

TEST(Claim, IsTestedOnASmallerTableWhereTheUsualOneIsTooSlow) {
  const std::string misere_kayles =
      "position n\nsplit (a) + (n - k - a) for k in 1..2 for a in 0..n - k\nmisere";
  EXPECT_EQ(prove(misere_kayles, {.lose = "n == 1", .last_effort = 0}).counterexample,
            check::State{4});
}

TEST(Claim, IsCheckedOnlyInsideTheDeclaredRanges) {
  const std::string game =
      "param A in 2.., B in A + 1..\nposition n\nmove (n - 1) if any(d for d in digits(A*B))";
  const std::string region = prove(game, {.lose = "n % 2 == 0", .last_effort = 0}).region;
  EXPECT_TRUE(region.starts_with("A in 2..")) << region;
  EXPECT_NE(region.find("B in 3.."), std::string::npos) << region;
}

TEST(Claim, AndAGuessAreTestedAroundTheNumbersOfTheRules) {
  const std::string game =
      "param K in 1..\nposition n\nmove (n - k) for k in 1..K\nmove (0) if n == 5000";
  EXPECT_EQ(prove(game, {.lose = "n % (K + 1) == 0", .last_effort = 0}).status, Status::refuted);
  EXPECT_EQ(prove(game, {.last_effort = 0}).status, Status::unknown);
}

TEST(Guess, InventsNoRemainder) {
  const discover::Report report = prove(
      "players \"Cat\", \"Mouse\"\nparam N in 2..\nposition c in 1..N, m in 1..N\n"
      "move (c + d, m) for d in [-1, 1] if player == 1\n"
      "move (c, m + d) for d in [-1, 1] if player == 2\n\"Cat\" wins if c == m",
      {.last_effort = 0});
  EXPECT_EQ(report.statement, loses_where("player == 2"));
  EXPECT_EQ(report.note.find("remainder"), std::string::npos);
}

TEST(Statement, AnswersTheQuestionInPlainWords) {
  EXPECT_TRUE(proved_statement("position x in 1.., y in 1..\n"
                               "split (k, y) + (x - k, y) for k in 1..x - 1\n"
                               "split (x, k) + (x, y - k) for k in 1..y - 1")
                  .ends_with("loses exactly when x % 2 == 1 and y % 2 == 1."));
  EXPECT_TRUE(
      proved_statement("position n\nmove (n / 2) if n > 0\nmove (n - 1)").ends_with("or n == 0."));
  EXPECT_TRUE(proved_statement("position n\nmove (n - 1)\nmove (n - 2)\nmove (n / 3) if n > 0")
                  .starts_with("Write n in base 3,\nand read its digits"));
}

}  // namespace
}  // namespace whowins::test
