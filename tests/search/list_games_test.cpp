#include "search/list_games.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "rules/bind.hpp"
#include "rules/parser.hpp"
#include "search/engines.hpp"
#include "solve/start.hpp"

namespace whowins::test {
namespace {

using search::Needs;
using search::Request;
using search::Solved;

Solved solve_by(std::string_view name, const rules::Rules& rules, const Request& request,
                Budget& budget) {
  const auto engine = std::ranges::find(search::engines(), name, &search::EngineEntry::name);
  search::Search search(rules, request, budget, {engine, 1});
  while (search.advance() == plan::Trial::State::paused) {
  }
  return search.take();
}

void expect_alike(search::Solution& found, search::Solution& truth, const Parts& game,
                  const Needs& needs) {
  const Verdict got = found.judge(game);
  const Verdict want = truth.judge(game);
  EXPECT_EQ(got.outcome, want.outcome);
  EXPECT_TRUE(got.score == want.score);
  EXPECT_TRUE(!needs.turns || got.turns == want.turns);
  EXPECT_TRUE(!want.grundy.is_known() || !needs.grundy || got.grundy == want.grundy);
  EXPECT_TRUE(!needs.all_moves || found.winning_moves(game) == truth.winning_moves(game));
  if (!needs.move) return;
  const auto move = found.best_move(game);
  if (want.score.is_known()) {
    EXPECT_TRUE(move == truth.best_move(game));
  } else if (want.outcome == Outcome::win && truth.best_move(game)) {
    EXPECT_EQ(truth.judge(move.value()).outcome, Outcome::lose);
  }
}

/// The start alone, and if `side` is not 0 the window up to it. False if the engine declines.
bool agrees(std::string_view engine, const std::string& text, int side, Needs needs) {
  Budget budget;
  const rules::Rules unbound = rules::parse_rules(text, "test.game");
  const rules::Rules rules = rules::bind(unbound, {}, budget);
  needs.turns &= !rules.has_splits() && !rules.has_scores();
  std::vector<Request> requests{{.games = {solve::start_for(unbound, {}, budget)}, .needs = needs}};
  if (side > 0) {
    const std::size_t width = rules.coordinates.size();
    search::Window window{Position(width, 1), Position(width, side)};
    if (rules.has_player) window.highest.back() = 2;
    requests.push_back({.window = window, .needs = {.turns = needs.turns, .grundy = needs.grundy}});
  }
  rules::Evaluator evaluator(rules, budget);
  for (const Request& request : requests) {
    Solved found;
    try {
      found = solve_by(engine, rules, request, budget);
    } catch (const plan::Declined&) {
      return false;
    }
    const Solved truth = search::solve_by_reference(rules, request, budget);
    request.for_each_position([&](const Position& position) {
      if (evaluator.in_range(position))
        expect_alike(*found.solution, *truth.solution, {position}, request.needs);
      return Next::proceed;
    });
  }
  return true;
}

/// In percent of the games that the reference takes.
int share_taken(std::string_view engine, int seeds, int side,
                const std::function<std::string(Dice&)>& make_game) {
  const std::vector<Needs> all_needs{{},
                                     {.move = true, .all_moves = true},
                                     {.move = true, .turns = true},
                                     {.move = true, .grundy = true}};
  int taken = 0;
  int sound = 0;
  for (int seed = 0; seed < seed_count(seeds) && !testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const std::string text = make_game(dice);
    SCOPED_TRACE(text);
    const Needs& needs = all_needs[static_cast<std::size_t>(seed) % (engine == "lines" ? 2 : 4)];
    try {
      agrees("reference", text, side, needs);
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find("for ever"), std::string::npos) << error.what();
      continue;
    }
    ++sound;
    taken += agrees(engine, text, side, needs) ? 1 : 0;
  }
  EXPECT_GT(sound, seed_count(seeds) * 3 / 4);
  return 100 * taken / std::max(sound, 1);
}

Solved solved(const std::string& text, const rules::Arguments& arguments, rules::Rules& rules,
              Budget& budget, Parts& start) {
  const rules::Rules unbound = rules::parse_rules(text, "test.game");
  rules = rules::bind(unbound, arguments, budget);
  start = solve::start_for(unbound, arguments, budget);
  return search::solve(rules, {.games = {start}}, budget);
}

/// The engine that answers for the start within so many steps, and its verdict.
std::pair<std::string, Verdict> answer(const std::string& text,
                                       const rules::Arguments& arguments = {},
                                       std::int64_t steps = 100'000'000) {
  Budget budget = Budget().with_steps(steps);
  rules::Rules rules;
  Parts start;
  const Solved found = solved(text, arguments, rules, budget, start);
  return {found.engine, found.solution->judge(start)};
}

TEST(ListGames, TheTableAgreesOnScores) {
  EXPECT_GE(share_taken("table", 80, 12, &game_with_scores), 60);
}

TEST(ListGames, TheTableAgreesOnSlidingWindows) {
  EXPECT_GE(share_taken("table", 80, 0, &game_with_windows), 75);
}

TEST(ListGames, TheTableAgreesOnNestedLoops) {
  EXPECT_EQ(share_taken("table", 20, 12, &game_with_nested_loops), 100);
}

TEST(ListGames, ARollingTableAgreesAndForgetsItsRows) {
  int rolled = 0;
  for (int seed = 0; seed < seed_count(60); ++seed) {
    Dice dice(seed);
    const std::string text = game_of_short_steps(dice);
    SCOPED_TRACE(text);
    Budget budget;
    const rules::Rules unbound = rules::parse_rules(text, "test.game");
    const rules::Rules rules = rules::bind(unbound, {}, budget);
    const Request request{.games = {solve::start_for(unbound, {}, budget)}};
    try {
      const Solved found = solve_by("table", rules, request, budget);
      const Solved truth = search::solve_by_reference(rules, request, budget);
      expect_alike(*found.solution, *truth.solution, request.games[0], {});
      rolled += found.solution->verdict({70, 4}).outcome == Outcome::unknown ? 1 : 0;
    } catch (const plan::Declined&) {
      continue;  // Play loops, or a score needs more than a word.
    }
  }
  EXPECT_GE(rolled, seed_count(60) / 2);
}

TEST(ListGames, TheGraphAgreesOnListsAsPositions) {
  EXPECT_GE(share_taken("graph", 80, 0, &game_on_a_list), 60);
  EXPECT_EQ(share_taken("graph", 60, 0, &list_game_with_loops), 100);
}

TEST(ListGames, TheGraphAgreesOnScores) {
  EXPECT_GE(share_taken("graph", 30, 12, &game_with_scores), 60);
}

TEST(ListGames, TheGraphAgreesOnGraphs) {
  EXPECT_EQ(share_taken("graph", 80, 11, &game_on_a_graph), 100);
}

TEST(ListGames, TheTableAgreesOnGraphsWithNoLoop) {
  EXPECT_GE(share_taken("table", 80, 11, &game_on_a_graph), 10);
}

TEST(ListGames, TheTableAgreesOnRepeatedParts) {
  EXPECT_EQ(share_taken("table", 40, 12, &game_with_repeated_parts), 100);
}

TEST(ListGames, LinesAgreeOnListedCells) {
  EXPECT_EQ(share_taken("lines", 40, 12, &rays_with_listed_cells), 100);
}

TEST(ListGames, TheMemoAgreesOnListsAsPositions) {
  EXPECT_GE(share_taken("memo", 200, 0, &game_on_a_list), 75);
}

TEST(ListGames, AScoreBeyondAWordIsExact) {
  const auto [engine, verdict] =
      answer("position n\nmove (n - 1) gain n % 2 == 0 ? 2**62 : -2**62\nstart (4000)");
  EXPECT_EQ(verdict.score.value.to_string(), (Integer(std::int64_t{1} << 62) * 4000).to_string());
  EXPECT_EQ(engine, "graph");
}

TEST(ListGames, ScoresAreRefusedWherePlayLoops) {
  EXPECT_THROW(answer("position n in 0..9\nmove ((n + 1) % 5) gain 1\nstart (7)"), Error);
  EXPECT_THROW(answer("position P[]\nmove (reversed(P)) gain 1\nstart ([1, 2])"), Error);
}

TEST(ListGames, ARowIsSweptInTheOrderThatItsMovesNeed) {
  constexpr int size = 1000;
  const auto [engine, verdict] = answer(
      "param N, A[N]\nposition l in 0..N, r in l..N\nmove (l + 1, r) gain sum(A[l..r - 1]) if l < "
      "r\n"
      "move (l, r - 1) gain max(A[l..r - 1]) if l < r\nstart (0, N)",
      {{"A", std::vector<Integer>(size, 1)}}, std::int64_t{5} * size * size);
  EXPECT_EQ(engine, "table");
  EXPECT_EQ(verdict.score.value.word(),
            size / 2);  // Each takes the sum, which falls by one a turn.
}

TEST(ListGames, TheBestOfAWindowTakesLinearWork) {
  constexpr std::int64_t size = 30'000;
  const std::string row = "param N, A[N]\nposition i in 0..N\nstart (0)\n";
  for (const std::string move : {"move (j) gain sum(A[i..j - 1]) for j in i + 1..N\n",
                                 "move (i + k) gain k for k in 1..N / 3\n"}) {
    const std::string text = std::string(row).insert(row.find("start"), move);
    const Verdict verdict = answer(text, {{"A", std::vector<Integer>(size, 1)}}, 500 * size).second;
    EXPECT_EQ(verdict.score.value.word(), move.starts_with("move (j)") ? size : size / 3);
  }
}

TEST(ListGames, ALongCycleTakesLinearWork) {
  constexpr std::int64_t size = 20'000;
  std::vector<Integer> arcs;
  for (std::int64_t v = 0; v < size; ++v) arcs.insert(arcs.end(), {2, v, (v + 1) % size});
  for (const std::string move : {"(b) for [a, b] in E if a == v", "(w) for w in neighbours(E, v)",
                                 "(e[1]) for e in E if e[..0] == [v]",
                                 "(w) for [a, b] in E for [u, w] in [[a, b], [b, a]] if v == u"}) {
    const auto [engine, verdict] = answer("param E[][2]\nposition v\nmove " + move + "\nstart (0)",
                                          {{"E", arcs}}, 2000 * size);
    EXPECT_EQ(verdict.outcome, Outcome::draw) << move;
  }
}

}  // namespace
}  // namespace whowins::test
