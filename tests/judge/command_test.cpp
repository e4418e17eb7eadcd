// `whowins judge` and the files in submissions/, run as a judge would run them.

#include <gtest/gtest.h>

#include "judge/brute_force.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using Commands = std::vector<std::vector<std::string>>;

Commands cow_checkers_programs(const Scratch& scratch) {
  return {{whowins_path(), "judge", "cow-checkers"},
          {compile_cpp17(project_path("submissions/cow_checkers.cpp"), scratch)}};
}

Commands stones_programs(const Scratch& scratch) {
  const std::string source =
      scratch.write("judged.cpp", file_text(project_path("submissions/stones_game.cpp")) + R"(
#include <cstdio>
int main() {
  for (int n, m, k, l; std::scanf("%d %d %d %d", &n, &m, &k, &l) == 4;) {
    std::puts(StonesGame().winner(n, m, k, l).c_str());
  }
})");
  return {{whowins_path(), "judge", "stones"}, {compile_cpp17(source, scratch)}};
}

void expect_answers(const Commands& programs, const std::string& input,
                    const std::string& answers) {
  const std::vector<std::string> expected = lines_of(answers);
  for (const std::vector<std::string>& program : programs) {
    const Finished run = run_program(program, input);
    ASSERT_EQ(run.exit, 0) << run.err;
    const std::vector<std::string> printed = lines_of(run.out);
    ASSERT_EQ(printed.size(), expected.size()) << program[0];
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_EQ(printed[i], expected[i]) << program[0] << ", case " << i + 1;
    }
  }
}

void expect_refusal(const Finished& run, const std::string& message) {
  EXPECT_EQ(run.exit, 2) << message;
  EXPECT_EQ(run.out, "") << message;
  EXPECT_NE(run.err.find(message), std::string::npos) << run.err << "lacks: " << message;
}

Finished cow_checkers(const std::string& input) {
  return run_whowins({"judge", "cow-checkers"}, input);
}

Finished stones(const std::string& input) { return run_whowins({"judge", "stones"}, input); }

TEST(JudgeCowCheckers, PassesTheJudgesFiles) {
  SKIP_WITHOUT_SHARED("judge/cow-checkers");
  const Scratch scratch;
  const Commands programs = cow_checkers_programs(scratch);
  const std::vector<std::string> inputs = files_in(shared_path("judge/cow-checkers"), ".in");
  ASSERT_EQ(inputs.size(), 10U);
  for (const std::string& input : inputs) {
    SCOPED_TRACE(input);
    expect_answers(programs, file_text(input),
                   file_text(input.substr(0, input.size() - 2) + "out"));
  }
}

TEST(JudgeCowCheckers, AgreesWithBruteForceAndAvoidsTheTraps) {
  const Scratch scratch;
  const Commands programs = cow_checkers_programs(scratch);
  const auto board = play_cow_checkers(300);
  std::string input = "301 301\n90601\n";
  std::string answers;
  for (int x = 0; x <= 300; ++x) {
    for (int y = 0; y <= 300; ++y) {
      input += std::to_string(x) + " " + std::to_string(y) + "\n";
      answers += board[x][y] == Outcome::win ? "Bessie\n" : "Farmer John\n";
    }
  }
  expect_answers(programs, input, answers);
  expect_answers(programs, "3 3 \n1 \n1 1 \n", "Bessie\n");
  expect_answers(programs, "3 2\n1\n2 1\n", "Farmer John\n");
  expect_answers(programs, "300000000 300000000\n3\n377 610\n4180 6764\n165580140 267914295\n",
                 "Farmer John\nFarmer John\nFarmer John\n");
}

TEST(JudgeStones, PassesTheJudgesTests) {
  SKIP_WITHOUT_SHARED("judge/stones.tsv");
  const std::vector<std::string> rows = lines_of(file_text(shared_path("judge/stones.tsv")));
  ASSERT_EQ(rows.size(), 1U + 193U);
  std::string input;
  std::string answers;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const std::size_t tab = rows[i].rfind('\t');
    input += rows[i].substr(0, tab) + "\n";
    answers += rows[i].substr(tab + 1) + "\n";
  }
  const Scratch scratch;
  expect_answers(stones_programs(scratch), input, answers);
}

TEST(JudgeStones, AgreesWithBruteForce) {
  std::string input;
  std::string answers;
  for_each_stones_case(30, [&](int n, int m, int k, int l, const auto& outcomes) {
    for (const int number : {n, m, k, l}) input += std::to_string(number) + " ";
    input += "\n";
    if (outcomes[m] == Outcome::win) answers += "Romeo\n";
    if (outcomes[m] == Outcome::lose) answers += "Strangelet\n";
    if (outcomes[m] == Outcome::draw) answers += "Draw\n";
  });
  const Scratch scratch;
  expect_answers(stones_programs(scratch), input, answers);
}

TEST(JudgeStones, TakesOneCaseAsArguments) {
  EXPECT_EQ(run_whowins({"judge", "stones", "5", "5", "2", "3"}).out, "Strangelet\n");
  expect_refusal(run_whowins({"judge", "stones", "5", "5", "2"}), "four numbers");
  expect_refusal(run_whowins({"judge", "stones", "5", "-1", "2", "3"}), "M = -1 is outside 1..N");
  expect_refusal(run_whowins({"judge", "stones", "5", "x", "2", "3"}), "'x' is not an integer");
}

