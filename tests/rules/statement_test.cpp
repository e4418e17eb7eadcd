// The statements, errors, warnings and limits of docs/language.md.
#include <gtest/gtest.h>

#include "rules/bind.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "solve/explain.hpp"
#include "support/messages.hpp"

namespace whowins::test {
namespace {

rules::Rules bound(const std::string& text, const rules::Arguments& arguments = {}) {
  Budget budget;
  return rules::bind(rules::parse_rules(text, "g.game"), arguments, budget);
}

std::string moves_of(const std::string& text, const Position& position,
                     const rules::Arguments& arguments = {}) {
  const rules::Rules game = bound(text, arguments);
  Budget budget;
  std::string moves;
  rules::Evaluator(game, budget).for_each_move(position, [&](const Parts& parts) {
    moves += (moves.empty() ? "" : " ") + rules::to_text(parts, game);
    return Next::proceed;
  });
  return moves;
}

std::string ending_at(const std::string& text, const Position& position) {
  const rules::Rules game = bound(text);
  Budget budget;
  const auto outcome = rules::Evaluator(game, budget).ending(position);
  return outcome ? to_string(*outcome) : "none";
}

std::string as_read(const std::string& text) {
  return rules::to_text(rules::parse_rules(text, "g.game"));
}

std::string error_in(const std::string& text, const rules::Arguments& arguments = {}) {
  return refusal_of([&] { bound(text, arguments); });
}

std::string warnings_in(const std::string& text) {
  std::string all;
  for (const std::string& one :
       solve::warnings_for(rules::parse_rules(text, "g.game"), {}, Budget())) {
    all += one + "\n";
  }
  return all;
}

TEST(Statement, ListsMovesInOrderAndDropsTargetsOutOfRange) {
  EXPECT_EQ(moves_of("position n\nmove (n - k) for k in 1..5", {2}), "(1) (0)");
  EXPECT_EQ(moves_of("position n in ..\nmove (n - 5)\nmove (n)", {2}), "(-3) (2)");
  EXPECT_EQ(moves_of("position n in ..3\nmove (n + k) for k in [1, 2, -9]", {2}), "(3) (-7)");
}

TEST(Statement, ChecksATargetAgainstItsOwnEarlierCoordinates) {
  EXPECT_EQ(moves_of("position a in 0.., b in 0..a\nmove (a - k, b) for k in 1..a", {4, 2}),
            "(3, 2) (2, 2)");
}

TEST(Statement, SplitsIntoPartsThatAreAllInRange) {
  EXPECT_EQ(moves_of("position n in 1..\nsplit (a) + (n - a) for a in 0..2", {5}),
            "(1) + (4) (2) + (3)");
  EXPECT_EQ(moves_of("position n\nsplit (1) + (1) + (n - 2)", {5}), "(1) + (1) + (3)");
  EXPECT_TRUE(has(error_in("position n\nsplit (1) + (n - 1)\nwin by reaching n == 0"),
                  "one part or the whole"));
  EXPECT_TRUE(has(error_in("position n\nsplit (1) + (n - 1) if player == 1"), "mention player"));
}

TEST(Statement, ReadsClausesFromLeftToRight) {
  EXPECT_EQ(moves_of("position n\nmove (q) for d in 0..3 if d > 0 let q = n / d if q != 3", {6}),
            "(6) (2)");
  EXPECT_TRUE(has(error_in("position n\nmove (k) if k > 0 for k in 1..n"), "unknown name 'k'"));
  EXPECT_TRUE(has(error_in("position n\nmove (k) for k in 1..n\nmove (k)"), "g.game:3:7"));
}

TEST(Statement, EvaluatesALetWhereItIsUsed) {
  EXPECT_EQ(moves_of("position n\nlet half = 6 / n\nmove (half) if n > 0", {0}), "");
  EXPECT_EQ(moves_of("position n\nlet f(a, b) = a*b\nmove (f(n - 1, 1 + 1))", {4}), "(6)");
  // The inner call has a `k` of its own.
  EXPECT_EQ(moves_of("position n\nlet f(a) = sum(a + k for k in 1..2)\nmove (f(f(n)))", {1}),
            "(13)");
  EXPECT_EQ(
      moves_of("position n\nlet f(a) = sum(a*k for k in 1..2)\nmove (f(k)) for k in [n]", {5}),
      "(15)");
}

TEST(Statement, BindsParametersWithinTheirRanges) {
  const std::string text =
      "param N in 2.. = 4, K in 1..N = N - 1\nparam S[] in 1..K = [1]\n"
      "position n\nmove (n - K - s) for s in S";
  EXPECT_EQ(moves_of(text, {20}), "(16)");
  EXPECT_EQ(moves_of(text, {20}, {{"N", {9}}, {"S", {2, 8}}}), "(10) (4)");
  EXPECT_EQ(error_in(text, {{"K", {5}}}), "K=5 is outside its range 1..4");
  EXPECT_EQ(error_in(text, {{"S", {1, 0}}}), "S's item 0 is outside its range 1..3");
  EXPECT_TRUE(has(error_in(text, {{"Z", {1}}}), "no parameter 'Z'"));
  EXPECT_TRUE(has(error_in("param K\nposition n"), "K needs a value"));
  EXPECT_TRUE(has(error_in("param K\nposition n", {{"K", {-1}}}), "range 0.."));
}

TEST(Statement, TriesEndingsInOrderWhateverMisereSays) {
  const std::string text =
      "position n\nmisere\ndraw by reaching n == 1\nlose by reaching n <= 2\nwin by reaching n <= "
      "3";
  EXPECT_EQ(ending_at(text, {1}), "draw");
  EXPECT_EQ(ending_at(text, {2}), "win");
  EXPECT_EQ(ending_at(text, {3}), "lose");
  EXPECT_EQ(ending_at(text, {4}), "none");
}

TEST(Statement, MakesThePlayerACoordinateWhereItMatters) {
  const std::string named = "players \"Cat\", \"Mouse\"\nposition n\n\"Mouse\" wins if n == 0";
  EXPECT_EQ(ending_at(named, {0, 1}), "lose");
  EXPECT_EQ(ending_at(named, {0, 2}), "win");
  EXPECT_EQ(ending_at("position n\n\"First\" wins if n == 0", {0, 1}), "win");
  EXPECT_EQ(moves_of("position n\nmove (n - player)", {5, 2}), "(3)");
  EXPECT_FALSE(bound("position n\nmove (n - 1)").has_player);
}

TEST(Statement, ReadsAnyLayoutAlike) {
  const std::string clean = as_read("position x, y\nmove (x - k, y) for k in 1..x if k != 2\n");
  for (const char* text : {
           "position x, y\r\nmove (x - k, y) for k in 1..x if k != 2\r\n",
           "position x, y\rmove (x - k, y) for k in 1..x if k != 2",
           "\uFEFF# (caf\xE9\n\n\tposition\tx,y # z\nmove(x-k,y)for k in 1 .. x if k!=2",
           "position x, y\nmove (x - k,\n# down\ny)\n  for k in 1..x\n\n\tif k != 2\n",
           "POSITION x, y\nMove (x - k, y) FOR k In 1..x IF k != 2",
           "position\u00A0x, y\nmove (x - k, y) for k in 1..x if k != 2",
       }) {
    EXPECT_EQ(as_read(text), clean) << text;
  }
}

TEST(Statement, LetsFunctionsAndStatementWordsBeNames) {
  EXPECT_EQ(moves_of("position move, step, min\nlet abs(win) = win + 1\n"
                     "move (abs(move), k, min(min, 1)) for k in 0..step step step",
                     {-1, 3, 7}),
            "(0, 0, 1) (0, 3, 1)");
  EXPECT_EQ(moves_of("position n, N\nmove (N, n)", {1, 2}), "(2, 1)");
}

TEST(RulesError, ShowsThePlaceTheLineAndACaret) {
  const char* expected =
      "g.game:2:12: error: '^' is ambiguous: write '**' for a power, or 'xor' for exclusive or\n"
      "  2 | move (n - k^2) for k in 1..n\n"
      "    |            ^";
  EXPECT_EQ(error_in("position n\nmove (n - k^2) for k in 1..n\n"), expected);
  EXPECT_EQ(error_in("\xEF\xBB\xBFposition n\r\nmove\t(n - k^2) for k in 1..n\r\n"), expected);
  EXPECT_TRUE(has(refusal_of([] { moves_of("param K = 2\nposition n\nmove (K / n)", {0}); }),
                  "g.game:3:9: error: division by zero, at K=2 n=0"));
}

TEST(RulesError, SaysWhatWouldBeRight) {
  const std::pair<const char*, const char*> after_a_position[] = {
      {"move (0) if n > 0 && n < 3", "'and'"},
      {"move (0) if n > 0 || n < 3", "'or'"},
      {"move (0) if !n", "'not'"},
      {"win if n == 0",
       "who wins? Write 'win by reaching ...' if the player who moved there wins, or 'lose by "
       "reaching"},
      {"move (1) + (n - 1)", "'split (a) + (b)'"},
      {"move n - 1", "move (n - 1)"},
      {"move (n) - 1", "inside the brackets"},
      {"split (n - 1)", "a second part"},
      {"move (0) if player == 0", "player is 1"},
      {"move (0) if player in [0, 1]", "player is 1"},
      {"move (0) if n = 1", "'=='"},
      {"move (n mod 2)", "'%'"},
      {"move (2n)", "'2*...'"},
      {"move (0x10)", "decimal"},
      {"move (1.5)", "whole"},
      {"move (n − 1)", "plain '-'"},
      {"move (n, 1)", "has 1 coordinate, but this has 2"},
      {"move (n - 1", "never closed"},
      {"move (n - 1]", "expected ')'"},
      {"move (N)", "did you mean 'n'"},
      {"move (k) for k in 1..", "the end of the range"},
      {"move (k) for k in range(n)", "a..b"},
      {"move (k) for k = 1..n", "write 'in'"},
      {"move (k)\nfor k in 1..n", "indent"},
      {"move (0)\nif n > 0", "indent"},
      {"move (n) for n in 1..2", "already declared on line 1"},
      {"let f(n) = n", "already declared on line 1"},
      {"let f(a) = f(a - 1)", "no recursion"},
      {"let d = d + 1", "unknown name 'd'"},
      {"let f(a) = a\nmove (f(1, 2))", "takes 1 argument, not 2"},
      {"let for = 1", "keyword"},
      {"moves (n - 1)", "did you mean 'move'"},
      {"position m", "one position statement"},
      {"param K in 1..n", "cannot depend on n"},
      {"\"Alice\" wins if n == 0", "the players are \"First\" and \"Second\""},
      {"players Alice, Bob", "in quotes"},
      {"players \"A\", \"A\"", "two names"},
      {"players \"A\", \"Draw\"", "other than"},
  };
  for (const auto& [text, advice] : after_a_position) {
    const std::string error = error_in(std::string("position n\n") + text);
    EXPECT_TRUE(has(error, advice)) << text;
    EXPECT_TRUE(error.starts_with("g.game:2:") || error.starts_with("g.game:3:")) << error;
  }
  EXPECT_TRUE(has(error_in("position x, y in 0..9"),
                  "'x in 0..9, y in 0..9' for both, or 'x in 0.., y in 0..9'"));
  EXPECT_TRUE(has(error_in("param S[], T[] in 1..\nposition n"), "'S[] in 0.., T[] in 1..'"));
  EXPECT_TRUE(has(error_in(""), "need a position"));
  EXPECT_TRUE(has(error_in("move (1)\nposition n"), "declare the position before"));
  EXPECT_TRUE(has(error_in("\xFF\xFEp"), "UTF-16"));
}

TEST(RulesWarning, NamesWhatIsNeverUsed) {
  EXPECT_TRUE(has(warnings_in("param K = 1\nposition n\nmove (n - 1)"),
                  "g.game:1:7: warning: 'K' is never used"));
  EXPECT_TRUE(has(warnings_in("position n\nmove (n - 1) for k in 1..2"), "'k' is never used"));
  EXPECT_TRUE(has(warnings_in("position n\nlet d = 1\nmove (n - 1)"), "'d' is never used"));
  EXPECT_EQ(warnings_in("position n\nmove (n - 1) for _k in 1..2"), "");
}

TEST(RulesWarning, NoticesAnEmptyRangeAndANumberAsACondition) {
  EXPECT_TRUE(has(warnings_in("position n\nmove (n - k) for k in 3..1"),
                  "2:23: warning: this range is empty"));
  EXPECT_TRUE(has(warnings_in("position n\nmove (n - 1) if n == 4 or 5"), "'n in [4, 5]'"));
  EXPECT_EQ(warnings_in("position n\nmove (n - k) for k in 1..1 if n == 4 or 5 < n"), "");
}

TEST(RulesError, OffersWhatWasMeant) {
  EXPECT_TRUE(has(error_in("position n\nmove (n - 1), (n - 2)"), "a line of its own"));
  EXPECT_TRUE(has(error_in("position n\nmove (n - 1) if player == \"Alice\""), "'player == 1'"));
  EXPECT_TRUE(has(error_in("position a, b in a + 1.."), "write 'a in 0.., b in a + 1..'\n"));
}

TEST(RulesWarning, NoticesADroppedTargetThatWouldEndTheGame) {
  EXPECT_TRUE(has(warnings_in("position h\nmove (h - 5)\nwin by reaching h <= 0"), "'h in ..'"));
  EXPECT_EQ(warnings_in("position h in ..\nmove (h - 5)\nwin by reaching h <= 0"), "");
  EXPECT_EQ(warnings_in("position h\nmove (h - 5)\nwin by reaching h == 0"), "");
  for (const char* slip : {
           "position h\nmove (h - k) for k in [1, 5]\nwin by reaching h <= 0",
           "position h\nmove (h - 1)\nlose by reaching 0 > h",
           "position n in 0..20\nmove (n + k) for k in 1..3\nlose by reaching n == 21",
           "position a, b\nmove (a - 3, b)\nmove (a, b - 3)\nwin by reaching a <= 0 and b <= 0",
           "position a, b\nmove (a - 3, b)\nwin by reaching min(a, b) <= 0",
           "position x in -5..5\nmove (x + 3)\n\"First\" wins if abs(x) >= 5",
       }) {
    EXPECT_TRUE(has(warnings_in(slip), "widen the range")) << slip;
  }
  for (const char* correct : {
           "position a, b\nmove (a - 1, b)\nmove (a, b - 1)\nwin by reaching a + b == 0",
           "position a, b\nmove (a - 2, b)\nmove (a, b - 2)\nwin by reaching a + b <= 1",
           "position a, b\nmove (a - 2, b - 1)\nwin by reaching a == b",
           "position n\nmove (n - 4)\nwin by reaching n % 3 == 0",
           "position n\nmove (n - k) for k in 1..3\nwin by reaching n <= 0",
           "position n in 0..21\nmove (n + k) for k in 1..3\nlose by reaching n >= 21",
           "position x in 0..3, y\nmove (x + 1, y - 1)\nwin by reaching x == 3",
           "position i in 0.., d in -9..9\nmove (i - 1, 2 - d)\nlose by reaching i == 0 and d <= "
           "0\n"
           "win by reaching i == 0",
       }) {
    EXPECT_EQ(warnings_in(correct), "") << correct;
  }
}

TEST(RulesLimit, RefusesDeepNestingOfEveryKind) {
  const auto nested = [](const char* open, const char* close, int depth) {
    return error_in("position n\nmove (" + repeated(open, depth) + "n" + repeated(close, depth) +
                    ")");
  };
  EXPECT_EQ(nested("(", ")", 99), "no error");
  EXPECT_TRUE(has(nested("(", ")", 100), "more than 100 deep"));
  EXPECT_TRUE(has(nested("(", ")", 100'000), "more than 100 deep"));
  EXPECT_LT(nested("(", ")", 100'000).size(), 1000U);
  EXPECT_EQ(nested("", " + 1", 490), "no error");
  for (const char* open : {"-", "not ", "2**", "n ? 1 : ", "1 + ", "1 < "}) {
    EXPECT_TRUE(has(nested(open, "", 100'000), "more than 500 operations")) << open;
  }
}

TEST(RulesLimit, RefusesTooMuchOfEveryKind) {
  const auto names = [](int count) {
    std::string list = "a";
    for (int i = 1; i < count; ++i) list += ", a" + std::to_string(i);
    return list;
  };
  EXPECT_EQ(error_in("position " + names(16)), "no error");
  EXPECT_TRUE(has(error_in("position " + names(17)), "at most 16 coordinates"));
  EXPECT_TRUE(has(error_in("param " + names(101)), "at most 100 parameters"));
  EXPECT_EQ(error_in("position n\nmove (0)" + repeated(" if n", 100)), "no error");
  EXPECT_TRUE(has(error_in("position n\nmove (0)" + repeated(" if n", 101)), "100 clauses"));
  EXPECT_TRUE(has(error_in(repeated("#", (1 << 20) + 1)), "longer than the limit"));

  std::string doubling = "position a0\n";
  for (int i = 0; i < 60; ++i) {
    const std::string last = "a" + std::to_string(i);
    doubling.append("let a" + std::to_string(i + 1))
        .append(" = " + last)
        .append(" + " + last + "\n");
  }
  EXPECT_TRUE(has(error_in(doubling), "more than 1000000 terms"));
}

}  // namespace
}  // namespace whowins::test
