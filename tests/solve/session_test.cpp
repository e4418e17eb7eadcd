// The plan over searches and proofs, and what a solver keeps. Work is compared in steps.

#include <gtest/gtest.h>

#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "solve/answers.hpp"

namespace whowins::solve {
namespace {

struct Cost {
  std::string engine;
  Outcome outcome;
  std::int64_t steps;
};

Cost cost_of(Solver& solver, const Position& position, const rules::Arguments& arguments = {}) {
  Budget budget;
  const auto session = solver.session(arguments, budget);
  const search::Solved& solved = session->solve({.games = {{position}}}, budget);
  return {solved.engine, solved.solution->verdict(position).outcome, budget.steps_spent()};
}

TEST(DefaultEngine, TakesAboutTwiceTheStepsOfTheBetterMethod) {
  const rules::Rules rules = rules::load_rules("moores-nim");
  for (const auto& [position, better] : {std::pair(Position{9, 12, 15}, Engine::search),
                                         {Position{300, 400, 500}, Engine::formula}}) {
    Solver alone(rules, better, 1);
    Solver planned(rules, Engine::automatic, 1);
    const Cost best = cost_of(alone, position);
    const Cost found = cost_of(planned, position);
    EXPECT_EQ(found.engine, best.engine);
    EXPECT_EQ(found.outcome, best.outcome);
    EXPECT_LT(found.steps, 5 * best.steps / 2);
  }
}

TEST(DefaultEngine, IsNotStoppedByAFaultThatOnlyTheProverMeets) {
  const rules::Rules rules = rules::parse_rules(
      "position n\nmove (n - k) for k in 1..isqrt(n) + 0 / (n != 5)\nwin by reaching 6 <= n <= 999",
      "t");
  Solver solver(rules, Engine::automatic, 1);
  EXPECT_NE(cost_of(solver, {40'000}).outcome, Outcome::unknown);
}

TEST(DefaultEngine, LeavesATableToASearchThatCanListIt) {
  const rules::Rules rules = rules::load_rules("cow-checkers");
  Solver solver(rules, Engine::automatic, 1);
  Budget budget;
  solver.require_proof(solver.study({}, budget), check::Value::outcome, budget);
  const search::Request board{.window = search::Window{{0, 0}, {3'000'000, 3'000'000}}};
  EXPECT_EQ(solver.session({}, budget)->solve(board, budget).engine, "lines");
}

TEST(Session, KeepsItsTableAndItsProof) {
  const rules::Rules digits = rules::load_rules("cow-digit");
  Solver searcher(digits, Engine::search, 1);
  const Cost table = cost_of(searcher, {100'000});
  EXPECT_LT(cost_of(searcher, {100'000}).steps, table.steps / 100);

  const rules::Rules take_away = rules::load_rules("take-away");
  Solver prover(take_away, Engine::automatic, 1);
  const Cost proof = cost_of(prover, {Integer(1'000'000'000) * 1'000'000'000}, {{"K", {3}}});
  const Cost again = cost_of(prover, {Integer(1'000'000'000) * 1'000'000'001}, {{"K", {4}}});
  EXPECT_EQ(again.engine, "formula");
  EXPECT_EQ(again.outcome, Outcome::lose);
  EXPECT_LT(again.steps, proof.steps / 100);
}

TEST(Batch, GivesTheSameRepliesAndLogsOnAnyNumberOfThreads) {
  const rules::Rules rules = rules::load_rules("take-away");
  std::vector<Query> queries;
  for (int k = 1; k <= 24; ++k) {
    queries.push_back({{{"K", {k}}}, {{{Integer(k % 3 == 0 ? 1'000'000'000 : 10) * 300'000 + k}}}});
  }
  const auto transcript = [&](unsigned threads) {
    Solver solver(rules, Engine::automatic, threads);
    Budget budget;
    std::string text;
    for (const Reply& reply : answer(solver, queries, {.move = true}, budget)) {
      text +=
          to_string(reply.verdict.outcome) + (reply.move ? (*reply.move)[0][0].to_string() : "");
      for (const std::string& line : reply.method->reasons) text += line + "\n";
    }
    return text;
  };
  EXPECT_EQ(transcript(1), transcript(6));
}

TEST(Batch, OfManyParametersSharesOneProof) {
  const rules::Rules rules = rules::load_rules("take-away");
  std::vector<Query> queries;
  for (int k = 1; k <= 200; ++k) queries.push_back({{{"K", {k}}}, {{{100'000}}}});
  Solver solver(rules, Engine::automatic, 1);
  Budget budget;
  for (const Reply& reply : answer(solver, queries, {}, budget))
    EXPECT_EQ(reply.method->engine, "formula");
}

TEST(Batch, PassesOnAllThatStandsBeforeAFaultOfTheRules) {
  const rules::Rules rules = rules::parse_rules(
      "param K in 1..9\nposition n\nmove (n - 1) if 100 / (n - 5000*K) != 777", "t");
  const std::vector<Query> queries{{{{"K", {1}}}, {{{5}}}},
                                   {{{"K", {2}}}, {{{5}}}},
                                   {{{"K", {1}}}, {{{9005}}}},
                                   {{{"K", {3}}}, {{{5}}}}};
  for (const unsigned threads : {1U, 3U}) {
    Solver solver(rules, Engine::search, threads);
    Budget budget;
    int replies = 0;
    const auto count = [&](std::size_t /*index*/, const Reply& /*reply*/) { ++replies; };
    EXPECT_THROW(answer_each(solver, queries, {}, budget, {}, count), Error);
    EXPECT_EQ(replies, 2);
  }
}

TEST(Session, LooksAgainForAProofThatWasCutShort) {
  const rules::Rules rules = rules::load_rules("cow-checkers");
  Solver solver(rules, Engine::formula, 1);
  Budget budget;
  Budget brief = budget.with_steps(2'000'000);
  EXPECT_THROW(solver.session({}, budget)->solve({.games = {{{4, 6}}}}, brief), OutOfSteps);
  EXPECT_EQ(cost_of(solver, {4, 6}).outcome, Outcome::win);
}

TEST(Batch, PassesOnAReplyBeforeItSolvesALargerQuery) {
  const rules::Rules rules = rules::load_rules("cow-digit");
  Solver solver(rules, Engine::search, 1);
  Budget budget;
  std::vector<std::int64_t> spent;
  answer_each(solver, {{{}, {{{100}}}}, {{}, {{{1'000'000}}}}, {{}, {{{200}}}}}, {}, budget, {},
              [&](std::size_t /*index*/, const Reply& /*reply*/) {
                spent.push_back(budget.steps_spent());
              });
  ASSERT_EQ(spent.size(), 3);
  EXPECT_LT(spent[0], spent[1] / 10);
}

}  // namespace
}  // namespace whowins::solve
