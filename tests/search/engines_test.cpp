#include "search/engines.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "rules/bind.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "search/shaped_games.hpp"

namespace whowins::test {
namespace {

using search::Needs;
using search::Request;
using search::Solution;
using search::Window;

constexpr Needs only_outcomes{};
constexpr Needs with_moves{.move = true, .all_moves = true};
constexpr Needs with_turns{.move = true, .turns = true};
constexpr Needs with_grundy{.move = true, .grundy = true};

std::string shown(const Position& position) {
  std::string text;
  for (const Integer& value : position) text += " " + std::to_string(value.word());
  return text;
}

const search::EngineEntry& engine_called(std::string_view name) {
  const auto found = std::ranges::find(search::engines(), name, &search::EngineEntry::name);
  if (found == search::engines().end()) throw std::logic_error("there is no such engine");
  return *found;
}

/// In the shortest turns, so that the engine pauses wherever it can.
std::unique_ptr<Solution> solve_with(std::string_view engine, const rules::Rules& rules,
                                     const Request& request, std::int64_t turn = 1) {
  Budget budget;
  const search::Problem problem(rules, request);
  std::unique_ptr<search::Searcher> searcher = engine_called(engine).start(problem, budget);
  do {
    budget.begin_turn(turn, [] {});
  } while (searcher->advance() == plan::Trial::State::paused);
  budget.end_turn();
  return searcher;
}

/// One game, solved by the reference on a window from 0, to which other engines are held.
class Match {
 public:
  Match(const std::string& text, int side)
      : rules_(rules::bind(rules::parse_rules(text, "test.game"), {}, budget_)) {
    for (std::size_t i = 0; i < rules_.coordinates.size(); ++i) {
      const bool is_player = i == rules_.named_coordinates();
      const rules::Expr& lowest = rules_.coordinates[i].lowest;
      window_.lowest.push_back(rules::is_number(lowest) ? lowest->value : 0);
      window_.highest.emplace_back(is_player ? 2 : side);
    }
    rules::Evaluator evaluator(rules_, budget_);
    window_.for_each([&](const Position& cell) {
      if (evaluator.in_range(cell)) cells_.push_back({cell});
      return Next::proceed;
    });
    const Needs all{true, true, !rules_.has_splits(), true};
    truth_ = search::solve_by_reference(rules_, {.games = cells_, .needs = all}, budget_).solution;
  }

  /// False if the engine declines the game. "search" stands for whichever is chosen.
  bool agrees(std::string_view engine, const Needs& needs) {
    try {
      const auto whole = solve(engine, {.window = window_, .needs = needs});
      for (const Parts& game : cells_) expect_same_verdict(*whole, game, needs);
      expect_same_losers(*whole);
      // A lone query may make an engine cover less, or meet its positions in another order.
      for (const std::size_t index :
           {cells_.size() - 1, cells_.size() * 2 / 3, cells_.size() / 5}) {
        const Parts& game = cells_[index];
        const auto lone = solve(engine, {.games = {game}, .needs = needs});
        expect_same_verdict(*lone, game, needs);
        expect_right_moves(*lone, game, needs);
        for (const Parts& unasked : cells_) {
          if (lone->judge(unasked).outcome != Outcome::unknown)
            expect_same_verdict(*lone, unasked, {});
        }
      }
      const auto batch = solve(engine, {.games = cells_, .needs = needs});
      for (std::size_t i = 0; i < cells_.size(); i += 1 + cells_.size() / 100) {
        expect_right_moves(*batch, cells_[i], needs);
      }
      if (needs.move && !rules_.has_splits()) expect_wins_to_end(*batch);
      return true;
    } catch (const plan::Declined&) {
      return false;
    }
  }

 private:
  std::unique_ptr<Solution> solve(std::string_view name, const Request& request) {
    if (name == "search") return search::solve(rules_, request, budget_).solution;
    return solve_with(name, rules_, request);
  }

  void expect_same_verdict(Solution& found, const Parts& game, const Needs& needs) {
    const Verdict want = truth_->judge(game);
    const Verdict got = found.judge(game);
    const bool has_grundy = needs.grundy && !rules_.why_no_grundy();
    if (got.outcome != want.outcome || (needs.turns && got.turns != want.turns) ||
        (has_grundy && got.grundy != want.grundy)) {
      throw std::logic_error("the verdicts differ at" + shown(game[0]));
    }
  }

