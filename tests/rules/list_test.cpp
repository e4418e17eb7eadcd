// Lists, text, scores and their statements, as docs/lists.md has them.
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "core/list_index.hpp"
#include "rules/bind.hpp"
#include "rules/evaluator.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "support/messages.hpp"

namespace whowins::test {
namespace {

using TextPairs = std::initializer_list<std::pair<const char*, const char*>>;

/// What a problem would print as `text`, with P a bound parameter and A a coordinate, both
/// [3, 1, 2]. So each case runs folded and unfolded. The printed expression must mean the same.
std::string list_value_of(const std::string& text) {
  Budget budget;
  const auto read = [](const std::string& value) {
    return rules::parse_rules(
        "param P[] = [3, 1, 2]\nposition A[], n\nmove (A, 0) let value = " + value, "g");
  };
  const auto value_in = [&](const rules::Rules& game) {
    const rules::Expr& expr = game.moves[0].clauses[0].expr;
    rules::Evaluator evaluator(game, budget);
    evaluator.set(0, unpack_argument(std::vector<Integer>{3, 1, 2}, 1));
    return rules::to_text(evaluator.datum(expr, {3, 3, 1, 2, 10}), expr->type);
  };
  const rules::Rules game = read(text);
  std::string value = value_in(game);
  EXPECT_EQ(value_in(read(rules::to_text(game.moves[0].clauses[0].expr, game))), value) << text;

  std::string on_the_parameter = text;
  std::ranges::replace(on_the_parameter, 'A', 'P');
  const rules::Rules bound =
      rules::bind(rules::parse_rules("param P[] = [3, 1, 2]\nposition n\nwin by reaching (" +
                                         on_the_parameter + ") == " + value,
                                     "g"),
                  {}, budget);
  EXPECT_TRUE(rules::Evaluator(bound, budget).ending({10})) << text;
  return value;
}

void expect_lists(TextPairs cases) {
  for (const auto& [text, value] : cases) EXPECT_EQ(list_value_of(text), value) << text;
}

/// Each with its gain, if it has one.
std::string listed_moves(const std::string& text, const Position& from) {
  Budget budget;
  const rules::Rules game = rules::bind(rules::parse_rules(text, "g"), {}, budget);
  rules::Evaluator evaluator(game, budget);
  std::string moves;
  evaluator.for_each_move(from, [&](const Parts& parts) {
    moves += (moves.empty() ? "" : "; ") + rules::to_text(parts, game);
    if (game.has_scores()) moves += " for " + evaluator.gain().to_string();
    return Next::proceed;
  });
  return moves;
}

// clang-format off
TEST(Lists, AreIndexedSlicedJoinedAndCompared) {
  expect_lists({{"A", "[3, 1, 2]"}, {"[]", "[]"}, {"[n, n + 1]", "[10, 11]"}, {"A[1]", "1"},
                {"A[1..]", "[1, 2]"}, {"A[..1]", "[3, 1]"}, {"A[1..1]", "[1]"}, {"A[9..2]", "[]"},
                {"A[3..]", "[]"}, {"A[..-1]", "[]"}, {"A + [n] + []", "[3, 1, 2, 10]"},
                {"[a*a for a in A if a > 1]", "[9, 4]"}, {"1..3", "[1, 2, 3]"},
                {"(1..9 step 4)[1]", "5"}, {"divisors(n)", "[1, 2, 5, 10]"}, {"digits(n)[0]", "1"},
                {"A < [3, 1, 2, 0]", "1"}, {"A < [3, 0, 9]", "0"}, {"A == [3, 1, 2]", "1"},
                {"[] < A <= A", "1"}, {"[n, 1] in [[1, 10], [10, 1]]", "1"}, {"[] in [A]", "0"},
                {"n - 8 in A", "1"}, {"[[], A][1][2]", "2"}, {"n > 0 ? [] : [A]", "[]"},
                {"min(A, [3, 2])", "[3, 1, 2]"}, {"max([A, [4]])", "[4]"}});
}

TEST(Lists, HaveTheirFunctions) {
  expect_lists({{"[len(A), sum(A), min(A), max(A), gcd(A), xor(A), any(A), all(A)]", "[3, 6, 1, 3, 1, 0, 1, 1]"},
                {"[sum(A[1..0]), gcd([]), xor([]), any([]), all([])]", "[0, 0, 0, 0, 1]"},
                {"gcd(6*a for a in A)", "6"}, {"xor(a + 1 for a in A)", "5"}, {"xor(1, 2, 4)", "7"},
                {"min(a for a in A if a > 5, default = -1)", "-1"}, {"max(A[2..1], default = n)", "10"},
                {"sorted(A)", "[1, 2, 3]"}, {"reversed(A)", "[2, 1, 3]"},
                {"replace(A, 0, n)", "[10, 1, 2]"}, {"replace([A, A], 1, 2, n)", "[[3, 1, 2], [3, 1, 10]]"},
                {"remove(A, 1)", "[3, 2]"}, {"without(A + A, 1)", "[3, 2, 3, 1, 2]"},
                {"without(A, 7)", "[3, 1, 2]"}, {"runs([3] + A)", "[[3, 3], [1], [2]]"},
                {"subsets(A[1..])", "[[], [1], [2], [1, 2]]"}, {"subsets(A, 2)", "[[3, 1], [3, 2], [1, 2]]"},
                {"subsets(A, 4)", "[]"}, {"neighbours([[1, 2], [3, 1], [2, 3]], 1)", "[2, 3]"},
                {"[u - v for [u, v] in [[5, 1], A[1..]]]", "[4, -1]"},
                {"sum(u*w let [u, _, w] = A)", "6"},
                {"[permutation(A), distinct(A + A), increasing(A[1..])]", "[1, 0, 1]"},
                {"[tree(3, [[1, 2], [3, 2]]), tree(3, [[1, 2], [2, 1]]), tree(2, [[1, 3]])]", "[1, 0, 0]"}});
}

TEST(Lists, KeepCharactersAsCharacters) {
  expect_lists({{"'a'", "'a'"}, {"'a' + 1", "98"}, {"\"ab\"[1]", "'b'"}, {"\"ab\" + ['c']", "\"abc\""},
                {"n > 0 ? 'x' : 'y'", "'x'"}, {"n > 0 ? 'x' : 0", "120"}, {"reversed(\"ab\")", "\"ba\""},
                {"max(\"ab\")", "'b'"}, {"runs(\"aab\")", "[\"aa\", \"b\"]"}, {"'a'..'c'", "\"abc\""},
                {"text(-n)", "\"-10\""}, {"text([104, 105])", "\"hi\""}, {"[] + \"ab\"", "\"ab\""},
                {"[c for c in \"a#b\" if c != '#']", "\"ab\""}, {"['\"']", "['\"']"}});
}

TEST(Lists, RefuseAMismatchBeforeRunningAndAFaultWhenReached) {
  for (const auto& [text, message] : TextPairs{
           {"A + 1", "'A' is a list: write A[i]"}, {"n[0]", "'n' is a number, not a function or a list"},
           {"[1, A]", "'A' is a list, but what goes with it is a number"}, {"sum([A])", "sum takes numbers"},
           {"A in A", "an item of that list is a number"}, {"len(n)", "where a list is needed"},
           {"n > 0 ? A : 0", "but what goes with it is a list"}, {"[u for [u, v] in A]", "a list of lists is needed"},
           {"A[0..2 step 2]", "a slice has no step"}, {"'ab'", "single quotes hold one"},
           {"[[[[[[[[[1]]]]]]]]]", "lists nest more than 8 deep"}, {"wins", "only 'output' can ask"},
           {"A[3]", "index 3 is out of range: the list has 3 items, from index 0, at A=[3, 1, 2] n=10"},
           {"A[1..3]", "index 3 is out of range"}, {"remove(A, -1)", "index -1 is out of range"},
           {"min(A[1..0])", "min of nothing"}, {"sum(u let [u, v] = A)", "2 names, but the list has 3"},
           {"text([256])", "not a character's code"}}) {
    EXPECT_TRUE(has(refusal_of([&text = text] { list_value_of(text); }), message)) << text;
  }
}

TEST(Lists, RefuseBadStatements) {
  for (const auto& [text, message] : TextPairs{
           {"position A[]\nmove (1)", "this is a number, but A is a list"},
           {"position sorted n", "only a list can be sorted"},
           {"param E[][2] in [1..2]\nposition n", "ranges for 1 columns"},
           {"position n\nmove (n - 1) gain 1 gain 2", "a move has one gain"},
           {"position n\nmove (n - 1) gain 1\nmisere", "no 'misere'"},
           {"position n\nmove (n - 1) gain 1\nwin by reaching n == 0", "end only by a score"},
           {"position n\nmove (n - 1) gain 1\nsplit (1) + (1)", "no 'split'"},
           {"position n\nmove (n - 1) times 2", "write 'split'"}}) {
    EXPECT_TRUE(has(refusal_of([&text = text] { rules::parse_rules(text, "g"); }), message)) << text;
  }
}
// clang-format on

TEST(Lists, AreSortedAndKeptInRangeByMoves) {
  EXPECT_EQ(listed_moves("position sorted A[] in 1..\nmove (replace(A, i, A[i] - 2)) for i in 0..2",
                         {3, 2, 3, 4}),
            "([1, 2, 4]); ([2, 2, 3])");
  EXPECT_EQ(
      listed_moves("position S[1..2] in \"ac\"\nmove (S + [c]) for c in \"abc\"\nmove (S[1..])",
                   {1, 'a'}),
      R"(("aa"); ("ac"))");
  EXPECT_EQ(listed_moves("position E[1][2] in [0..1, 5..6]\nmove ([[a, 5 + a]]) for a in 0..5",
                         {1, 2, 0, 5}),
            "([[0, 5]]); ([[1, 6]])");
}

TEST(Lists, GainsSeeEveryClauseAndOnlyTargetsInRange) {
  for (const char* move : {"move (n - k) gain 6 / (n - k + 1) for k in 1..3",
                           "move (n - k) if n > 0 gain 6 / (n - k + 1) for k in 1..3",
                           "move (n - k) for k in 1..3\n  gain 6 / (n - k + 1)"}) {
    EXPECT_EQ(listed_moves(std::string("position n\n") + move, {2}), "(1) for 3; (0) for 6");
  }
}

TEST(Lists, PartsRepeatAndCancelInPairs) {
  EXPECT_EQ(listed_moves("position n\nsplit (1) times n - 1 + (2) times 0 + (n - 3)", {3}),
            "(1) + (1) + (0)");
  EXPECT_EQ(listed_moves("position n\nsplit (1) times 1e30 + k for k in 0..1", {3}),
            "(1) + (1); (1)");
}

TEST(Lists, AnIndentedLetContinuesAMoveOnlyIfItMust) {
  EXPECT_EQ(listed_moves("position n\nmove (n - q) for k in 1..2\n  let q = k*k", {9}), "(8); (5)");
  EXPECT_EQ(listed_moves("position n\nmove (n - k) for k in 1..3\n  let q = 2\n  if k != q", {9}),
            "(8); (6)");
  EXPECT_EQ(
      listed_moves("position n\nmove (n - k) for k in 1..3 step 2\n  let step = sum(k for k in "
                   "1..3)\n  let k = 2\nmove (step + k)",
                   {9}),
      "(8); (6); (8)");
}

TEST(Lists, NewWordsStayFreeAsNames) {
  EXPECT_EQ(listed_moves("param gain = 1, times = 2, sorted = 3\nposition score\nlet runs(wins) = "
                         "wins + sorted\nmove (score - gain - runs(times))",
                         {9}),
            "(3)");
}

TEST(Lists, ShortTuplesLeavePlainRules) {
  const std::string knight =
      "position x, y\nmove (x - a, y - b) for [a, b] in [[2, -1], [1, 2]] if [x, y] not in [[4, "
      "4]]";
  Budget budget;
  EXPECT_EQ(unread_feature(rules::bind(rules::parse_rules(knight, "g"), {}, budget), {}),
            std::nullopt);
  EXPECT_EQ(listed_moves(knight, {5, 4}), "(3, 5); (4, 2)");
  EXPECT_EQ(listed_moves(knight, {4, 4}), "");
}

/// The reference engine sees only the rewritten rules, so it cannot judge the rewriting.
TEST(Lists, TakingTuplesApartChangesNoMove) {
  for (const char* move :
       {"move (x - a, y - b) for [a, b] in [[1, 0], [x, y], [2, 1]] if [a, b] != [y, 0]",
        "move (p[0], p[1]) let p = [y, x - 1] if p not in [[1, 1], [x, 0]] and p != [1, 2, 3]",
        "move (x, sum(r[0]*r[k] for r in [[1, 2], [y, 0]])) gain u for k in 0..1 let [u, _] = [k, "
        "x]",
        "move (u, v) for [a, b] in [[x, 1], [2, y]] for [u, v] in [[a, b], [b, a]] if u < x",
        "move (len(r), y) for r in [[1], [2, 3]] if [] == r[1..]"}) {
    Budget budget;
    const std::string text = std::string("position x, y\n") + move;
    const rules::Rules as_written = rules::parse_rules(text, "g");
    const rules::Rules bound = rules::bind(as_written, {}, budget);
    const auto moves_in = [&](const rules::Rules& game, const Position& from) {
      std::vector<std::pair<Parts, Integer>> moves;
      rules::Evaluator evaluator(game, budget);
      evaluator.for_each_move(from, [&](const Parts& parts) {
        moves.emplace_back(parts, evaluator.gain());
        return Next::proceed;
      });
      return moves;
    };
    for (int cell = 0; cell < 25; ++cell) {
      const Position from{cell / 5, cell % 5};
      EXPECT_TRUE(moves_in(bound, from) == moves_in(as_written, from)) << move << " at " << cell;
    }
  }
}

TEST(Lists, HaveALimitOnTheirLength) {
  Budget budget;
  rules::Rules none;
  const rules::Expr huge = rules::parse_expression("len([1..1e4 for k in 1..1e4])", "e", none);
  EXPECT_THROW(rules::Evaluator(none, budget).value(huge), TooLarge);
}

TEST(ListIndex, AgreesWithAScanOnEveryStretch) {
  std::mt19937 random(1);
  for (const std::size_t size : {17, 32, 45}) {
    std::vector<Datum> items(size);
    for (Datum& item : items) item = Integer(static_cast<int>(random() % 21) - 10);
    const Datum list = Datum::indexed(items);
    for (std::size_t first = 0; first < size; ++first) {
      Integer sum;
      for (std::size_t count = 1; first + count <= size; ++count) {
        const std::span<const Datum> stretch = list.slice(first, count).items();
        EXPECT_EQ(list.index()->sum(stretch), sum += stretch.back().number());
        EXPECT_EQ(list.index()->extreme(stretch, true), *std::ranges::min_element(stretch));
        EXPECT_EQ(list.index()->extreme(stretch, false), *std::ranges::max_element(stretch));
        for (int item = -11; item <= 11; ++item) {
          EXPECT_EQ(list.index()->contains(stretch, Integer(item)),
                    std::ranges::count(stretch, Datum(Integer(item))) > 0);
        }
      }
    }
  }
}

}  // namespace
}  // namespace whowins::test
