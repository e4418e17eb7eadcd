#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "bundle.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

std::string exported(const std::string& rules, bool small = false) {
  return Solver(Game::parse(rules)).export_problem({.small = small});
}

std::string own_problem(const std::string& name) {
  return file_text(project_path("tests/emit/problems/" + name + ".game"));
}

TEST(Export, ChoosesTheMethodByTheShapeOfTheRules) {
  const std::vector<std::pair<std::string, std::string>> methods{
      {"three-from-the-front", "a table, in"},
      {"every-heap", "a sieve"},
      {"merge-a-prefix", "a table, with a queue"},
      {"take-up-to-k", "a table, with a queue"},
      {"remove-pairs", "a table, in"},
      {"word-chain", "a memo"},
      {"row-as-a-list", "a table, in"},
      {"race-as-a-list", "a table, in"},
      {"pool-as-a-list", "a table, in"},
      {"cat-and-mouse", "retrograde analysis"},
      {"ring-of-planets", "retrograde analysis of a table"},
      {"three-heaps", "a sieve"},
      {"heaps-by-divisors", "Grundy values, from a table"},
      {"halve-or-lower", "a memo"},
      {"walk-a-tree", "a memo"},
      {"blocked-board", "a sieve"},
      {"reach-back", "Grundy values, from a table, with a tree"},
      {"odd-divisors", "a memo"},
      {"letters-in-turn", "a table, in"}};
  for (const auto& [name, method] : methods) {
    const std::string line = lines_of(exported(own_problem(name)))[0];
    EXPECT_TRUE(line.starts_with("// Method: " + method)) << name << line;
  }
}

TEST(Export, SizesItsIntegersFromTheLimits) {
  const auto with_items_to = [](const char* most) {
    return fmt::format(
        "param N in 1..100, A[N] in 1..{}\nposition i in 0..N\nmove (i + 1) gain A[i]*A[i]\n"
        "input N, A\nstart (0)\noutput score",
        most);
  };
  EXPECT_NE(exported(with_items_to("1000")).find("using Int = int;"), std::string::npos);
  EXPECT_NE(exported(with_items_to("1e5")).find("using Int = long long;"), std::string::npos);
  EXPECT_THROW(exported(with_items_to("1e30")), Error);
  const Bundle bundle({exported(with_items_to("1e18")), exported(with_items_to("1e30"), true)});
  EXPECT_EQ(bundle.run(0, "2 1000000000000000000 1").out, std::string(36, '9') + "\n");
  EXPECT_EQ(bundle.run(0, "2 1000000000000000001 1").exit, 2);
  EXPECT_EQ(bundle.run(0, "2 1").exit, 2);
  EXPECT_EQ(bundle.run(1, "2 5 3").out, "16\n");
  EXPECT_EQ(bundle.run(1, "1 1" + std::string(30, '0')).err,
            "error: a number does not fit in 128 bits\n");
}

TEST(Export, HoldsTheScoreOfASumAndTheGrundyValueOfAProof) {
  const std::string heap = "position n in 0..1e18\nmove (n - k) for k in 1..n\ninput n\n";
  const Bundle bundle(
      {exported("param K in 1..4\nposition n in 0..2\nmove (n - 1) gain n == 2 ? -5e8 : 5e8\n"
                "input K\nstart (2) for i in 1..K\noutput score"),
       exported(heap + "output grundy * 100")});
  EXPECT_EQ(bundle.run(0, "3").out, "-3000000000\n");
  EXPECT_EQ(bundle.run(1, "1" + std::string(18, '0')).out, "1" + std::string(20, '0') + "\n");
  EXPECT_THROW(exported("param N in 1..10**50\nposition n in 0..9\nmove (n - 1)\ninput N\n"
                        "start (N % 10)"),
               Error);
}

TEST(Export, TestsWhatItsBoundsRelyOn) {
  const Bundle bundle({exported(
      "param N in 1..9, S[N] in 'a'..'c', E[1][2] in [0..N - 1, 0..1e6]\nposition v in 0..N - 1\n"
      "move (u) for [u, w] in E if u < v and S[u] == 'a'\ninput N, S, E\nstart (N - 1)")});
  EXPECT_EQ(bundle.run(0, "2 ab 0 900000").out, "First\n");
  for (const char* input : {"2 ab 900000 0", "2 a 0 0", "2 az 0 0"})
    EXPECT_EQ(bundle.run(0, input).exit, 2) << input;
}