  void expect_right_moves(Solution& found, const Parts& game, const Needs& needs) {
    if (!needs.move) return;
    const std::vector<Parts> winning = truth_->winning_moves(game).value();
    const auto sorted = [](Parts parts) {
      std::sort(parts.begin(), parts.end());
      return parts;
    };
    std::set<Parts> wanted;
    for (const Parts& move : winning) wanted.insert(sorted(move));
    if (needs.all_moves) {
      std::set<Parts> listed;
      for (const Parts& move : found.winning_moves(game).value_or(std::vector<Parts>{{}}))
        listed.insert(sorted(move));
      if (listed != wanted) throw std::logic_error("the winning moves differ at" + shown(game[0]));
    }
    const auto move = found.best_move(game);
    if (!wanted.empty() && (!move || !wanted.contains(sorted(*move)))) {
      throw std::logic_error("the move does not win at" + shown(game[0]));
    }
    if (move && truth_->judge(game).outcome == Outcome::draw &&
        truth_->judge(*move).outcome != Outcome::draw) {
      throw std::logic_error("the move does not keep the draw at" + shown(game[0]));
    }
    if (move && needs.turns && truth_->judge(game).turns.is_known() &&
        truth_->judge(*move).turns.value + 1 != truth_->judge(game).turns.value) {
      throw std::logic_error("the move is not the best at" + shown(game[0]));
    }
  }

  /// The winner's moves, with every reply of the loser, must hold no loop.
  void expect_wins_to_end(Solution& found) {
    std::map<Position, bool> is_finished;
    const auto follow = [&](const auto& self, const Position& from) -> void {
      if (!window_.contains(from) || rules::Evaluator(rules_, budget_).ending(from)) return;
      const auto [entry, is_new] = is_finished.try_emplace(from, false);
      if (!is_new && !entry->second) throw std::logic_error("the moves go round at" + shown(from));
      if (!is_new) return;
      if (truth_->verdict(from).outcome == Outcome::lose) {
        rules::Evaluator(rules_, budget_).for_each_move(from, [&](const Parts& reply) {
          self(self, reply[0]);
          return Next::proceed;
        });
      } else if (const auto move = found.best_move({from})) {
        self(self, (*move)[0]);
      }
      entry->second = true;
    };
    for (std::size_t i = 0; i < std::min<std::size_t>(cells_.size(), 300); ++i) {
      if (truth_->judge(cells_[i]).outcome != Outcome::draw) follow(follow, cells_[i][0]);
    }
  }

  void expect_same_losers(Solution& found) {
    std::vector<Position> wanted;
    for (const Parts& game : cells_) {
      if (truth_->judge(game).outcome == Outcome::lose) wanted.push_back(game[0]);
    }
    std::vector<Position> listed;
    if (found.for_each_lost(window_, [&](const Position& cell) { listed.push_back(cell); })) {
      std::sort(listed.begin(), listed.end());
      if (listed != wanted) throw std::logic_error("the lists of lost positions differ");
    }
    if (window_.volume() != std::ssize(cells_)) return;
    if (found.count(window_, Outcome::lose).value_or(std::ssize(wanted)) != std::ssize(wanted)) {
      throw std::logic_error("the counts of lost positions differ");
    }
  }

