// Problem files: their input, their promises and their output.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <span>
#include <sstream>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

using Refusals = std::initializer_list<std::pair<const char*, const char*>>;

std::string judged(const std::string& rules, std::string_view input) {
  return Solver(Game::parse(rules, "p.game")).judge(input, "in");
}

const std::string take_one_or_two = "position n\nmove (n - k) for k in 1..2\n";
const std::string heaps =
    "param N in 1..3, H[N] in 1..9\nposition n\nmove (n - k) for k in 1..n\n"
    "cases T in 1..2: N, H\nrequire total(N) <= 4\nrequire distinct(H)\nstart (h) for h in H\n";

/// A problem that prints what it has read.
std::string echoed(const std::string& parameters, const std::string& names,
                   std::string_view input) {
  return judged(fmt::format("param {0}\nposition n\ninput {1}\noutput {1}", parameters, names),
                input);
}

TEST(Problems, ReadEveryKindOfField) {
  EXPECT_EQ(echoed("N, A[N] in ..", "N, A", "2 -5 +100000000000000000000"),
            "2 -5 100000000000000000000\n");
  EXPECT_EQ(echoed("N, A[N]", "A, N", "2 5 6 2"), "5 6 2\n");
  EXPECT_EQ(echoed("N, G[N][]", "N, G", "3 1 7 0 2 8 9"), "3 7 8 9\n");
  EXPECT_EQ(echoed("W[1..9][] in 'a'..'z', c in \"+-\"", "W, c", "2 ab c -"), "ab c -\n");
  EXPECT_EQ(echoed("N, S[N] in \"01\", K", "N, S, K", "0 4"), "0 4\n");
  EXPECT_EQ(echoed("sorted A[]", "A", "3 2 3 1"), "1 2 3\n");
  EXPECT_EQ(echoed("N, M = 2*N, A[M]", "N, A", "1 8 9"), "1 8 9\n");
  EXPECT_EQ(echoed("M = 2, A[M]", "A, M", "1 8 1"), "8 1\n");
  EXPECT_EQ(judged(take_one_or_two + "input _, n", "heap 3"), "Second\n");
  EXPECT_EQ(judged("param N\nposition sorted A[]\nmove (A[1..]) if len(A) > 0\n"
                   "input N, A[N] in 1..9\noutput turns",
                   "3 9 1 5"),
            "3\n");
}

TEST(Problems, CountTheirCasesInEachWay) {
  EXPECT_EQ(judged(take_one_or_two + "cases T in 0..9: n", "2 3 4"), "Second\nFirst\n");
  EXPECT_EQ(judged(take_one_or_two + "cases T in 0..9: n", "0"), "");
  EXPECT_EQ(judged(take_one_or_two + "cases: n", "3 4 5"), "Second\nFirst\nFirst\n");
  const std::string counted = "param T, K\nposition n\nmove (n - K)\ninput T, K\ncases T: n";
  EXPECT_EQ(judged(counted, "2 3\n2 3"), "Second\nFirst\n");
  EXPECT_EQ(Game::parse(counted).set("K", 3).solve({3}).winner, "First");
}

TEST(Problems, ReadInputAsPeopleSaveIt) {
  for (const char* input : {"2\n2\n1 2\n1\n5\n", "2\r\n2\r\n1 2 \r\n1\r\n5",
                            "\xEF\xBB\xBF"
                            "2\r2\r1\t2\r\r1 5\r \r"}) {
    EXPECT_EQ(judged(heaps, input), "First\nFirst\n");
  }
}

TEST(Problems, NameTheLineAndTheCauseOfBadInput) {
  for (const auto& [input, message] :
       Refusals{{"", "in:1: expected a whole number for T, but the input ends"},
                {"1\n2\n1\n\n", "in:3: expected a whole number for H, but the input ends"},
                {"1\r\n1\r\n1\r\n7", "in:4: expected the end of the input, but found '7'"},
                {"1\n2\n1\n10", "in:4: H's item 10 is outside its range 1..9"},
                {"3", "in:1: T=3 is outside its range 1..2"},
                {"1\n1\n1.5", "in:3: expected a whole number for H, but found '1.5'"},
                {"2\n1 1\n2 4 4", "in:3: the input breaks line 6 of p.game: require distinct(H)"},
                {"2\n3 1 2 3\n2 4 5", "line 5 of p.game: require total(N) <= 4"}}) {
    EXPECT_TRUE(has(refusal_of([&input = input] { judged(heaps, input); }), message));
  }
  EXPECT_TRUE(
      has(refusal_of([] { echoed("A[]", "A", "1000000000000 1"); }), "0 to 10000000 items"));
  EXPECT_TRUE(
      has(refusal_of([] { echoed("N in 0.., K in 1..N", "K, N", "3 2"); }), "K=3 is outside"));
  EXPECT_TRUE(has(refusal_of([] { echoed("S[2] in \"ac\"", "S", "ab"); }), "'b' is not one of"));
  EXPECT_TRUE(has(refusal_of([] { echoed("S[2] in \"ac\"", "S", "a"); }), "has length 1, not 2"));
  EXPECT_TRUE(has(refusal_of([] { judged("param N\nposition n\ninput N\nstart (N - 2)", "1"); }),
                  "the start is out of range: n=-1"));
}

