// `whowins games` and `whowins solve`, as a user runs them.
#include <gtest/gtest.h>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

TEST(Games, ListsTheCatalogueAndPrintsEachFile) {
  const std::vector<std::string> files = files_in(project_path("games"), ".game");
  const std::vector<std::string> listed = lines_of(answer_to("games"));
  ASSERT_EQ(listed.size(), files.size());
  for (const std::string& line : listed) {
    const std::string name = line.substr(0, line.find(' '));
    EXPECT_EQ(answer_to("games " + name), file_text(project_path("games/" + name + ".game")));
  }
  EXPECT_TRUE(fails(ask("games kayls"), 2, "did you mean 'kayles'"));
}

TEST(Solve, TellsTheWinnerTheMoveAndWhatElseIsAsked) {
  EXPECT_EQ(answer_to("solve cow-checkers 4 6"), "Bessie wins: move to (3, 5)\n");
  EXPECT_EQ(answer_to("solve stones N=5 K=2 L=3 M=5 --turns"), "Strangelet wins in 2 turns\n");
  EXPECT_EQ(answer_to("solve nim 1 --turns --grundy --all-moves"),
            "First wins in 1 turn: move to (0); Grundy value 1; winning moves: (0)\n");
  EXPECT_EQ(answer_to("solve misere-nim-3 1 1 1 --grundy"),
            "Second wins; no Grundy value, because the rules use misere\n");
  EXPECT_EQ(answer_to("solve stones N=5 K=1 L=3 M=5"),
            "Draw: move to (5), which is the same position\n");
  EXPECT_EQ(answer_to("solve stones N=5 K=1 L=3 M=5 --format winner"), "Draw\n");
}

TEST(Solve, TakesEachSpellingOfAQuery) {
  for (const char* query : {"y=6 x=4", "y=6 4", "4,6", "(4,6)", "2**2 1e1-4"}) {
    EXPECT_EQ(answer_to(std::string("solve cow-checkers ") + query),
              "Bessie wins: move to (3, 5)\n")
        << query;
  }
  for (const char* list : {"1,3,4", "[1,3,4]", "1,3..4"}) {
    EXPECT_EQ(answer_to(std::string("solve subtraction 8 S=") + list), "First wins: move to (7)\n");
  }
  EXPECT_EQ(answer_to("solve nim 1 + 2"), "First wins: move to (1) + (1)\n");
  EXPECT_EQ(answer_to("solve nim --sum 1 2 3"), "Second wins\n");
  EXPECT_EQ(answer_to("solve nim 1 player=2"), "Second wins: move to (0)\n");
  EXPECT_EQ(output_of(ask_about("position x in ..\nmove (x + 1) if x < 0", "solve GAME -3")),
            "First wins: move to (-2)\n");
  const char* partisan = "position n\nmove (n - player)";
  EXPECT_EQ(output_of(ask_about(partisan, "solve GAME 1")), "First wins: move to (0)\n");
  EXPECT_EQ(output_of(ask_about(partisan, "solve GAME 1 player=2")), "First wins\n");
}

TEST(Solve, RefusesABadQueryWithItsCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"nim 3 5", "--sum"},
      {"nim", "but 0 are given"},
      {"nim -1", "n=-1 is outside its range 0.."},
      {"nim 1..5", "'table' takes ranges"},
      {"nim 1,000", "1_000"},
      {"nim five", "'five' is not a number"},
      {"nim 2^3", "'**'"},
      {"nim n=1 n=2", "given twice"},
      {"nim 1 player=0", "player is 1"},
      {"nim 1 --time 0", "--time takes"},
      {"nim 1 --memory lots", "--memory takes"},
      {"nim 1 --threads 0", "--threads takes"},
      {"nim 1 --format xml", "xml"},
      {"cow-checkers --sum 1 2 3", "2 coordinates (x, y)"},
      {"take-away 5", "K needs a value"},
      {"take-away k=3 5", "did you mean 'K'"},
      {"take-away K=1,2 5", "not the list"},
      {"subtraction S=4..2 5", "is empty"},
      {"subtraction S=1, 3 5", "with no spaces"},
      {"subtraction S=1..1e18 5", "at most 10000000 items"},
      {"stones 5 5 2 3", "a parameter goes by name"},
      {"stones N=5 K=6 L=3 M=5", "K=6 is outside its range 1..5"},
      {"euclid 3 4 + 5 6", "one part or the whole"},
      {"missing.game 1", "cannot read missing.game"},
  };
  for (const auto& [words, cause] : cases) {
    EXPECT_TRUE(fails(ask(std::string("solve ") + words), 2, cause)) << words;
  }
}