TEST(JudgeInput, ReadsFilesAsPeopleSaveThem) {
  for (const char* input :
       {"9 9\n2\n3 5\n8 8", "\uFEFF9 9\r\n2\r\n3 5\r\n8 8\r\n", "9 9\r2\r3 5\r8 8\r",
        "\n9\t9  \n\n2 \n 3 5\n\n8 8 \n\n", "9 9 2 3 5 8 8", "09 +9\n2\n03 +5\n08 08\n"}) {
    EXPECT_EQ(cow_checkers(input).out, "Farmer John\nBessie\n") << input;
  }
  for (const char* input :
       {"\uFEFF5 1 2 2 \r\n\r\n5 5 2 2", "5 1 2 2 5 5 2 2\n", "5\n1\n2\n2\n5\n5\n2\n2\n"}) {
    EXPECT_EQ(stones(input).out, "Romeo\nDraw\n") << input;
  }
  const Finished no_games = cow_checkers("1 1\n0\n");
  EXPECT_EQ(no_games.exit, 0);
  EXPECT_EQ(no_games.out, "");
  EXPECT_NE(stones("\n").err.find("no games"), std::string::npos);
}

TEST(JudgeInput, NamesTheLineAndTheCauseAndAnswersNothing) {
  expect_refusal(cow_checkers(""), "line 1: the input ends before the board's width M");
  expect_refusal(cow_checkers("0 3\n0\n"), "line 1: the board's width M is 0");
  expect_refusal(cow_checkers("3 3\n-1\n"), "line 2: the number of games T is -1");
  expect_refusal(cow_checkers("3 3\r\n2\r\n\r\n1 1\r\n1 2.0\r\n"),
                 "line 5: '2.0' is not an integer");
  expect_refusal(cow_checkers("3 3\n1\n1 -\n"), "line 3: '-' is not an integer");
  expect_refusal(cow_checkers("1,000 3\n0\n"), "line 1: '1,000' is not an integer; write plain");
  expect_refusal(cow_checkers("3 3\n2\n1 1\n"), "line 3: too few numbers for T = 2");
  expect_refusal(cow_checkers("3 3\n3\n1\n1 1\n2 2\n"), "(line 3 has an X and no Y)");
  expect_refusal(cow_checkers("3 3\n99999999999999999999\n1 1\n"), "line 3: too few numbers");
  expect_refusal(cow_checkers("3 3\n1\n1 1\n2 2\n"), "line 4: too many numbers for T = 1");
  expect_refusal(cow_checkers("3 2\n2\n2 1\n1 2\n"), "line 4: the piece is off the board: Y = 2");
  expect_refusal(cow_checkers("3 2\n1\n-1 0\n"), "line 3: the piece is off the board: X = -1");
  expect_refusal(cow_checkers("3 3\n1\n18446744073709551617 1\n"), "line 3: the piece is off");
  expect_refusal(cow_checkers("\xFF\xFE"
                              "3"),
                 "UTF-16");

  expect_refusal(stones("5 1 2 2\n5 2 2 2\n"), "line 2: M = L = 2");
  expect_refusal(stones("5 1 2 2\n5 6 2 2\n"), "line 2: M = 6 is outside 1..N");
  expect_refusal(stones("5 1 0 2\n"), "line 1: K = 0 is outside 1..N");
  expect_refusal(stones("5 1 2 6\n"), "line 1: L = 6 is outside 1..N");
  expect_refusal(stones("5 1 2 2\n5 1 2\n"), "line 2: too few numbers");
  expect_refusal(stones("5 1 2\n5 5 1 2 2\n"), "line 1: too few numbers");
  expect_refusal(stones("5 1 2 2 5\n5 1 2\n"), "line 1: too many numbers");
  expect_refusal(run_whowins({"judge", "stones", "no-such-file"}), "cannot read no-such-file");
  expect_refusal(run_whowins({"judge", "cow-checkers", "."}), "cannot read .");
}

TEST(JudgeInput, TakesAMillionDigitsAndNoMore) {
  const std::string longest(1'000'000, '9');
  EXPECT_EQ(stones(longest + " 1 " + longest + " +" + longest).out, "Romeo\n");
  const std::string x = longest.substr(1);
  EXPECT_EQ(cow_checkers(longest + " " + longest + " 1 " + x + " " + x).out, "Bessie\n");
  for (const std::string& word : {longest + "9", longest + longest}) {
    expect_refusal(stones("\n" + word + " 1 2 2"), "longer than the limit of 1000000 digits");
  }
}

TEST(Program, GivesItsVersionAndHelpWithExamples) {
  EXPECT_TRUE(run_whowins({"--version"}).out.starts_with("whowins "));
  for (const auto& arguments : Commands{{"--help"}, {"judge", "stones", "--help"}}) {
    const Finished help = run_whowins(arguments);
    EXPECT_EQ(help.exit, 0);
    EXPECT_NE(help.out.find("Examples:"), std::string::npos);
  }
  expect_refusal(run_whowins({"judge"}), "cow-checkers");
}

}  // namespace
}  // namespace whowins::test