TEST(Problems, KeepTwoTotalsOfOneDefinitionApart) {
  const std::string totals =
      take_one_or_two +
      "param M\ncases: n, M\nlet t(x) = total(x)\nrequire t(n) <= 5 and t(M) <= 99";
  EXPECT_EQ(judged(totals, "1 50"), "First\n");
  EXPECT_TRUE(has(refusal_of([&] { judged(totals, "50 1"); }), "the input breaks line 6"));
}

TEST(Problems, RefuseStatementsThatMakeNoSense) {
  for (const auto& [text, message] : Refusals{
           {"input m", "'m' is no parameter or coordinate"},
           {"input n, n", "'n' is read already"},
           {"param K\ninput n", "'K' is never read and has no default"},
           {"param K\ninput K", "'n' is not read, so say where play begins"},
           {"param K\ninput K\nstart (K)\noutput n", "a coordinate that is not read"},
           {"input n\nmove (0)", "'move' cannot stand here"},
           {"input n\nmethod int S.f(n)", "or one 'method'"},
           {"output wins(1)", "say what is read"},
           {"input n\noutput score", "there is no 'score'"},
           {"input n\noutput wins(1, 2)", "a position has 1 coordinate, but this has 2"},
           {"input n\nrequire wins", "only 'output' can ask"},
           {"input n\noutput total(n)", "only 'require' may use it"},
           {"input n\nrequire all(total(k) < 9 for k in 1..n)", "only the names of a case"},
           {"method int S.f(n)\noutput winner", "but the method returns a number"},
           {"win by reaching n == 0\ninput n\nstart (n) + (n)", "the start cannot be a sum"}}) {
    EXPECT_TRUE(has(refusal_of([&text = text] { Game::parse(take_one_or_two + text); }), message));
  }
}

TEST(Problems, PrintWhatTheOutputAsks) {
  const auto printed = [](const std::string& output) {
    return judged(take_one_or_two + "input n\n" + output, "4");
  };
  EXPECT_EQ(printed("output wins, loses, draws, winner, turns, grundy"), "1 0 0 First 3 1\n");
  EXPECT_EQ(printed("output [wins(s) ? 'A' : 'B' for s in 0..n], winner(n, player = 2)"),
            "BAABA Second\n");
  EXPECT_EQ(printed("output s, [], [[grundy(s)], []] for s in 1..2\noutput \"end\""),
            "1 1\n2 2\nend\n");
  EXPECT_EQ(printed("let lost(s) = loses(s)\noutput sum(lost(s) for s in 0..3000*n)"), "4001\n");
  // A wrong guess at the first result would ask about a position out of range, or divide by zero.
  EXPECT_EQ(printed("output loses ? wins(-1) : wins(3) ? 1 / 0 : 7 / wins"), "7\n");
  EXPECT_EQ(printed("output all(wins(3*s + 1) for s in 0..999), any(wins(3*s) for s in 0..999)"),
            "1 0\n");
}

TEST(Problems, StartFromSums) {
  const auto winner = [](const std::string& start, const char* rule = "") {
    return judged("param K\n" + take_one_or_two + rule + "input K\nstart " + start, "2");
  };
  EXPECT_EQ(winner("(1) + (K)"), "First\n");
  EXPECT_EQ(winner("(1) times 1e18 + (K) times K"), "Second\n");
  EXPECT_EQ(winner("(k) for k in 3..K"), "Second\n");
  EXPECT_EQ(winner("(k) for k in 3..K", "misere\n"), "First\n");
  EXPECT_EQ(winner("(1) times K", "misere\n"), "First\n");
  EXPECT_THROW(winner("(1) times 1e18", "misere\n"), Error);
}

TEST(Problems, SpeakJsonForAMethod) {
  const auto returned = [](const std::string& type, const std::string& value, const char* input) {
    return judged(
        fmt::format("param G[][], S[] in ' '..'~'\nposition n\nmethod {} S.f(G, S)\noutput {}",
                    type, value),
        input);
  };
  EXPECT_EQ(returned("string", "S + text(len(G))", R"([[1, 2], []] "a \"\u0062")"),
            "\"a \\\"b2\"\n");
  EXPECT_EQ(returned("bool", "G[0][0]", "G = [[7]], S = \"\""), "true\n");
  EXPECT_EQ(returned("long", "2**31", "[]\r\n[\"a\"]"), "2147483648\n");
  EXPECT_TRUE(
      has(refusal_of([&] { returned("int", "2**31", "[] \"\""); }), "cannot return as an int"));
  EXPECT_TRUE(
      has(refusal_of([&] { returned("int", "0", "[[1]\n[2]] \"\""); }), "in:2: expected ','"));
}

