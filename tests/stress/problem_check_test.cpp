#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "support/program.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

const std::string heaps = R"(param N in 1..20, A[N] in 1..1e9
position n in 0..1e9
move (n - k) for k in 1..n
cases T in 1..5: N, A
start (a) for a in A
)";
const std::string row = R"(param A[1..6] in 1..1e9
position l in 0..len(A), r in l..len(A)
move (l + 1, r) gain A[l]     if l < r
move (l, r - 1) gain A[r - 1] if l < r
method long Solution.best(A)
start (0, len(A))
output (sum(A) + score) / 2
)";
const std::string coins = R"(players "Ann Lee", "Bob"
position n in 0..30
move (n - k) for k in 1..2
)";

Finished check_problem(const std::string& rules, std::vector<std::string> words) {
  const Scratch scratch;
  words.insert(words.begin(), {"check", scratch.write("p.game", rules)});
  return run_whowins(words);
}

/// Solves `heaps`, keeping only the bits of `mask`, and perhaps without starting each case afresh.
std::string heaps_by(const std::string& input, std::int64_t mask, bool resets) {
  std::istringstream in(input);
  std::string output;
  std::int64_t sum = 0;
  int cases = 0;
  for (in >> cases; cases > 0; --cases) {
    if (resets) sum = 0;
    int count = 0;
    in >> count;
    for (std::int64_t heap = 0; count-- > 0 && in >> heap;) sum ^= heap & mask;
    output += sum != 0 ? "First\r\n" : " Second ";
  }
  return output;
}

TEST(ProblemExam, CatchesWrongProgramsAndShrinksTheirInputs) {
  Exam exam = Solver(Game::parse(heaps)).exam_problem({.count = 100});
  ASSERT_EQ(exam.cases().size(), 100);
  EXPECT_TRUE(exam.reach().starts_with("They reach the limits: T=5, N=20, ")) << exam.reach();
  const auto smallest_failure = [&](std::int64_t mask, bool resets) -> std::string {
    const auto fails = [&](const Exam::Case& one) {
      return !exam.accepts(one, heaps_by(one.input, mask, resets));
    };
    const auto last = std::find_if(exam.cases().rbegin(), exam.cases().rend(), fails);
    return last == exam.cases().rend() ? "none" : exam.shrink(*last, fails).input;
  };
  EXPECT_EQ(smallest_failure(-1, true), "none");
  EXPECT_EQ(smallest_failure(-1, false), "2\n1\n1\n1\n1\n");

  // Chance would hardly ever give a loss with large heaps that all differ.
  const auto is_large_loss = [](const Exam::Case& one) {
    return one.answer == "Second" && one.input.size() > 40;
  };
  EXPECT_GE(std::ranges::count_if(exam.cases(), is_large_loss), 3);
  EXPECT_GE(std::ranges::count(exam.cases(), "Second", &Exam::Case::answer), 25);
}

TEST(ProblemExam, ASeedGivesTheSameInputsOnAnyThreads) {
  const auto inputs = [](std::uint64_t seed, unsigned threads) {
    const Exam exam =
        Solver(Game::parse(row), {.threads = threads}).exam_problem({.count = 30, .seed = seed});
    std::string all;
    for (const Exam::Case& one : exam.cases()) all += one.input;
    return all;
  };
  EXPECT_EQ(inputs(1, 1), inputs(1, 2));
  EXPECT_NE(inputs(1, 1), inputs(2, 1));
}

TEST(ProblemExam, FindsAnOverflow) {
  Exam exam = Solver(Game::parse(row)).exam_problem({.count = 100});
  const auto overflows = [](const Exam::Case& one) { return std::stoll(one.answer) > INT32_MAX; };
  const auto first = std::ranges::find_if(exam.cases(), overflows);
  ASSERT_NE(first, exam.cases().end());
  const Exam::Case smallest = exam.shrink(*first, overflows);
  EXPECT_EQ(smallest.answer, "2147483648");
  EXPECT_TRUE(exam.accepts(smallest, " 2147483648\r\n"));
  for (const char* output : {"\"2147483648\"", "2147483648 0", "[2147483648]", ""}) {
    EXPECT_FALSE(exam.accepts(smallest, output)) << output;
  }
  EXPECT_THROW(exam.describe({"[0]", ""}), Error);
}

TEST(ProblemCheck, ReportsTheSmallestFailureAndSavesIt) {
  const Scratch scratch;
  const Finished run =
      check_problem(coins + "cases T in 1..9: n\n",
                    {"--cases", "40", "--save", scratch.path("new"), "--", "awk",
                     R"(NR > 1 { print ($1 % 3 || $1 > 7 ? "Ann Lee" : "Bob") })"});
  EXPECT_EQ(run.exit, 1) << run.err;
  EXPECT_TRUE(run.out.starts_with(
      "Wrong answer at n=9\nInput:    1\n          9\nExpected: Bob\nGot:      Ann Lee\n"))
      << run.out;
  EXPECT_EQ(file_text(scratch.path("new/failed.in")), "1\n9\n");
  EXPECT_EQ(file_text(scratch.path("new/failed.out")), "Bob\n");
}