TEST(Export, DoesNotTakeAShuffleForASubset) {
  const auto with_target = [](const std::string& target) {
    return "param N in 1..16, H[N] in 1..99\nposition A[] in 1..99, k in 0..9\nmove (" + target +
           ", k - 1) gain A[0] for i in 0..len(A) - 1 for j in i + 1..len(A) - 1\ninput N, "
           "H\nstart (H, 9)";
  };
  EXPECT_NO_THROW(exported(with_target("A[..i - 1] + A[j..]")));
  EXPECT_THROW(exported(with_target("A[..i - 1] + A[j..] + A[i..j - 1]")), Error);
}

TEST(Export, RefusesWhatCannotReachTheLimitsUnlessItIsSmall) {
  const Scratch scratch;
  const std::string rules = scratch.write("heaps.game",
                                          "param N in 1..1e5, H[N] in 1..1e9\nposition sorted A[]\n"
                                          "move (replace(A, i, A[i] / 2)) gain 1 for i in 0..N - 1 "
                                          "if A[i] > 0\ninput N, H\nstart (H)\n");
  const std::string output = scratch.write("heaps.cpp", "old");
  const Finished refused = run_whowins({"export", rules, "-o", output});
  EXPECT_EQ(refused.exit, 3);
  EXPECT_NE(refused.err.find("would take many years\nplay may reach A[1..100000] in 0..1000000000"),
            std::string::npos)
      << refused.err;
  EXPECT_EQ(file_text(output), "old");
  ASSERT_EQ(run_whowins({"export", rules, "--small", "-o", output}).exit, 0);
  EXPECT_NE(file_text(output).find("small inputs only"), std::string::npos);
  EXPECT_EQ(run_program({compile_cpp17(output, scratch)}, "2 4 3").out, "First\n");
  EXPECT_EQ(run_whowins({"export", "nim", "--small"}).exit, 2);
  EXPECT_EQ(run_whowins({"export", rules, "--small", "--sum"}).exit, 2);
}

TEST(Export, KeepsNamesAndTextFromTheRulesAsText) {
  const std::string rules =
      "# A line that ends in a backslash \\\n# */ and a trigraph ?\?/\n"
      "players \"A*/ ?\?/ {\", \"%s }\"\n"
      "param int in 1..9, EOF in 1..9, table[int] in 1..9, the_int in 0..1, __LINE__ in 0..1, len "
      "in 0..1\n"
      "position class in 0..int, best in 0..1\n"
      "move (class - errno, best) for errno in table if errno != EOF + the_int + __LINE__ + len\n"
      "input int, EOF, table, the_int, __LINE__, len\nstart (int, 0)\noutput winner, winner(0, "
      "0)\n";
  const Scratch scratch;
  const std::string program = compile_cpp17(scratch.write("names.cpp", exported(rules)), scratch);
  const std::string input = "3 2 1 2 2 0 0 0";
  EXPECT_EQ(run_program({program}, input).out, "A*/ ?\?/ { %s }\n");
  EXPECT_THROW(exported("position n in 0..9\nmove (n - 1)\nmethod bool Solution.delete(n)"), Error);
}

TEST(Export, TwoMovesMayBeginWithTheSameName) {
  const Bundle bundle(
      {exported("position n in 0..99\nmove (n - k) let k = 1 + n % 2\nmove (n - k) let k = 3 + n % "
                "3\ncases: n",
                true)});
  EXPECT_EQ(bundle.run(0, "1 2").out, "Second\nFirst\n");
}

TEST(Export, ReadsAStartThatIsAComprehension) {
  const Bundle bundle(
      {exported("param N in 1..9\nposition A[] in 0..1\nmove (A[1..]) if len(A) > 0 and A[0] == 0\n"
                "cases: N\nstart ([i == 3 for i in 0..N - 1])")});
  EXPECT_EQ(bundle.run(0, "2 3 8").out, "Second\nFirst\nFirst\n");
}

