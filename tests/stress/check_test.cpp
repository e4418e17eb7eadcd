#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <set>
#include <sstream>

#include "support/program.hpp"

namespace whowins::test {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

const Words huge_cow_checkers{"check",    "cow-checkers", "x=0..1e9",
                              "y=0..1e9", "--input",      R"({x+1} {y+1}\n1\n{x} {y})"};
const Words huge_stones{"check", "stones", "N=2..1e9", "--input", "{N} {M} {K} {L}"};
const Words tiny_nim{"check", "nim", "n=0..3", "--input", "{n}", "--engine", "search"};

std::string first_line(const Finished& run) { return run.out.substr(0, run.out.find('\n')); }

Finished check_script(const std::string& script, const Words& more = {}) {
  return run_whowins(tiny_nim + more + Words{"--", "sh", "-c", script});
}

/// The input and the answer of each case, on one line.
Words saved_cases(const Words& command, int exit = 0) {
  const Scratch scratch;
  const Finished run = run_whowins(Words{"check"} + command + Words{"--save", scratch.path("new")});
  EXPECT_EQ(run.exit, exit) << run.err;
  Words cases;
  for (int i = 1;; ++i) {
    const std::string stem = scratch.path((i < 10 ? "new/0" : "new/") + std::to_string(i));
    if (!std::filesystem::exists(stem + ".in")) return cases;
    cases.push_back(lines_of(file_text(stem + ".in"))[0] + " " +
                    lines_of(file_text(stem + ".out"))[0]);
  }
}

TEST(Check, PassesTheCowCheckersSubmission) {
  const Scratch scratch;
  const std::string program = compile_cpp17(project_path("submissions/cow_checkers.cpp"), scratch);
  const Finished run = run_whowins(huge_cow_checkers + Words{"--", program});
  EXPECT_EQ(run.exit, 0) << run.out << run.err;
  EXPECT_TRUE(run.out.starts_with("Passed 500 cases"));
}

TEST(Check, PassesTheStonesSubmission) {
  const Scratch scratch;
  const std::string source = file_text(project_path("submissions/stones_game.cpp")) + R"(
    #include <cstdio>
    int main() {
      int n, m, k, l;
      if (std::scanf("%d %d %d %d", &n, &m, &k, &l) != 4) return 1;
      std::puts(StonesGame().winner(n, m, k, l).c_str());
    })";
  const std::string program = compile_cpp17(scratch.write("stones.cpp", source), scratch);
  const Finished run = run_whowins(huge_stones + Words{"--", program});
  EXPECT_EQ(run.exit, 0) << run.out << run.err;
  EXPECT_TRUE(run.out.starts_with("Passed 500 cases"));
}

struct Slip {
  std::string name;
  bool is_stones;
  /// The start of the report, where the smallest failure is known.
  std::string at;
  friend std::ostream& operator<<(std::ostream& out, const Slip& slip) { return out << slip.name; }
};
using WrongSolution = testing::TestWithParam<Slip>;

TEST_P(WrongSolution, IsBroken) {
  const Slip& slip = GetParam();
  const Scratch scratch;
  const std::string program =
      compile_cpp17(project_path(slip.is_stones ? "tests/stress/fixtures/wrong_stones.cpp"
                                                : "tests/stress/fixtures/wrong_cow_checkers.cpp"),
                    scratch);
  const Finished run = run_whowins((slip.is_stones ? huge_stones : huge_cow_checkers) +
                                   Words{"--", program, slip.name});
  ASSERT_EQ(run.exit, 1) << run.out << run.err;
  EXPECT_TRUE(run.out.starts_with("Wrong answer at " + slip.at)) << run.out;

  // The closed forms agree with what was expected, and so does the program without its slip.
  const std::size_t start = run.out.find("Input:") + 6;
  const std::string input = run.out.substr(start, run.out.find("Expected:") - start);
  const std::string right =
      run_whowins({"judge", slip.is_stones ? "stones" : "cow-checkers"}, input).out;
  EXPECT_NE(run.out.find("Expected: " + right + "Got:"), std::string::npos) << run.out;
  EXPECT_EQ(run_program({program}, input).out, right);
}

INSTANTIATE_TEST_SUITE_P(Check, WrongSolution,
                         testing::Values(Slip{"1.618", false, "x=376 y=609\n"},
                                         Slip{"float", false, ""},
                                         Slip{"double", false, "x=165580140 y=267914295\n"},
                                         Slip{"unswapped", false, "x=2 y=1\n"},
                                         Slip{"parity", true, ""}, Slip{"ends", true, ""},
                                         Slip{"never-strangelet", true, ""}));

