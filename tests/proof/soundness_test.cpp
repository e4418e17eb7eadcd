// Nothing false may ever be proved, or pass as a certificate.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "proof/proving.hpp"
#include "search/engines.hpp"
#include "support/files.hpp"

namespace whowins::test {
namespace {

using check::LinearSolution;
using check::State;
using discover::Status;

bool passes(const std::string& game, const LinearSolution& solution) {
  Budget budget;
  const auto subject =
      std::make_shared<discover::Study>(rules_of(game), rules::Arguments{}, budget);
  try {
    discover::certify(solution, subject, budget);
    return true;
  } catch (const check::Rejected&) {
    return false;
  }
}

TEST(Soundness, GamesWithNoKnownFormulaAreNotProved) {
  for (const char* game : {"grundys-game", "maharaja", "subtract-a-square"}) {
    EXPECT_EQ(prove(game, {.last_effort = 0}).status, Status::unknown) << game;
  }
}

TEST(Soundness, RulesThatChangeOnlyFarAway) {
  const std::string game = "position n\nmove (n - k) for k in 1..(n > 1e9 ? 3 : 2)";
  EXPECT_EQ(prove(game, {.lose = "n % 3 == 0"}).counterexample, State{1'000'000'002});
  EXPECT_FALSE(passes(game, {{{{"n % 3 == 0"}}}}));
  const discover::Report found = prove(game, {.last_effort = 1});
  ASSERT_EQ(found.status, Status::proved);
  Budget budget;
  for (int n = 999'999'990; n < 1'000'000'020; ++n) {
    const bool is_lost = n < 1'000'000'000 ? n % 3 == 0 : n % 4 == 3;
    EXPECT_EQ(found.proof->verdict({n}, budget).outcome == Outcome::lose, is_lost) << n;
  }
}

TEST(Soundness, AClaimThatFailsOnlyFarAway) {
  const rules::Arguments two{{"K", {2}}};
  EXPECT_EQ(prove("take-away", {.arguments = two, .lose = "n % 3 == 0 and n < 2e9"}).counterexample,
            State{2'000'000'001});
  EXPECT_EQ(prove("nim", {.grundy = "min(n, 5e9)"}).counterexample, State{5'000'000'001});
}

TEST(Soundness, RulesThatFailOnlyFarAway) {
  const std::string game = "position n\nmove (n - 1 / (n != 1e10))";
  EXPECT_NE(prove(game, {.last_effort = 0}).status, Status::proved);
  EXPECT_FALSE(passes(game, {{{{"n % 2 == 0"}}}}));
}

TEST(Soundness, DrawsAreNotWinsEvenWhereTheLocalConditionsHold) {
  const std::string swap = "position n in 0..1\nmove (1 - n)";
  EXPECT_EQ(prove(swap, {.lose = "n == 0"}).status, Status::refuted);
  EXPECT_FALSE(passes(swap, {{{{"n == 0"}}}}));
  EXPECT_FALSE(passes(swap, {.cases{{{"n == 0"}}}, .rank = "n"}));
  EXPECT_FALSE(passes(swap, {.grundy = "n"}));

  const std::string far_loop = "position n\nmove (n - 1) if n != 1e10\nmove (n + 1) if n == 1e10";
  EXPECT_NE(prove(far_loop, {.lose = "n % 2 == 0", .last_effort = 0}).status, Status::proved);
  const std::string endless = "position n\nmove (n + 1)";
  EXPECT_FALSE(passes(endless, {.cases{{{"n % 2 == 0"}}}, .rank = "-n"}));
  EXPECT_FALSE(passes(endless, {.cases{{{"n % 2 == 0"}}}, .rank = "max(1e9 - n, 0)"}));
}

TEST(Soundness, ACountdownThatEndsInADraw) {
  const std::string game = "position n\nmove (n - 1)\ndraw by reaching n == 0";
  EXPECT_EQ(prove(game, {.lose = "n % 2 == 1"}).counterexample, State{0});
  EXPECT_FALSE(passes(game, {{{{"n % 2 == 1"}}}}));
  EXPECT_FALSE(passes(game, {{{{"n % 2 == 1"}}, {{"n == 0"}, Outcome::draw}}}));
  EXPECT_EQ(prove(game).statement, "The player to move always draws.");
}

TEST(Soundness, LayersMustBeExactAndComplete) {
  const std::string game = "position n in 0..3\nmove (n - 1) if n < 3\nmove (n) if n == 3";
  const LinearSolution right{{{{"n == 0"}, Outcome::lose, 0},
                              {{"n == 1"}, Outcome::win, 1},
                              {{"n == 2"}, Outcome::lose, 2}},
                             Outcome::draw};
  EXPECT_TRUE(passes(game, right));
  LinearSolution wrong = right;
  wrong.cases.pop_back();
  EXPECT_FALSE(passes(game, wrong));
  wrong = right;
  wrong.cases[2].turns = 4;
  EXPECT_FALSE(passes(game, wrong));
  wrong = right;
  wrong.otherwise = Outcome::unknown;
  EXPECT_FALSE(passes(game, wrong));
  wrong = right;
  wrong.cases[0].where = {"n == 0 # or n == 3"};
  EXPECT_FALSE(passes(game, wrong));
}

TEST(Soundness, ALayerThatIsToldByItsDefinitionCountsItsTurns) {
  // A loss in 1 turn stands above the wins in 1 turn, and a draw by an ending has no move.
  const check::Alternatives many{"n == 5", "n == 7", "n == 9", "n == 11", "n == 13"};
  const std::string statement = present::statement_of(
      LinearSolution{{{many, Outcome::lose, 1}, {many, Outcome::win, 1}}, Outcome::draw});
  EXPECT_EQ(statement,
            "By the first line that holds, the player to move\n"
            "  loses in 1 turn where there are moves, and each leads to a win in fewer turns;\n"
            "  wins in 1 turn where some move leads to a loss at once;\n"
            "  draws anywhere else.");
}

TEST(Soundness, ACaseThatChangesNothingIsNotCalledExact) {
  const LinearSolution solution{{{{"n == 5"}}}, Outcome::lose};
  EXPECT_TRUE(passes("position n\nmove (n - 1) if n < 0", solution));
  EXPECT_EQ(present::statement_of(solution), "The player to move always loses.");
}

TEST(Soundness, NothingIsSaidOfAGameWithNoPosition) {
  EXPECT_THROW(prove("param K in 3..1\nposition n\nmove (n - K)"), Error);
}

TEST(Soundness, RemaindersByParametersMustRepeatWithTheRules) {
  const std::string start = "param K in 1..\nposition n\n";
  const std::string take = start + "move (n - k) for k in 1..K";
  const LinearSolution bachet{{{{"n % (K + 1) == 0"}}}};
  EXPECT_TRUE(passes(take, bachet));
  for (const char* twist : {" if n != 1e9", " if K != 1e9", " if n < 1e9 or k > 1",
                            "\nmove (0) if n == 1e9", "\nwin by reaching n == 4 * K + 2",
                            "\nmove (n - K - 1) if n > 1e9", "\nmove (n) if n % 2 == 1"}) {
    EXPECT_FALSE(passes(take + twist, bachet)) << twist;
  }
  for (const char* wrong : {"n % (K + 1) == 0 and n < 1e9", "n % (K + 1) == 0 or K == 1e9",
                            "n % (K + 2) == 0", "n / 2 * 2 % (K + 1) == 0", "n % (K - 1) == 0"}) {
    EXPECT_FALSE(passes(take, {{{{wrong}}}})) << wrong;
  }
  EXPECT_FALSE(passes(take, {.grundy = "min(n % (K + 1), 1e9)"}));
}

std::string random_game(std::mt19937& random, bool has_two) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(*(choices.begin() + random() % choices.size()));
  };
  std::string text = has_two ? "position a in 0.., b in 0.." + pick({"", "", "3"}) : "position a";
  for (auto moves = 1 + random() % 3; moves > 0; --moves) {
    const std::string target =
        has_two
            ? pick({"a - k, b", "a, b - k", "a - k, b - 1", "a - k, b + 1", "b, a", "a - 2, b - k"})
            : pick({"a - k", "a - k", "a - 2*k", "a - k % 2", "a > 9 ? a - k : a - 1"});
    text += fmt::format("\nmove ({}) for k in {}{}", target,
                        pick({"1..2", "1..3", "[1, 4]", "2..5", "1..a step 2", "[3]"}),
                        pick({"", "", "", " if a % 3 != 1", " if a > 4", " if player == 1"}));
  }
  return text + pick({"\n", "\n", "\nmisere", "\ndraw by reaching a == 2",
                      "\nlose by reaching a == 5", "\nwin by reaching a % 7 == 3"});
}

/// Compares a strip at the far side of a box, and the corner, and follows the proof's moves.
void expect_agreement(const std::string& game, proof::Proof& proof, int side) {
  Budget budget = patient_budget();
  const rules::Rules& rules = proof.subject().rules();
  search::Window window{Position(rules.named_coordinates(), 0),
                        Position(rules.named_coordinates(), 7)};
  window.highest[0] = side;
  if (rules.has_player) window.lowest.emplace_back(1), window.highest.emplace_back(2);
  const search::Needs needs{.turns = true, .grundy = proof.value() == check::Value::grundy};
  const auto reference =
      search::solve_by_reference(rules, {.window = window, .needs = needs}, budget);
  rules::Evaluator evaluator(rules, budget);
  window.for_each([&](const Position& position) {
    if (!evaluator.in_range(position)) return Next::proceed;
    const Verdict expected = reference.solution->verdict(position);
    const Verdict found = proof.verdict(position, budget);
    const bool agrees = found.outcome == expected.outcome &&
                        (found.turns.is_unknown() || found.turns == expected.turns) &&
                        (!needs.grundy || found.grundy == expected.grundy);
    EXPECT_TRUE(agrees) << game << "\nat " << proof.subject().describe(position);
    return agrees ? Next::proceed : Next::stop;
  });
}

TEST(Soundness, ProofsOfRandomGamesAgreeWithTheReferenceBeyondTheirTables) {
  const char* wanted = std::getenv("WHOWINS_RANDOM_GAMES");
  const int games = wanted != nullptr ? std::stoi(wanted) : 24;
  std::mt19937 random(5);  // NOLINT(*-random-generator-seed)
  int proved = 0;
  for (int i = 0; i < games; ++i) {
    const bool has_two = i % 3 == 0;
    const std::string game = random_game(random, has_two);
    const bool wants_grundy = i % 2 == 0 && !rules_of(game).why_no_grundy();
    const discover::Report report = prove(
        game,
        {.value = wants_grundy ? check::Value::grundy : check::Value::outcome, .last_effort = 0});
    if (report.status != Status::proved) continue;
    ++proved;
    // At this effort a linear guess sees 300 positions of one heap, or 46 by 46 of two.
    expect_agreement(game, *report.proof, has_two ? 100 : 900);
  }
  RecordProperty("proved", proved);
  EXPECT_GT(proved, games / 2);
}

}  // namespace
}  // namespace whowins::test
