// More numerations, and guesses from other tables than the plain box.

#include "discover/numerations.hpp"

#include <gtest/gtest.h>

#include "discover/automaton_learner.hpp"
#include "discover/cover_learner.hpp"
#include "discover/engine_tables.hpp"
#include "discover/hunt.hpp"
#include "discover/periodic_guess.hpp"
#include "present/automaton_reading.hpp"
#include "present/digit_patterns.hpp"
#include "proof/comparing.hpp"
#include "proof/members.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using automata::Numeration;

TEST(Numerations, HaveNames) {
  for (const char* name : {"fibonacci", "Zeckendorf", "1,1", "ostrowski-1", "fraenkel(1, 1)"})
    EXPECT_EQ(discover::numeration_named(name), Numeration::fibonacci()) << name;
  for (const char* name : {"3", "base-3", "Base 3", "base3", "ternary"})
    EXPECT_EQ(discover::numeration_named(name), Numeration::base(3)) << name;
  EXPECT_EQ(discover::numeration_named("fraenkel-2-2"), Numeration::with_recurrence(3, 2));
  EXPECT_EQ(discover::numeration_named("4,-1"), Numeration::with_recurrence(4, -1));
  for (const char* name : {"", "1", "17", "roman", "2,5", "1,1,1,1", "99999999999999999999", "2.5"})
    EXPECT_THROW(discover::numeration_named(name), Error) << name;
}

TEST(Numerations, OnlyTheChosenOneIsUsed) {
  const Finished run = run_whowins({"prove", "take-away", "K=2", "--numeration", "tribonacci"});
  EXPECT_NE(run.out.find("(automaton)"), std::string::npos) << run.out;
  EXPECT_NE(run.out.find("Tribonacci numeration"), std::string::npos);
  EXPECT_EQ(run_whowins({"prove", "nim-3", "--numeration", "roman"}).exit, 2);
}

TEST(Numerations, ProveFraenkelsGame) {
  const std::string rules =
      "position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n"
      "move (x - k, y - l) for k in 1..x for l in k..min(y, 2*k)\n"
      "move (x - l, y - k) for k in 1..y for l in k..min(x, 2*k)";
  const discover::Report report = prove(rules + "\n");
  ASSERT_EQ(report.status, discover::Status::proved);
  EXPECT_NE(report.statement.find("ends in an even number of zeros"), std::string::npos);
  expect_as_reference(*report.proof, 24);
  EXPECT_TRUE(checker_refuses(*report.proof, rules + "\nmove (x - 1, y - 3) if x > 1e13\n"));
}

TEST(Numerations, TheTriplesAreThePlacesInTheTribonacciWord) {
  std::string word = "a";
  while (word.size() < 2000) {
    std::string longer;
    for (const char letter : word) longer += letter == 'a' ? "ab" : letter == 'b' ? "ac" : "a";
    word = longer;
  }
  std::array<std::vector<std::int64_t>, 3> places{{{0}, {0}, {0}}};
  for (std::int64_t i = 0; i < std::ssize(word); ++i) places.at(word[i] - 'a').push_back(i + 1);
  Budget budget;
  const automata::Automaton triples = automata::tribonacci_triple(0, budget);
  for (std::size_t n = 0; n < places[2].size(); ++n) {
    const automata::Tuple triple{places[0][n], places[1][n], places[2][n]};
    ASSERT_TRUE(contains(triples, spell(triple, Numeration::tribonacci()))) << n;
  }
  const Integer end = places[2].back();
  EXPECT_EQ(count_members(triples, {0, 0, 0}, {end, end, end}, budget), std::ssize(places[2]));
}

TEST(EngineTables, GiveAnAutomatonFromTheLostCellsAlone) {
  Budget budget;
  discover::Study study(
      rules_of("position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n"
               "move (x - k, y - k) for k in 1..min(x, y)\nwin by reaching x + y <= 4\n"),
      {}, budget);
  const auto table = discover::list_lost(study, study.natural(budget), 5000, budget);
  ASSERT_TRUE(table);
  const auto learnt = discover::learn_automata(*table, Numeration::fibonacci(), budget);
  ASSERT_TRUE(learnt);
  const check::AutomaticGame game(study.natural(budget), Numeration::fibonacci(), budget);
  EXPECT_TRUE(game.flaws(*learnt, budget).is_empty());
}