TEST(Problems, GiveNoAnswersAfterBadInput) {
  const Finished run = run_whowins({"judge", "cow-checkers-problem"}, "3 2\n2\n2 1\n1 2\n");
  EXPECT_EQ(run.exit, 2);
  EXPECT_EQ(run.out, "");
  EXPECT_TRUE(has(run.err, "standard input:4: y=2 is outside its range 0..1"));
}

TEST(Problems, PassTheJudgesTests) {
  SKIP_WITHOUT_SHARED("judge");
  Solver cows(Game::load("cow-checkers-problem"));
  const std::vector<std::string> inputs = files_in(shared_path("judge/cow-checkers"), ".in");
  EXPECT_EQ(inputs.size(), 10U);
  for (const std::string& path : inputs) {
    EXPECT_EQ(cows.judge(file_text(path)),
              file_text(std::filesystem::path(path).replace_extension(".out")));
  }
  Solver stones(Game::load("stones-problem"));
  const std::vector<std::string> rows = lines_of(file_text(shared_path("judge/stones.tsv")));
  EXPECT_EQ(rows.size(), 194U);
  for (const std::string& row : std::span(rows).subspan(1)) {
    const std::size_t tab = row.rfind('\t');
    EXPECT_EQ(stones.judge(row.substr(0, tab)), '"' + row.substr(tab + 1) + "\"\n");
  }
}

TEST(Problems, GiveThePublishedSamples) {
  SKIP_WITHOUT_SHARED("problems");
  constexpr std::array beyond_a_quick_search{"abc172_f/4.in", "abc172_f/5.in", "agc056_d/3.in",
                                             "agc056_d/4.in", "arc116_f/2.in", "cf1710E/2.in",
                                             "cf1874A/1.in",  "pe344/2.in",    "pe391/1.in"};
  const auto words_in = [](const std::string& text) {
    std::istringstream stream(text);
    return std::vector<std::string>(std::istream_iterator<std::string>(stream), {});
  };
  int answered = 0;
  for (const std::string& path : files_in(shared_path("problems"), ".game")) {
    Solver solver(Game::load(path));
    const std::string folder = std::filesystem::path(path).replace_extension();
    if (!std::filesystem::exists(folder)) continue;
    for (const std::string& input : files_in(folder, ".in")) {
      const auto is_it = [&](const char* name) { return input.ends_with(name); };
      if (std::ranges::any_of(beyond_a_quick_search, is_it)) continue;
      EXPECT_EQ(words_in(solver.judge(file_text(input))),
                words_in(file_text(std::filesystem::path(input).replace_extension(".out"))))
          << input;
      ++answered;
    }
  }
  EXPECT_GE(answered, 85);
}

TEST(Problems, SolveOneGameForAllTheCasesThatDifferOnlyInTheirStart) {
  constexpr int cases = 3000;
  std::string input = std::to_string(cases);
  std::string wanted;
  for (int k = 0; k < cases; ++k) {
    input += fmt::format(" {}", 3'000'000 + k);
    wanted += k % 3 == 0 ? "Second\n" : "First\n";
  }
  const Scratch scratch;
  scratch.write("p.game",
                "param K\nposition n\nmove (n - k) for k in 1..2 if n*n >= 0\n"
                "cases T: K\nstart (K)");
  scratch.write("in", input);
  EXPECT_EQ(run_shell("whowins judge p.game in --engine search --time 10", scratch.folder()).out,
            wanted);
}

TEST(Problems, PrintEachLineOfALoopByItsOwnOutcome) {
  const auto printed = [](const std::string& output) {
    return judged("position n in 0..9\nmove (n - k) for k in 1..2\ninput n\noutput " + output, "0");
  };
  EXPECT_EQ(printed("wins(s) ? 7 : 8, winner(s) for s in 2..4"), "7 First\n8 Second\n7 First\n");
  EXPECT_EQ(printed("wins(s) ? s : 8 for s in 1..4"), "1\n2\n8\n4\n");
  EXPECT_EQ(printed("wins(s) + wins(s + 1) for s in 1..3"), "2\n1\n1\n");
  EXPECT_EQ(printed("wins(s) * turns(s) for s in 1..4"), "1\n1\n0\n3\n");
  EXPECT_EQ(printed("sum(loses(s) * s for s in 0..9)"), "18\n");
  EXPECT_EQ(printed("sum(turns(s) for s in 0..4), wins(9), loses(6)"), "7 0 1\n");
  EXPECT_TRUE(has(refusal_of([&] { printed("wins(s) for s in 8..10"); }), "out of range"));
}

TEST(Problems, AreProvedWithoutTheLimitsThatNoMoveCanPass) {
  const Scratch scratch;
  const auto proved = [&](const std::string& moves, const char* input) {
    scratch.write("p.game", "position n in 0..1e12\n" + moves + "\ncases T: n");
    scratch.write("in", input);
    return run_shell("whowins judge p.game in --engine formula", scratch.folder()).out;
  };
  const char* input = "2 999999999999 1000000000000";
  EXPECT_EQ(proved("move (n - k) for k in 1..2", input), "Second\nFirst\n");
  EXPECT_EQ(proved("move (n + k) for k in 1..2", input), "First\nSecond\n");
}

}  // namespace
}  // namespace whowins::test
