// The reference engine against the definitions, against a direct search of sums, and against the
// closed forms of the two contest games.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "rules/bind.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "search/engines.hpp"
#include "support/messages.hpp"
#include "whowins/judge.hpp"

namespace whowins::test {
namespace {

constexpr search::Needs everything{true, true, true, true};

/// A game, solved by the reference engine.
struct Reference {
  Reference(const rules::Rules& unbound, const search::Request& request,
            const rules::Arguments& arguments = {}, const Budget& given = Budget())
      : budget(given),
        game(rules::bind(unbound, arguments, budget)),
        solution(search::solve_by_reference(game, request, budget).solution) {}
  Reference(const std::string& text, const search::Request& request, const Budget& given = Budget())
      : Reference(rules::parse_rules(text, "g"), request, {}, given) {}

  Budget budget;
  rules::Rules game;
  std::unique_ptr<search::Solution> solution;
};

class RandomGames {
 public:
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }

  /// Each `@` becomes a number from 0 to 4.
  std::string filled(std::string text) {
    for (char& letter : text)
      letter = letter == '@' ? static_cast<char>('0' + between(0, 4)) : letter;
    return text + "\n";
  }

  std::string some_of(const std::vector<const char*>& lines, int count) {
    std::string text;
    while (count-- > 0) {
      text +=
          filled(lines[static_cast<std::size_t>(between(0, static_cast<int>(lines.size()) - 1))]);
    }
    return text;
  }

  /// On x and y from 0 to 5, with loops, endings and different moves for the two players.
  std::string on_a_board() {
    std::string text = "position x in 0..5, y in 0..5\n";
    text += some_of({"move (x - 1 - @, y)", "move (x - @, y - 1)", "move (x - k, y) for k in 1..@",
                     "move (x - k, y - k) for k in 1..x", "move (x + 1, y - @) if y > @",
                     "move (y, x) if x % 3 == @", "move ((x*@ + y) % 6, (y + @) % 6) if x > @",
                     "move (x, y - player)", "move (x, y) if x + y == @"},
                    between(1, 4));
    return text +
           some_of({"win by reaching x == @", "lose by reaching x + y == @",
                    "draw by reaching x == @ and y == @", "\"Second\" wins if y == @", "misere"},
                   between(0, 2));
  }

  /// On one heap, where play always ends.
  std::string on_a_heap() {
    return "position n\n" +
           some_of({"move (n - 1 - @)", "move (n - k) for k in 1..@", "move (n / 2) if n > @",
                    "split (a) + (n - @ - a) for a in 1..n - 1", "split (1) + (1) + (n - 3 - @)"},
                   between(1, 3));
  }