TEST(EngineTables, ALinearTableFindsWhatAFewSamplesMiss) {
  Budget budget;
  discover::Study study(rules_of("cow-checkers"), {}, budget);
  const auto fails = [&](const std::string& ratio) {
    const std::string claim = "min(x, y) == " + ratio;
    return discover::fails_in_linear_table(study, {.lose = study.parse(claim, "test")}, budget);
  };
  EXPECT_TRUE(fails("abs(x - y) * 89 / 55"));
  EXPECT_FALSE(fails("abs(x - y) * 161803398 / 1e8"));
}

TEST(Patterns, PeriodsBesideABandGiveAnAutomaton) {
  const auto is_lost = [](std::int64_t x, std::int64_t y) {
    return x == y + 2 ? x % 3 == 0 : x < 4 || (x > y ? (x + y) % 3 == 1 : y % 5 == 0);
  };
  constexpr std::int64_t side = 100;
  discover::NaturalTable table{check::Value::outcome, {side, side}, {false, false}};
  for (std::int64_t cell = 0; cell < side * side; ++cell)
    table.cells.push_back(is_lost(cell / side, cell % side) ? discover::NaturalTable::lost
                                                            : discover::NaturalTable::won);
  Budget budget;
  const auto lost = discover::guess_periodic(table, budget);
  ASSERT_TRUE(lost);
  for (std::int64_t i = 0; i < 3000; ++i) {
    const std::int64_t x = i * i % 9973;
    const std::int64_t y = i % 2 == 0 ? i * 77 % 8191 : std::abs(x - i % 7);
    ASSERT_EQ(contains(*lost, spell(automata::Tuple{x, y}, Numeration::base(2))), is_lost(x, y))
        << i;
  }
}

TEST(Patterns, LookPastTheEndings) {
  const std::string rules =
      "position a, b, c\nmove (t, b, c) for t in 0..a - 1\nmove (a, t, c) for t in 0..b - 1\n"
      "move (a, b, t) for t in 0..c - 1\nlose by reaching a == b + 1 and a % 2 == 0 and c == 0";
  const discover::Report report = prove(rules + "\n", {.last_effort = 0});
  ASSERT_EQ(report.status, discover::Status::proved);
  expect_as_reference(*report.proof, 8);
}

TEST(SortedHeaps, ACoverFindsRemaindersBetweenWalls) {
  discover::SampleTable table;
  table.axes.assign(3, {.centre = 0, .high = 13, .cut_high = true});
  const auto is_wanted = [](const discover::SampleTable::Offsets& at) {
    return (at[0] + at[1] + at[2]) % 3 == 1 ? at[0] + at[1] >= 2 * at[2]
                                            : at[0] % 2 == 0 && at[0] > at[1];
  };
  for (std::size_t cell = 0; cell < std::size_t{14} * 14 * 14; ++cell)
    table.labels.push_back(is_wanted(table.offsets_of(cell)) ? 1 : 0);
  Budget budget;
  const auto pieces = discover::learn_cover(table, 1, budget);
  ASSERT_TRUE(pieces);
  const auto context = std::make_shared<check::SetContext>();
  for (int i = 0; i < 300; ++i) {
    const discover::SampleTable::Offsets far{i * 7 % 101, i * 13 % 89, i * 5 % 83};
    const auto holds = [&](const check::Conjunction& piece) {
      return !check::IntegerSet::of(context, 3, piece).after({far[0], far[1], far[2]}).is_empty();
    };
    ASSERT_EQ(std::ranges::any_of(*pieces, holds), is_wanted(far)) << i;
  }
}

TEST(SortedHeaps, AFormulaHoldsInEveryOrder) {
  Budget budget;
  discover::Study study(rules_of("nim-3"), {}, budget);
  const check::AutomaticGame game(study.natural(budget), Numeration::base(2), budget);
  const auto lost = [&](check::Reading::Kind kind, const char* text) {
    return *present::meaning({kind, {study.parse(text, "test")}}, check::Value::outcome, game,
                             budget)
                .lost;
  };
  EXPECT_TRUE(lost(check::Reading::Kind::sorted, "a == 1 or c == 7") ==
              lost(check::Reading::Kind::formula, "min(a, b, c) == 1 or max(a, b, c) == 7"));
}

}  // namespace
}  // namespace whowins::test