TEST(Solve, SendsErrorsAndWarningsAboutTheRulesToStandardError) {
  EXPECT_TRUE(fails(ask_about("position n\nmove (n - 6 / n)", "solve GAME 0"), 2,
                    "my.game:2:13: error: division by zero, at n=0"));
  const Finished warned =
      ask_about("position h\nmove (h - 5)\nwin by reaching h <= 0", "solve GAME 3");
  EXPECT_EQ(output_of(warned), "Second wins\n");
  EXPECT_TRUE(has(warned.err, "my.game:2:1: warning:"));
}

TEST(Solve, WritesJson) {
  const std::string json = " --format json --engine reference";
  EXPECT_EQ(
      answer_to("solve cow-checkers 4 6 --turns --grundy --all-moves" + json),
      R"({"position": [["4", "6"]], "outcome": "win", "winner": "Bessie", "move": [["3", "5"]], )"
      R"("engine": "reference", "turns": 5, "turns_string": "5", "grundy": 9, )"
      R"("grundy_string": "9", "moves": [[["3", "5"]]]})"
      "\n");
  EXPECT_EQ(answer_to("solve stones N=5 K=1 L=3 M=5 --turns --grundy" + json),
            R"({"position": [["5"]], "outcome": "draw", "move": [["5"]], "engine": "reference"})"
            "\n");
  EXPECT_TRUE(has(answer_to("solve nim 2**53+1 --grundy --format json"),
                  R"("grundy": 9007199254740993, "grundy_string": "9007199254740993")"));
  EXPECT_TRUE(has(answer_to("solve grundys-game 3" + json), R"("move": [["1"], ["2"]])"));
  EXPECT_TRUE(
      has(output_of(ask_about("players \"A\", \"B\\{é}\"\nposition n", "solve GAME 2**70" + json)),
          R"([["1180591620717411303424"]], "outcome": "lose", "winner": "B\\{é}")"));

  const Finished partly = ask_about(growing_heap, "solve GAME 1 --grundy --memory 1M" + json);
  EXPECT_EQ(partly.exit, 3);
  EXPECT_TRUE(has(partly.out, R"("outcome": "win")"));
  EXPECT_TRUE(has(partly.out, R"("unknown": ["grundy"])"));
}

TEST(Solve, ExplainsTheRulesTheMovesAndTheEngine) {
  const std::string text = answer_to("solve take-away K=3 2 --explain");
  for (const char* part :
       {"move (n - k) for k in 1..3", "(1), (0); dropped as out of range: (-1)", "engine: "}) {
    EXPECT_TRUE(has(text, part));
  }
  EXPECT_EQ(answer_to("solve take-away K=3 2 --explain --format winner"), "First\n");
}

TEST(Solve, StopsAtItsLimitsWithoutAGuess) {
  const Finished slow = ask_about(endless_loop, "solve GAME 5 --time 0.2");
  EXPECT_EQ(slow.exit, 3);
  EXPECT_EQ(slow.out, "Unknown\n");
  EXPECT_TRUE(has(slow.err, "--time"));

  const Finished large = ask("solve nim 1e6 --engine reference --memory 1M --format winner");
  EXPECT_EQ(large.exit, 3);
  EXPECT_EQ(large.out, "Unknown\n");
  EXPECT_TRUE(has(large.err, "--memory"));

  const char* slow_range = "position n in 0..sum(k for k in 1..1e18)";
  EXPECT_EQ(ask_about(slow_range, "solve GAME 5 --time 0.1").out, "Unknown\n");
}

TEST(Solve, StopsCleanlyOnCtrlC) {
  const Scratch scratch;
  scratch.write("loop.game", std::string(endless_loop) + "\nlet unused = 1");
  // The warning shows that the program is at work.
  const Finished run = run_shell(
      "whowins solve loop.game 5 2>err & until [ -s err ]; do sleep 0.02; done\n"
      "kill -INT $!; wait $!; echo $?; tail -1 err",
      scratch.folder());
  EXPECT_EQ(run.out, "130\nwhowins: interrupted\n");
}

TEST(SolveCommand, NeverAddsUpAQuotedSum) {
  EXPECT_EQ(run_whowins({"solve", "nim", "(1) + (4) + (5)"}).out, "Second wins\n");
  EXPECT_EQ(run_whowins({"solve", "nim", "1 + 4 + 5"}).exit, 2);
  EXPECT_EQ(run_whowins({"solve", "nim", "--batch", "-"}, "n,note\n1 + 1,a\n").exit, 2);
  EXPECT_EQ(run_whowins({"solve", "nim", "1+4+5", "--format", "winner"}).out, "First\n");
}

TEST(SolveCommand, SaysThatALeadingCountIsAQuery) {
  EXPECT_TRUE(
      has(run_whowins({"solve", "nim", "--batch", "-"}, "2\n7\n8\n").err, "number of queries"));
}

}  // namespace
}  // namespace whowins::test