TEST(Check, FindsTheRareOutcomesOfALinearGameFarFromTheOrigin) {
  const Words cases = saved_cases({"stones", "N=1e8..1e9", "K=1e6..", "L=1e6..", "--input",
                                   "{N} {M} {K} {L}", "--cases", "60"});
  ASSERT_EQ(cases.size(), 60);
  std::string inputs;
  std::string answers;
  for (const std::string& line : cases) {
    inputs += line.substr(0, line.rfind(' ')) + "\n";
    answers += line.substr(line.rfind(' ') + 1) + "\n";
  }
  EXPECT_EQ(run_whowins({"judge", "stones"}, inputs).out, answers);
  for (const char* answer : {"Romeo", "Strangelet", "Draw"}) {
    EXPECT_GE(std::ranges::count(lines_of(answers), answer), 5) << answer;
  }
}

TEST(Check, FindsLargeLossesBySearchAndAgreesWithTheReference) {
  const Words command{"subtract-a-square", "n=0..5000", "--input", "{n}", "--cases", "80"};
  const Words cases = saved_cases(command);
  ASSERT_EQ(cases.size(), 80);
  std::string inputs;
  std::string answers;
  int large_losses = 0;
  for (const std::string& line : cases) {
    inputs += line.substr(0, line.find(' ')) + "\n";
    answers += line.substr(line.find(' ') + 1) + "\n";
    large_losses += std::stoi(line) > 3500 && line.ends_with("Second") ? 1 : 0;
  }
  const Words reference{"solve",    "subtract-a-square", "--batch",  "-",
                        "--engine", "reference",         "--format", "winner"};
  EXPECT_EQ(run_whowins(reference, inputs).out, answers);
  EXPECT_GE(large_losses, 3);
  EXPECT_EQ(cases.front(), "0 Second");
  EXPECT_TRUE(cases.back().starts_with("5000 "));
  EXPECT_EQ(saved_cases(command), cases);
  EXPECT_NE(saved_cases(command + Words{"--seed", "2"}), cases);
}

TEST(Check, CoversSmallRangesWholly) {
  EXPECT_EQ(saved_cases({"subtraction", "S=1,3", "n=2..4", "--input", R"({len(S)}:{S}\{{n*2}\})",
                         "--answers", "YES,NO"}),
            (Words{"2:1 3{4} NO", "2:1 3{6} YES", "2:1 3{8} NO"}));
  EXPECT_EQ(saved_cases({"nim", "n=0..1", "player=2", "--input", "{n}"}),
            (Words{"0 First", "1 Second"}));

  const Scratch scratch;
  const std::string game = scratch.write("walk.game",
                                         "param A in 1.., B in 1.. = A + 1, C = 1\n"
                                         "position x in -B..0\n"
                                         "move (x + C) if player == 1\n"
                                         "win by reaching x == 0\n");
  const Words walk{game, "A=1..2", "x=-3..-2", "--input", "{A} {B} {x}", "--engine", "search"};
  EXPECT_EQ(saved_cases(walk), (Words{"1 2 -2 First", "2 3 -2 First", "2 3 -3 First"}));
}

TEST(Check, KeepsToWhereAndLeavesOutEndedGames) {
  const Words stones{"stones", "N=2", "K=2", "--input", "{M} {L}", "--engine", "search"};
  EXPECT_EQ(saved_cases(stones), (Words{"2 1 Romeo", "1 2 Romeo"}));
  EXPECT_EQ(saved_cases(stones + Words{"--ended", "--where", "M != 2"}),
            (Words{"1 1 Strangelet", "1 2 Romeo"}));

  const Words starts = saved_cases({"fibonacci-nim", "n=2..60", "m=0..60", "--where", "m == n - 1",
                                    "--input", "{n}", "--engine", "search"});
  std::set<int> lost;
  for (const std::string& line : starts) {
    if (line.ends_with("Second")) lost.insert(std::stoi(line));
  }
  EXPECT_EQ(starts.size(), 59);
  EXPECT_EQ(lost, (std::set{2, 3, 5, 8, 13, 21, 34, 55}));
}