 private:
  std::mt19937 random_{1};
};

/// The targets of a position; none where an ending holds.
std::set<Parts> targets_of(rules::Evaluator& evaluator, const Position& position) {
  std::set<Parts> targets;
  if (evaluator.ending(position)) return targets;
  evaluator.for_each_move(position, [&](const Parts& parts) {
    targets.insert(parts);
    return Next::proceed;
  });
  return targets;
}

/// What a position must be, given what the engine says of its targets. Since turns fall strictly,
/// only the true solution meets this everywhere.
Verdict by_definition(Reference& solved, const Position& position) {
  rules::Evaluator evaluator(solved.game, solved.budget);
  const std::set<Parts> targets = targets_of(evaluator, position);
  std::map<Outcome, std::set<Integer>> turns;
  std::set<Integer> values;
  bool always_ends = true;
  for (const Parts& target : targets) {
    const Verdict next = solved.solution->judge(target);
    turns[next.outcome].insert(next.turns.value);
    values.insert(next.grundy.value);
    always_ends &= next.grundy.is_known();
  }
  Integer missing;
  while (values.contains(missing)) missing += 1;
  const Measure grundy = always_ends ? Measure::of(missing) : Measure::none();
  if (targets.empty()) {
    return {evaluator.ending(position).value_or(solved.game.stuck_outcome()), Measure::of(0),
            grundy};
  }
  if (turns.contains(Outcome::lose)) {
    return {Outcome::win, Measure::of(*turns[Outcome::lose].begin() + 1), grundy};
  }
  if (turns.contains(Outcome::draw)) return {Outcome::draw, Measure::none(), grundy};
  return {Outcome::lose, Measure::of(*turns[Outcome::win].rbegin() + 1), grundy};
}

void expect_right_moves(Reference& solved, const Position& position) {
  rules::Evaluator evaluator(solved.game, solved.budget);
  search::Solution& solution = *solved.solution;
  const std::set<Parts> targets = targets_of(evaluator, position);
  std::vector<Parts> winning;
  for (const Parts& target : targets) {
    if (solution.judge(target).outcome == Outcome::lose) winning.push_back(target);
  }
  EXPECT_TRUE(solution.winning_moves({position}) == winning);

  const std::optional<Parts> move = solution.best_move({position});
  ASSERT_EQ(move.has_value(), !targets.empty());
  if (!move) return;
  ASSERT_TRUE(targets.contains(*move));
  const Verdict here = solution.verdict(position);
  const Verdict next = solution.judge(*move);
  EXPECT_EQ(next.outcome, here.outcome == Outcome::draw  ? Outcome::draw
                          : here.outcome == Outcome::win ? Outcome::lose
                                                         : Outcome::win);
  EXPECT_TRUE(here.outcome == Outcome::draw || next.turns.value == here.turns.value - 1);
}

TEST(ReferenceEngine, MeetsTheDefinitionsOnRandomGames) {
  RandomGames random;
  std::map<Outcome, int> seen;
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const std::string text = random.on_a_board();
    SCOPED_TRACE(text);
    const rules::Rules game = rules::parse_rules(text, "g");
    const search::Window window =
        game.has_player ? search::Window{{0, 0, 1}, {5, 5, 2}} : search::Window{{0, 0}, {5, 5}};
    Reference solved(game, {.window = window, .needs = everything});
    window.for_each([&](const Position& position) {
      const Verdict found = solved.solution->verdict(position);
      const Verdict wanted = by_definition(solved, position);
      ++seen[found.outcome];
      EXPECT_EQ(found.outcome, wanted.outcome);
      EXPECT_TRUE(found.turns == wanted.turns);
      EXPECT_TRUE(game.why_no_grundy() || found.grundy == wanted.grundy);
      expect_right_moves(solved, position);
      return HasFailure() ? Next::stop : Next::proceed;
    });
  }
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    EXPECT_GT(seen[outcome], 500) << to_string(outcome);
  }
  EXPECT_EQ(seen[Outcome::unknown], 0);
}

/// Plays a sum out, with no Grundy values.
class DirectSearch {
 public:
  explicit DirectSearch(const rules::Rules& game) : game_(game), evaluator_(game, budget_) {}

  std::set<Parts> moves(const Parts& sum) {
    std::set<Parts> found;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const Parts& left : targets_of(evaluator_, sum[i])) {
        Parts next = search::after_move(sum, i, left);
        std::sort(next.begin(), next.end());
        found.insert(next);
      }
    }
    return found;
  }

  /// Whether the player to move wins, and in how many turns.
  std::pair<bool, int> play(const Parts& sum) {
    if (const auto known = results_.find(sum); known != results_.end()) return known->second;
    std::set<int> wins;
    std::set<int> losses;
    for (const Parts& next : moves(sum)) {
      const auto [opponent_wins, turns] = play(next);
      (opponent_wins ? losses : wins).insert(turns + 1);
    }
    return results_[sum] = !wins.empty()     ? std::pair(true, *wins.begin())
                           : !losses.empty() ? std::pair(false, *losses.rbegin())
                                             : std::pair(game_.misere, 0);
  }

 private:
  const rules::Rules& game_;
  Budget budget_;
  rules::Evaluator evaluator_;
  std::map<Parts, std::pair<bool, int>> results_;
};

