#include <gtest/gtest.h>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

TEST(Batch, ReadsEachLayoutOfTheSameRows) {
  for (const char* text : {
           "5 2\n4 3\n",
           "5,2\r\n4,3",
           "\uFEFF5;2\n\n;\n4;3;\n",
           "# heap, most\n5\t2\n 4, 3 # last\n",
           "\"5\",\"2\"\n\"4\",\"3\"\n",
           "5.0,2.0\r4.0,3.0\r",
           "sep=,\r\n5.000000e+00,2E+00\r\n4,3\r\n",
           "```\n#TODO more\n5 2\n4 3\n```\n",
           "n,m,note\n5,2,#N/A\n4,3,#REF!\n",
           "m=2 n=5\nn=4,m=3\n",
           "m,n\n2,5\n3,4\n",
           "My cases\n\nN; note; M\n5;\"a;\nb\";2\nN; note; M\n4;;3\n",
           "sep=;\nn;m\n5;2\n4;3\n",
       }) {
    EXPECT_EQ(answer_to("solve fibonacci-nim --batch -", text),
              "Second wins\nFirst wins: move to (3, 2)\n")
        << text;
  }
}

TEST(Batch, AppliesTheCommandLineToEveryLine) {
  const std::string winners = " --batch - --format winner";
  EXPECT_EQ(answer_to("solve subtraction S=1,3,4" + winners, "7\n8\n1 + 3\n"),
            "Second\nFirst\nSecond\n");
  EXPECT_EQ(answer_to("solve subtraction 7" + winners, "S=1,3,4\nS=1, 2\n"), "Second\nFirst\n");
  EXPECT_EQ(answer_to("solve nim --sum" + winners, "1 2 3\n1 2\n"), "Second\nFirst\n");
  EXPECT_EQ(answer_to("solve stones N=5" + winners, "M K L\n5 2 3\n1 2 2\n5 1 3\n"),
            "Strangelet\nRomeo\nDraw\n");
  EXPECT_TRUE(
      fails(ask("solve take-away K=2" + winners, "3\nK=3 4\n"), 2, "line 2: K is given twice"));
}

TEST(Batch, NotesWhatItIgnores) {
  EXPECT_TRUE(has(ask("solve nim --batch -", "id,n\n7,1\n").err, "ignored: 'id'"));
  const Finished empty = ask("solve nim --batch -", "\n");
  EXPECT_EQ(output_of(empty), "");
  EXPECT_TRUE(has(empty.err, "no queries"));
}

TEST(Batch, NamesTheLineOfAnErrorAndAnswersNothing) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 2\n\n3\n", "line 3: a position has 2 coordinates"},
      {"2\n4 6\n1 2\n", "if this line counts the queries"},
      {"1 2\n3 -4\n", "line 2 of the batch: y=-4 is outside"},
      {"1,000 2\n", "line 1: this row mixes separators"},
      {"\"1,500\",2\n", "line 1:"},
      {"x;y\n1,5;2\n", "line 2:"},
      {"x,y\n1,\n", "line 2: the cell for y is empty"},
      {"x,y\n1,2,3\n", "line 2: this row has 3 cells"},
      {"a,b\n1,2\n", "line 1: 'a,b' is not a query"},
      {"1,2\n#VALUE!,2\n", "line 2: '#VALUE!' is not a number"},
      {"x,y\n#N/A,2\n", "line 2: '#N/A' is not a number"},
      {"1.23457E+17,2\n", "line 1: '1.23457E+17' may have been rounded"},
      {"1.25E+01,2\n", "whole"},
      {"1.5 2\n", "line 1: '1.5' is not a whole number"},
      {"x,y\nn/a,2\n", "line 2: 'n/a' is not a whole number"},
      {"1 2\n\"3 4\n", "line 2: a '\"' is never closed"},
      {"\xFF\xFE"
       "1",
       "UTF-16"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_TRUE(fails(ask("solve cow-checkers --batch -", text), 2, cause)) << text;
  }
  EXPECT_TRUE(
      fails(ask("solve nim --batch - --memory 10K", repeated("1\n", 1000)), 3, "this batch"));
}

TEST(Batch, GoesOnPastAnUnknownAnswer) {
  const Finished run =
      ask("solve nim --batch - --format winner --engine reference --memory 1M", "1\n1e6\n0\n");
  EXPECT_EQ(run.out, "First\nUnknown\nSecond\n");
  EXPECT_EQ(run.exit, 3);
  EXPECT_TRUE(has(run.err, "line 2 of the batch"));
}

TEST(Batch, GivesTheSameAnswersOnAnyNumberOfThreads) {
  std::string queries;
  std::string winners;
  for (int k = 1; k <= 60; ++k) {
    queries += "K=" + std::to_string(k) + " 60\n";
    winners += 60 % (k + 1) == 0 ? "Second\n" : "First\n";
  }
  for (const char* threads : {"1", "4"}) {
    EXPECT_EQ(
        answer_to(std::string("solve take-away --batch - --format winner --threads ") + threads,
                  queries),
        winners);
  }
}

}  // namespace
}  // namespace whowins::test