TEST(Check, FindsLargeCasesOnALineThatBends) {
  const Words cases = saved_cases({"cow-checkers", "x=0..1e5", "y=0..1e5", "--where",
                                   "y == min(2*x, 90000)", "--input", "{x}", "--engine", "search"});
  const auto is_large = [](const std::string& line) { return std::stoi(line) > 10'000; };
  EXPECT_GT(std::ranges::count_if(cases, is_large), 50);
}

TEST(Check, FindsEveryCaseThatEnumerationDoes) {
  const Scratch scratch;
  const std::string game =
      scratch.write("plane.game", "position x in -40.., y in -40..x + 30\nmove (x, y - 1)\n");
  for (const char* where :
       {"x + y == 50", "7*x == 11*y + 3", "x * y == 36", "x % 17 == 3 and y % 13 == 5",
        "y != 0 and x != 0 and 60 % x == 0 and 9 / y == 3", "3*x - 2*y > 250",
        "x == y*y or x == -40", "y == x**2 - 50 and 2*x < -5", "x + y == 9 and y <= -30"}) {
    const Words both{game, "x=-40..70", "y=-35..60", "--where", where, "--engine", "search"};
    std::set<std::string> expected;
    for (const std::string& row :
         lines_of(run_whowins(Words{"table"} + both + Words{"--format", "csv"}).out)) {
      if (!row.starts_with("x")) expected.insert(row.substr(0, row.rfind(',')));
    }
    std::set<std::string> found;
    for (const std::string& line : saved_cases(both + Words{"--input", "{x},{y}"})) {
      found.insert(line.substr(0, line.find(' ')));
    }
    EXPECT_FALSE(expected.empty()) << where;
    EXPECT_EQ(found, expected) << where;
  }
}

TEST(Check, FindsRareCasesAllOverHugeRanges) {
  const Words stick{"subtraction", "S=1,3,4", "--input", "{n}", "--cases", "40", "--where"};
  EXPECT_EQ(saved_cases(stick + Words{"n % 100000 == 99999", "n=0..1e6"}).size(), 10);
  const Words line{"cow-checkers", "x=0..1e9", "y=0..1e9", "--input",
                   "{x} {y}",      "--cases",  "40",       "--where"};
  for (const auto& [command, large] : {std::pair(stick + Words{"n % 10000 == 7", "n=0..1e9"}, 1e8),
                                       {stick + Words{"isqrt(n)**2 == n", "n=0..1e9"}, 1e8},
                                       {stick + Words{"n % 500 == 7", "n=1e25..1e30"}, 1e29},
                                       {line + Words{"x + y == 1000000"}, 1e5},
                                       {line + Words{"x % 9999 == 1 and y % 9999 == 2"}, 1e8}}) {
    const Words cases = saved_cases(command);
    EXPECT_EQ(cases.size(), 40);
    const auto is_large = [least = large](const std::string& one) {
      return std::stod(one) > least;
    };
    EXPECT_GE(std::ranges::count_if(cases, is_large), 5) << testing::PrintToString(command);
  }
}

TEST(Check, FindsTheFewLossesThatAFilterKeeps) {
  const Words cases = saved_cases({"cow-checkers", "x=0..1e9", "y=0..1e9", "--input", "{x} {y}",
                                   "--cases", "20", "--where", "x + y == 84720"});
  EXPECT_EQ(std::ranges::count(cases, "32360 52360 Farmer John"), 1);
}

TEST(Check, SaysWhenItFindsTooFewCases) {
  for (const char* where : {"n == 3 or n == 5", "n % 4 == 5"}) {
    const Finished run = run_whowins({"check", "nim", "n=1..1e18", "--input", "{n}", "--where",
                                      where, "--time", "1", "--", "echo", "First"});
    EXPECT_EQ(run.exit, 3);
    EXPECT_NE(run.err.find("of the 500 cases wanted were found"), std::string::npos) << run.err;
  }
}

TEST(Check, SaysWhenTheRangesAreBeyondIt) {
  const Words cases = saved_cases({"subtract-a-square", "n=0..1e30", "--input", "{n}", "--cases",
                                   "20", "--memory", "1M", "--engine", "search"},
                                  3);
  EXPECT_EQ(cases.size(), 20);
}

TEST(Check, TellsEachKindOfFailure) {
  EXPECT_EQ(check_script(R"(read n; [ $n = 0 ] && printf ' Second\r\n\n' || printf First)").out,
            "Passed 4 cases (3 won, 1 lost)\n");
  EXPECT_EQ(check_script("echo Second").out,
            "Wrong answer at n=1\nInput:    1\nExpected: First\nGot:      Second\n"
            "Why:      First wins by moving to (0).\n");
  EXPECT_EQ(check_script("echo Second; echo oops >&2; exit 7").out,
            "Crash at n=0: exit code 7\nInput:    0\nExpected: Second\nGot:      Second\n"
            "Stderr:   oops\n");
  EXPECT_TRUE(first_line(check_script("kill -SEGV $$")).starts_with("Crash at n=0: signal 11"));
  EXPECT_EQ(first_line(check_script("exec >&- 2>&-; sleep 60", {"--timeout", "0.05"})),
            "Time-out at n=0: still running after 0.05 s");
  for (const char* script : {"true", "echo Second Second", "yes Second"}) {
    const Finished run = check_script(script);
    EXPECT_EQ(run.exit, 1);
    EXPECT_TRUE(run.out.starts_with("Unreadable output at n=0")) << run.out;
    EXPECT_LT(run.out.size(), 1000);
  }
  EXPECT_NE(check_script(R"(printf '\033[2J')").out.find(R"(\x1b[2J)"), std::string::npos);
}

TEST(Check, SaysWhenOnlyTheLetterCaseDiffers) {
  const Finished run = check_script("echo No", {"--answers", "YES,NO"});
  EXPECT_EQ(run.exit, 1);
  EXPECT_EQ(first_line(run), "Wrong letter case at n=0: only that differs (see --answers)");
  EXPECT_EQ(first_line(check_script("echo yes", {"--answers", "YES,NO"})),
            "Wrong answer at n=0, and in the wrong letter case (see --answers)");
}

TEST(Check, LeavesNoProcessBehind) {
  const Scratch scratch;
  scratch.write("parent.sh",
                "sleep 60 & echo $! >> ids\n"
                "setsid sh -c 'sleep 60 & echo $! $$ >> ids; touch ready; wait' &\n"
                "while [ ! -e ready ]; do sleep 0.01; done\n"
                "echo $$ >> ids; touch started; echo Second; sleep $1\n");
  const std::string check = "whowins check nim n=0 --input '{n}' --engine search ";
  const std::string stopped = "set -m; " + check + "--timeout 60 -- sh parent.sh 60 &\n" +
                              "until [ -e started ]; do sleep 0.01; done\n";
  const std::string all_gone = "timeout 20 sh -c 'for id in $(cat ids); do " +
                               std::string("while kill -0 $id; do sleep 0.01; done; done'");
  const std::vector<std::pair<std::string, int>> endings{
      {check + "-- sh parent.sh 0", 0},
      {check + "--timeout 1 -- sh parent.sh 60", 1},
      {stopped + "kill -INT $!; wait $!", 130},
      {stopped + "kill -KILL $!; wait $!; " + all_gone, 0}};
  for (const auto& [script, exit] : endings) {
    EXPECT_EQ(run_shell("rm -f ids ready started\n" + script, scratch.folder()).exit, exit)
        << script;
    std::istringstream ids(file_text(scratch.path("ids")));
    int count = 0;
    for (pid_t id = 0; ids >> id; ++count) EXPECT_NE(kill(id, 0), 0) << script;
    EXPECT_EQ(count, 4);
  }
}

TEST(Check, NamesWhatIsWrongWithTheCommand) {
  const Words nim{"check", "nim", "n=0..3", "--engine", "search"};
  const std::vector<std::pair<Words, std::string>> slips{
      {{"--input", "{n}"}, "give either a program"},
      {{"--", "true"}, "--input is required"},
      {{"--input", "{n", "--", "true"}, "has no partner"},
      {{"--input", "{m}", "--", "true"}, "--input:1:1"},
      {{"--input", R"(\q{n})", "--", "true"}, "is none of"},
      {{"--input", "n", "--", "true"}, "is the same for n=0 and for n=1"},
      {{"--input", "{1/n}", "--", "true"}, "division by zero"},
      {{"--input", "{n}", "--answers", "YES", "--", "true"}, "--answers takes"},
      {{"--input", "{n}", "--cases", "0", "--", "true"}, "--cases takes"},
      {{"--input", "{n}", "--timeout", "soon", "--", "true"}, "--timeout takes"},
      {{"--input", "{n}", "--where", "n % 9 == 8", "--", "true"}, "no case was found"},
      {{"--input", "{n}", "--", "./no-such-program", "--help"}, "cannot run"}};
  for (const auto& [words, message] : slips) {
    const Finished run = run_whowins(nim + words);
    EXPECT_EQ(run.exit, 2) << message;
    EXPECT_NE(run.err.find(message), std::string::npos) << run.err;
  }
}

}  // namespace
}  // namespace whowins::test