TEST(ProblemCheck, TellsTheKindsOfFailure) {
  const auto headline = [](const std::string& script) {
    const Finished run =
        check_problem(coins + "method string S.f(n)\n",
                      {"--cases", "9", "--timeout", script == "sleep 9" ? "0.1" : "60", "--", "sh",
                       "-c", script});
    return lines_of(run.out).at(0);
  };
  EXPECT_EQ(headline(R"(read n; [ $((n % 3)) = 0 ] && echo '"\u0042ob"' || echo '"Ann Lee"')"),
            "Passed 9 inputs");
  EXPECT_EQ(headline(R"(read n; [ $((n % 3)) = 0 ] && echo '"Bob"' || echo '"Ann  Lee"')"),
            "Wrong answer at n=1");
  EXPECT_EQ(headline("echo Bob"), "Wrong answer at n=0");
  EXPECT_EQ(headline(R"(echo '"BOB"')"), "Wrong letter case at n=0: only that differs");
  EXPECT_EQ(headline("exit 4"), "Crash at n=0: exit code 4");
  EXPECT_EQ(headline("sleep 9"), "Time-out at n=0: still running after 0.1 s");
}

TEST(ProblemCheck, SaysHowFarItGotWithAProblemThatIsTooHard) {
  const Scratch scratch;
  const Finished run = check_problem(R"(param N in 1..1000, H[N] in 1..1e9
position A[]
move (remove(A, i)) for i in 0..len(A) - 1
input N, H
start (H)
)",
                                     {"--cases", "10", "--save", scratch.folder()});
  EXPECT_EQ(run.exit, 0) << run.err;
  EXPECT_TRUE(lines_of(run.out).at(1).starts_with("Larger ones are too hard")) << run.out;
  EXPECT_NE(run.out.find("(of 1000)"), std::string::npos);
  EXPECT_EQ(file_text(scratch.path("01.in")), "1\n1\n");
  EXPECT_EQ(file_text(scratch.path("01.out")), "First\n");
}

TEST(ProblemCheck, WhereNarrowsTheInputs) {
  const Finished run =
      check_problem(coins + "input n\n", {"--where", "n % 3 == 0", "--", "echo", "Bob"});
  EXPECT_EQ(run.out, "Passed 11 inputs\nThey reach the limits: n=30\n") << run.err;
}

TEST(ProblemCheck, PrintsTheLargestInput) {
  const Finished run = check_problem(heaps, {"--largest"});
  EXPECT_TRUE(run.out.starts_with("5\n20\n")) << run.err;
  EXPECT_NE(run.out, check_problem(heaps, {"--largest", "--seed", "2"}).out);
}

TEST(ProblemCheck, ATemplateStillWorksOnAProblem) {
  const Finished run = check_problem(
      "param E[][2], S[] in \"ab\"\nposition n in 0..9\nmove (n - a) for [a, b] in E if 'a' in "
      "S\ninput E, S, n\n",
      {"E=[[1,2],[3,4]]", "S=ab", "--input", "{E} {S} {n}", "--", "echo", "Second"});
  EXPECT_EQ(lines_of(run.out).at(1), "Input:    1 2 3 4 ab 1") << run.err;
}

TEST(ProblemCheck, RefusesClearly) {
  const auto refuses = [](const std::string& rules, std::vector<std::string> words, int exit,
                          const std::string& cause) {
    words.insert(words.end(), {"--", "true"});
    const Finished run = check_problem(rules, words);
    EXPECT_EQ(run.exit, exit) << run.err;
    EXPECT_NE(run.err.find(cause), std::string::npos) << run.err;
  };
  refuses(row, {"A=1,2", "--input", "{l}"}, 2, "the rules have scores");
  refuses("position A[]\nmove (A[1..]) if len(A) > 0\n", {"--input", "1"}, 2, "holds a list");
  refuses(coins, {}, 2, "--input is required");
  refuses(heaps, {"N=1..3"}, 2, "--where");
  refuses(heaps, {"--where", "n > 1"}, 2, "n is not read");
  refuses(heaps, {"--largest"}, 2, "runs nothing");
  refuses(coins + "input n\nrequire n > 30\n", {"--cases", "5"}, 3, "require n > 30");
  refuses(coins + "input n\noutput 6 / n\n", {}, 2, "allow this input:\n0");
}

}  // namespace
}  // namespace whowins::test