  Budget budget_;
  rules::Rules rules_;
  Window window_;
  std::vector<Parts> cells_;
  std::unique_ptr<Solution> truth_;
};

/// The share of random games, in percent, that the engine took. It must agree on those, and so must
/// the search as a whole on all of them.
int share_taken(std::string_view engine, int seeds, int side, const std::vector<Needs>& all_needs,
                const std::function<std::string(Dice&)>& make_game) {
  int taken = 0;
  for (int seed = 0; seed < seed_count(seeds); ++seed) {
    Dice dice(seed);
    const std::string text = make_game(dice);
    const Needs& needs = all_needs[static_cast<std::size_t>(seed) % all_needs.size()];
    try {
      Match match(text, side);
      const bool was_taken = match.agrees(engine, needs);
      taken += was_taken ? 1 : 0;
      if (!was_taken && !match.agrees("search", needs)) throw std::logic_error("no engine took it");
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what() << ", with seed " << seed << ":\n" << text;
    }
  }
  return 100 * taken / seed_count(seeds);
}

TEST(Lines, AgreesOnBoards) {
  EXPECT_GE(share_taken("lines", 60, 14, {with_moves},
                        [](Dice& dice) { return game_of_lines(dice, 2, false); }),
            90);
}

TEST(Lines, AgreesInThreeDimensions) {
  EXPECT_EQ(share_taken("lines", 30, 5, {with_moves},
                        [](Dice& dice) { return game_of_lines(dice, 3, false); }),
            100);
}

TEST(Lines, IsNotFooledByNearMisses) {
  EXPECT_LE(share_taken("lines", 80, 12, {with_moves},
                        [](Dice& dice) { return game_of_lines(dice, 2, true); }),
            20);
}

TEST(Sieve, AgreesOnRacesToATotal) {
  EXPECT_EQ(share_taken("sieve", 40, 50, {with_moves}, &game_of_counting_up), 100);
}

TEST(Sieve, AgreesOnFixedAmounts) {
  EXPECT_EQ(share_taken("sieve", 80, 150, {with_moves},
                        [](Dice& dice) { return game_of_amounts(dice, false); }),
            100);
}

TEST(Sieve, IsNotFooledByNearMisses) {
  const auto near_miss = [](Dice& dice) {
    // These functions refuse a heap below 0.
    for (;;) {
      std::string text = game_of_amounts(dice, true);
      if (text.find("in -") == std::string::npos ||
          (text.find("isqrt(n)") & text.find("bitlength")) == std::string::npos)
        return text;
    }
  };
  EXPECT_LE(share_taken("sieve", 120, 60, {with_moves}, near_miss), 30);
}

TEST(SparseSpace, AgreesOnCuts) {
  EXPECT_EQ(share_taken("sparse-space", 40, 70, {with_grundy, with_moves},
                        [](Dice& dice) { return game_of_cuts(dice, false); }),
            100);
}

TEST(SparseSpace, AgreesWithOtherSplitsBesideTheCuts) {
  EXPECT_GE(share_taken("sparse-space", 40, 40, {with_grundy, with_moves},
                        [](Dice& dice) { return game_of_cuts(dice, true); }),
            90);
}

TEST(Intervals, AgreesOnLoopsDrawsAndTurns) {
  EXPECT_GE(share_taken("intervals", 150, 40, {with_turns, with_moves},
                        [](Dice& dice) { return game_of_progressions(dice, false); }),
            90);
}

TEST(Intervals, AgreesOnBoards) {
  EXPECT_GE(share_taken("intervals", 60, 9, {with_turns, with_moves, only_outcomes},
                        &board_of_progressions),
            80);
}

TEST(Intervals, IsNotFooledByNearMisses) {
  EXPECT_EQ(share_taken("intervals", 40, 40, {with_turns},
                        [](Dice& dice) { return game_of_progressions(dice, true); }),
            0);
}

TEST(TableEngine, AgreesWhilePlayEnds) {
  EXPECT_EQ(share_taken("table", 120, 12, {only_outcomes, with_moves, with_turns, with_grundy},
                        [](Dice& dice) { return shapeless_game(dice, false); }),
            100);
}

TEST(TableEngine, AgreesOnSplits) {
  EXPECT_EQ(share_taken("table", 20, 30, {with_moves, with_grundy},
                        [](Dice& dice) { return game_of_cuts(dice, true); }),
            100);
}

TEST(TableEngine, GivesWayWhereLoopsMatter) {
  const int share =
      share_taken("table", 100, 12, {only_outcomes, with_moves, with_turns, with_grundy},
                  [](Dice& dice) { return shapeless_game(dice, true); });
  EXPECT_GT(share, 10);
  EXPECT_LT(share, 90);
}

TEST(GraphEngine, AgreesOnLoops) {
  EXPECT_EQ(share_taken("graph", 60, 12, {with_moves, with_turns, with_grundy},
                        [](Dice& dice) { return shapeless_game(dice, true); }),
            100);
}

/// Sizes at which blocks, long rows, sparse values and sweeps come into play. The reference is too
/// slow there, so two engines that it has vouched for are held to each other.
void expect_same_at_size(const std::string& text, const Window& window, std::string_view fast,
                         const Needs& needs = {}) {
  SCOPED_TRACE(text);
  Budget budget;
  const rules::Rules rules = rules::bind(rules::parse_rules(text, "test.game"), {}, budget);
  const Request request{.window = window, .needs = needs};
  const auto found = solve_with(fast, rules, request);
  const auto wanted = solve_with("table", rules, request, 1'000'000);
  window.for_each([&](const Position& cell) {
    const Verdict a = found->verdict(cell);
    const Verdict b = wanted->verdict(cell);
    if (a.outcome == b.outcome && a.outcome != Outcome::unknown &&
        (!needs.grundy || a.grundy == b.grundy) && (!needs.turns || a.turns == b.turns))
      return Next::proceed;
    ADD_FAILURE() << "they differ at" << shown(cell);
    return Next::stop;
  });
}

std::string text_of(std::string_view game) {
  return std::string(rules::catalogue_entry(game).text);
}

TEST(LargerGames, Lines) {
  expect_same_at_size(text_of("maharaja"), {{0, 0}, {150, 700}}, "lines");
  expect_same_at_size(
      "position x, y\nmove (x - k, y) for k in 1..x\nmove (x - k, y - k) for k in 1..x\nmove (x, y "
      "- 3)\nmove (x, y - 70)",
      {{0, 0}, {12, 9000}}, "lines");
  expect_same_at_size(text_of("three-pile-wythoff"), {{0, 0, 0}, {15, 20, 140}}, "lines");
}

TEST(LargerGames, LinesFindWythoffsPairsOnLongRows) {
  constexpr int side = 20'000;
  std::set<Position> wanted;
  std::set<int> used;
  for (int low = 0, gap = 0; low + gap <= side; ++low) {
    if (used.contains(low)) continue;
    wanted.insert({Position{low, low + gap}, Position{low + gap, low}});
    used.insert(low + gap++);
  }
  const auto rules = rules::parse_rules(text_of("cow-checkers"), "test.game");
  const Window window{{0, 0}, {side, side}};
  std::set<Position> listed;
  solve_with("lines", rules, {.window = window})->for_each_lost(window, [&](const Position& cell) {
    listed.insert(cell);
  });
  EXPECT_TRUE(listed == wanted);
}

TEST(LargerGames, NativeSweepsThatRememberAndUnroll) {
  expect_same_at_size(text_of("cow-digit"), {{0}, {3000}}, "reference");
  expect_same_at_size(text_of("fibonacci-nim"), {{0, 0}, {50, 50}}, "reference");
  expect_same_at_size(
      "position n\nmove (n xor 3 << i) for i in 0..10 if n >> i & 1 == 0 and n >> i & 2\n"
      "move (n - a*b) for a in 2..n % 7 for b in a..n % 41 step 3 if a != b\nmisere",
      {{0}, {2000}}, "reference");
}

TEST(LargerGames, Sieve) {
  expect_same_at_size(text_of("subtract-a-square"), {{0}, {60'000}}, "sieve");
  expect_same_at_size(
      "position n\nmove (n - k) for k in [3, 7, 16383, 16384, 16385, 20011, 33000]\nmisere",
      {{0}, {90'000}}, "sieve");
}

TEST(LargerGames, SparseSpace) {
  expect_same_at_size("position n\nsplit (a) + (n - k - a) for k in 1..2 for a in 0..(n - k) / 2",
                      {{0}, {1500}}, "sparse-space", with_grundy);
  expect_same_at_size(
      "position n\nsplit (a) + (n - 2 - a) for a in 0..n / 2\nmove (0) if n == 1\nmove (n - 2)",
      {{0}, {1500}}, "sparse-space", with_grundy);
}

TEST(LargerGames, Intervals) {
  expect_same_at_size(
      "position n\nmove (t) for t in n - isqrt(n)..n - 2 step 2\nmove (n / 3) if n > 0",
      {{0}, {20'000}}, "intervals", with_turns);
}

TEST(LargerGames, ALongGameNeedsNoDeepStack) {
  Budget budget;
  const auto rules = rules::bind(
      rules::parse_rules("position n\nmove (n - 1) if n % 5 != 7", "test.game"), {}, budget);
  const Parts game{{300'001}};
  const auto solved = search::solve(rules, {.games = {game}, .needs = with_turns}, budget);
  EXPECT_EQ(solved.engine, "table");
  EXPECT_EQ(solved.solution->judge(game).turns, Measure::of(300'001));
}

search::Solved solved_at(const std::string& text, const Position& position) {
  Budget budget;
  const auto rules = rules::bind(rules::parse_rules(text, "test.game"), {}, budget);
  search::Solved solved = search::solve(rules, {.games = {{position}}}, budget);
  solved.solution.reset();
  return solved;
}

TEST(Lines, AgreesWhereAnAxisIsRefilledOrARayIsCutShort) {
  const Window corner{{0, 0, 0}, {2, 0, 0}};
  expect_same_at_size(
      "position x in 0.., y in 0..1, z\nmove (x - 1, y + 1, z)\nmove (x, y - 1, z + 1)\n"
      "move (x, y, z - 3*k) for k in 1..z",
      corner, "lines");
  const std::string wide =
      "position x, a, b, c, d, e, f, g\n"
      "move (x - k, a, b, c, d, e, f, g) for k in 1..min(x, 3) + a + b + c + d + e + f + g";
  EXPECT_NE(solved_at(wide, {4, 0, 0, 0, 0, 0, 0, 0}).engine, "lines");
}

TEST(Choice, GoesByShapeAndNotBySpelling) {
  for (const std::string moves :
       {"move (p - k, q) for k in 1..p\nmove (p, q - k) for k in 1..q",
        "move (p, r) for r in 0..q - 1\nmove (r, q) for r in 0..p if r != p",
        "move (p - k*a, q - k*(1 - a)) for a in [0, 1] for k in 1..p + q",
        "move (p - k, q - k) for k in 1..(p < q ? p : q)\nmove (p, q - k) for k in 1..10**6",
        "move (p - k, q - k) for k in 1..p if p <= q\nmove (p - k, q - k) for k in 1..q if p > q",
        "let d = q - p\nmove (r, r + d) for r in max(0, -d)..p - 1",
        "move (p - a, q - b) for a in 0..p for b in 0..q if a + b > 0 and (a == 0 or b == 0 or a "
        "== b)"}) {
    EXPECT_EQ(solved_at("position p, q\n" + moves, {3000, 4000}).engine, "lines") << moves;
  }
  EXPECT_EQ(solved_at("position p in 0..5000, q in 0..5000\nmove (p + k, q) for k in 1..5000\nmove "
                      "(p, r) for r in q + 1..5000",
                      {1, 2})
                .engine,
            "lines");
  EXPECT_EQ(solved_at("position h\nmove (r) for r in 0..h - 1 if isprime(h - r)", {3000}).engine,
            "sieve");
  EXPECT_EQ(
      solved_at("position h\nsplit (h - b) + (b) for b in 1..h - 1 if b != h - b", {3000}).engine,
      "sparse-space");
  EXPECT_EQ(
      solved_at("position h in 0..9000\nmove (h + 2*k) for k in -700..700\nwin by reaching h == 8",
                {3000})
          .engine,
      "intervals");
}

TEST(Choice, ReadsClampedPartsAsCuts) {
  const std::string treblecross =
      "position n\nsplit (max(0, i - 3)) + (max(0, n - i - 2)) for i in 1..n";
  EXPECT_EQ(solved_at(treblecross, {3000}).engine, "sparse-space");
  expect_same_at_size(treblecross, {{0}, {300}}, "sparse-space", with_grundy);
}

TEST(Choice, FindsANearbyEndingOnAnEndlessBoard) {
  EXPECT_EQ(solved_at("position n in ..\nmove (n - k) for k in 1..5\nmove (n*n) if n % 3\n"
                      "win by reaching n == 23 or abs(n) > 2**63",
                      {28})
                .engine,
            "graph");
}

TEST(Choice, DoesNotCreepAlongAnEndingThatBoundsCannotDecide) {
  EXPECT_EQ(solved_at("position n\nmove (n + 1)\nwin by reaching n == n", {5}).engine, "table");
}

TEST(Choice, SeesWhereAGrowingHeapStops) {
  for (const std::string moves : {"move (n + k) for k in 1..900\nwin by reaching n >= 50000",
                                  "move (n + k) for k in 1..min(900, 50000 - n)",
                                  "move (n + k) for k in 1..900 if n + k <= 50000"}) {
    EXPECT_EQ(solved_at("position n\n" + moves, {0}).engine, "sieve") << moves;
  }
}

TEST(LongLoops, StopWhereTheTargetsLeaveTheBoard) {
  for (const std::string move :
       {"(n - k) for k in 1..10**18", "(n - k*k) for k in 1..10**18 if n != 5",
        "(n / 2 - k) for k in 1..10**18 if 2**k <= n"}) {
    Budget budget = Budget().with_steps(1'000'000);
    const auto rules = rules::parse_rules("position n\nmove " + move, "test.game");
    EXPECT_NO_THROW(search::solve(rules, {.window = Window{{0}, {99}}}, budget)) << move;
  }
}

TEST(Choice, NamesTheLineThatPreventsAFasterEngine) {
  const auto solved = solved_at(
      "position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..min(y, 50)",
      {60, 60});
  EXPECT_EQ(solved.reasons.at(0),
            "lines: line 3 does not plainly allow every multiple of its direction");
}

}  // namespace
}  // namespace whowins::test