TEST(Export, WritesProofsOverListsAndSumsOfHeaps) {
  const auto problem = [](const std::string& rules) {
    return exported("param N in 1..1e5, H[N] in 1..1e5\nposition A[]\n" + rules +
                    "\ncases T in 1..3: N, H\nstart (H)");
  };
  const std::string from_one = "move (replace(A, i, A[i] - k)) for i in 0..N - 1 ";
  const std::vector programs{
      problem(from_one + "for k in 1..A[i]\nmisere"),
      problem(from_one + "for r in 1..isqrt(A[i]) let k = r*r"),
      problem(
          "move ([A[i] - (i in S) for i in 0..N - 1]) for S in subsets(0..N - 1) if len(S) > 0"),
      problem("move (remove(A, i)) for i in 0..len(A) - 1 if A[i] % 2 == player % 2")};
  const Bundle bundle(programs);
  const std::string input = "3  2 1 1  3 2 4 6  2 3 1\n";
  EXPECT_EQ(bundle.run(0, input).out, "First\nSecond\nFirst\n");
  EXPECT_EQ(bundle.run(1, input).out, "Second\nFirst\nSecond\n");
  EXPECT_EQ(bundle.run(2, input).out, "First\nSecond\nFirst\n");
  EXPECT_EQ(bundle.run(3, input).out, "First\nSecond\nFirst\n");
  for (const std::size_t i : {0U, 2U, 3U})
    EXPECT_TRUE(programs[i].starts_with("// Method: a proof"));
}

TEST(Export, AFaultMattersOnlyWherePlayReachesIt) {
  const std::string rules =
      "position n in 0..99\nmove (n - 2) gain 60 / (n - 5)\ncases: n\noutput score";
  const Bundle bundle({exported(rules)});
  EXPECT_EQ(bundle.run(0, "8 3").out, Solver(Game::parse(rules)).judge("8 3"));
  const Finished failed = bundle.run(0, "8 9");
  EXPECT_EQ(failed.out + failed.err, "error: division by zero\n");
}

TEST(Export, PassesTheJudgesTestsOfCowCheckers) {
  SKIP_WITHOUT_SHARED("judge/cow-checkers");
  const Scratch scratch;
  const std::string program = compile_cpp17(
      scratch.write("cow.cpp", Solver(Game::load("cow-checkers-problem")).export_problem()),
      scratch);
  const std::vector<std::string> inputs = files_in(shared_path("judge/cow-checkers"), ".in");
  ASSERT_EQ(inputs.size(), 10);
  for (const std::string& input : inputs) {
    EXPECT_EQ(run_program({program}, file_text(input)).out,
              file_text(input.substr(0, input.size() - 2) + "out"))
        << input;
  }
}

TEST(Export, PassesTheJudgesTestsOfStonesInOneProcess) {
  SKIP_WITHOUT_SHARED("judge/stones.tsv");
  const std::vector<std::string> rows = lines_of(file_text(shared_path("judge/stones.tsv")));
  ASSERT_EQ(rows.size(), 1 + 193);
  std::string calls;
  std::string answers;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    std::array<std::string, 5> words;
    std::istringstream row(rows[i]);
    for (std::string& word : words) row >> word;
    calls += fmt::format("puts(StonesGame().winner({}, {}, {}, {}).c_str());\n", words[0], words[1],
                         words[2], words[3]);
    answers += words[4] + "\n";
  }
  const Scratch scratch;
  const std::string source = "#include <algorithm>\nusing namespace std;\n" +
                             Solver(Game::load("stones-problem")).export_problem() +
                             "int main() {\n" + calls + "}\n";
  EXPECT_EQ(run_program({compile_cpp17(scratch.write("stones.cpp", source), scratch)}).out,
            answers);
}

TEST(Export, AMethodForgetsOneCallBeforeTheNext) {
  const std::string calls =
      "int main() {\nSolution solution;\nstd::vector<int> row{-1, 2, -3, 4, -5};\n"
      "std::printf(\"%d \", solution.lead(row));\nstd::printf(\"%d\", solution.lead({7, -6, 5, 10, "
      "5, -2, -6}));\n}\n";
  const Scratch scratch;
  const std::string source =
      scratch.write("calls.cpp", exported(own_problem("merge-a-prefix")) + calls);
  EXPECT_EQ(run_program({compile_cpp17(source, scratch)}).out, "5 13");
}

}  // namespace
}  // namespace whowins::test