TEST(ReferenceEngine, SolvesSumsAndSplitsAsADirectSearchDoes) {
  RandomGames random;
  for (int round = 0; round < 240 && !HasFailure(); ++round) {
    const std::string text = random.on_a_heap() + (round % 3 == 2 ? "misere" : "");
    const bool with_turns = round % 3 == 1;
    Parts sum(static_cast<std::size_t>(random.between(1, 3)));
    for (Position& part : sum) part = {random.between(0, 5)};
    SCOPED_TRACE(fmt::format("round {}:\n{}", round, text));
    Reference solved(text, {.games = {sum}, .needs = {true, true, with_turns, false}});
    DirectSearch direct(solved.game);
    const auto [wins, turns] = direct.play(sum);
    const Verdict found = solved.solution->judge(sum);
    EXPECT_EQ(found.outcome, wins ? Outcome::win : Outcome::lose);
    EXPECT_TRUE(!with_turns || found.turns == Measure::of(turns));

    std::set<Parts> winning = direct.moves(sum);
    std::erase_if(winning, [&](const Parts& next) { return direct.play(next).first; });
    std::vector<Parts> listed = solved.solution->winning_moves(sum).value();
    for (Parts& move : listed) std::sort(move.begin(), move.end());
    std::sort(listed.begin(), listed.end());
    EXPECT_TRUE(listed == std::vector(winning.begin(), winning.end()));
    if (winning.empty()) continue;
    Parts move = solved.solution->best_move(sum).value();
    std::sort(move.begin(), move.end());
    EXPECT_TRUE(winning.contains(move));
    EXPECT_TRUE(!with_turns || direct.play(move).second == turns - 1);
  }
}

TEST(ReferenceEngine, RefusesSumsThatHaveNoClearMeaning) {
  const auto refusal = [](const char* text) {
    return refusal_of([&] { Reference(text, {.games = {{{2}, {3}}}}); });
  };
  EXPECT_TRUE(has(refusal("position n\nmove (n - 1)\nwin by reaching n == 0"), "the whole"));
  EXPECT_TRUE(has(refusal("position n in 0..3\nmove (n - 1)\nmove (n + 1)"), "for ever"));
  EXPECT_TRUE(has(refusal("position n\nsplit (n) + (0) if n > 0"), "for ever"));
}

TEST(ReferenceEngine, AgreesWithTheClosedFormOfCowCheckers) {
  const search::Window window{{0, 0}, {60, 60}};
  Reference solved(rules::load_rules("cow-checkers"), {.window = window});
  window.for_each([&](const Position& at) {
    EXPECT_EQ(solved.solution->verdict(at).outcome,
              judge::cow_checkers(at[0].to_mpz(), at[1].to_mpz()).outcome);
    return Next::proceed;
  });
}

TEST(ReferenceEngine, AgreesWithTheClosedFormOfStones) {
  const rules::Rules stones = rules::load_rules("stones");
  for (int n = 2; n <= 14; ++n) {
    for (int k = 1; k <= n; ++k) {
      for (int l = 1; l <= n; ++l) {
        Reference solved(stones, {.window = search::Window{{1}, {n}}},
                         {{"N", {n}}, {"K", {k}}, {"L", {l}}});
        for (int m = 1; m <= n; ++m) {
          ASSERT_EQ(solved.solution->verdict({m}).outcome,
                    m == l ? Outcome::lose : judge::stones(n, m, k, l).outcome)
              << n << " " << m << " " << k << " " << l;
        }
      }
    }
  }
}

TEST(ReferenceEngine, VisitsOnlyWhatTheQueryReachesAndHasNoDeepRecursion) {
  const Position huge{Integer(1'000'000'000) * 1'000'000'000};
  const Reference halving("position n\nmove (n / 2) if n > 0",
                          {.games = {{huge}}, .needs = everything});
  EXPECT_TRUE(halving.solution->verdict(huge).turns == Measure::of(60));
  const Reference counting("position n\nmove (n - 1)",
                           {.games = {{{200'001}}}, .needs = everything});
  EXPECT_TRUE(counting.solution->verdict({200'001}).turns == Measure::of(200'001));
}

TEST(ReferenceEngine, NeverGuessesWherePositionsGrow) {
  Limits limits;
  limits.memory_bytes = 1 << 20;
  const auto from_five = [&](const char* text) {
    return Reference(text, {.games = {{{5}}}, .needs = everything}, Budget(limits))
        .solution->verdict({5});
  };
  EXPECT_EQ(from_five("position n\nmove (n + 1)").outcome, Outcome::unknown);
  EXPECT_EQ(from_five("position n\nmove (n + 1) if n < 1e9").outcome, Outcome::unknown);
  EXPECT_TRUE(from_five("position n\nmove (n + 1) if n < 1000").turns == Measure::of(995));

  const Verdict quick = from_five("position n\nmove (n + 1) if n > 0\nmove (0) if n == 5");
  EXPECT_EQ(quick.outcome, Outcome::win);
  EXPECT_TRUE(quick.turns == Measure::of(1));
  EXPECT_TRUE(quick.grundy.is_unknown());
}

}  // namespace
}  // namespace whowins::test
