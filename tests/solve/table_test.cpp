#include <gtest/gtest.h>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

TEST(Table, PrintsEachFormat) {
  EXPECT_EQ(answer_to("table cow-checkers x=0..1 y=0..2"),
            "x\\y  0 1 2\n  0  L . .\n  1  . . L\nthe player to move: . wins, L loses\n");
  EXPECT_EQ(answer_to("table take-away n=2..3 K=1..2 --format csv"),
            "K,n,outcome\n1,2,lose\n1,3,win\n2,2,win\n2,3,lose\n");
  EXPECT_EQ(answer_to("table kayles n=3..5 --value grundy --format bfile"), "3 3\n4 1\n5 4\n");
  EXPECT_EQ(answer_to("table stones N=4 K=3 L=1 --format bfile"), "1 0\n2 2\n3 1\n4 2\n");
  EXPECT_EQ(answer_to("table stones N=4 K=3 L=1 --value turns --format csv"),
            "M,turns\n1,0\n2,\n3,1\n4,\n");
}

TEST(Table, NumbersTheKeptPositionsOfABFileFromOne) {
  const std::string heaps = "table take-away K=3 n=3..12 --format bfile";
  EXPECT_EQ(answer_to(heaps + " --only lose"), "1 4\n2 8\n3 12\n");
  EXPECT_EQ(answer_to(heaps + " --where n%5==0"), "1 5\n2 10\n");
  EXPECT_EQ(answer_to(heaps + " --where n%5==0 --value grundy"), "1 1\n2 2\n");
  EXPECT_EQ(answer_to(heaps + " --only draw"), "");
}

TEST(Table, GivesAnArrayByWholeAntidiagonals) {
  EXPECT_EQ(answer_to("table take-away K=1..3 n=2..9 --value grundy --format bfile"),
            "1 0\n2 1\n3 2\n4 0\n5 0\n6 2\n");
  EXPECT_EQ(answer_to("table cow-checkers x=0..7 y=0..7 --only lose --format bfile"),
            "1 0\n2 0\n3 1\n4 2\n5 2\n6 1\n");
  EXPECT_EQ(output_of(ask_about("position a in 0.., b in 0..a\nmove (a - 1, b)",
                                "table GAME a=0..3 b=0..3 --value turns --format bfile")),
            "0 0\n1 1\n2 0\n3 2\n4 1\n5 3\n");
}

TEST(Table, LeavesNoGapInABFile) {
  EXPECT_EQ(answer_to("table stones N=4 K=3 L=1 --value turns --format bfile"),
            "1 0\n2 -1\n3 1\n4 -1\n");
  const char* one_unknown =
      "position n\nmove (0) if n == 1\nmove (n + 10 + isqrt(n)) if n == 2 or n > 9";
  const std::string table = "table GAME n=0..4 --engine reference --memory 1M --format bfile";
  const Finished all = ask_about(one_unknown, table);
  EXPECT_EQ(all.out, "0 0\n1 1\n# term 2 is unknown\n");
  EXPECT_EQ(all.exit, 3);
  const Finished lost = ask_about(one_unknown, table + " --only lose");
  EXPECT_EQ(lost.out, "1 0\n# term 2 is unknown\n");
  EXPECT_EQ(lost.exit, 3);
  EXPECT_EQ(output_of(ask_about("param K\nposition n in 0..K % 2",
                                "table GAME K=1..3 n=1 --format bfile")),
            "1 0\n# term 2 is outside the declared ranges\n");
}

TEST(Table, KeepsCountsAndAddsRows) {
  const std::string board = "table cow-checkers x=0..10 y=0..10 --only lose";
  EXPECT_EQ(answer_to(board + " --where x<y"),
            "x,y,outcome\n1,2,lose\n3,5,lose\n4,7,lose\n6,10,lose\n");
  EXPECT_EQ(answer_to(board + " --count"), "9\n");
  EXPECT_EQ(answer_to(board + " --where x<y --total 2**64*(y-x)"), "184467440737095516160\n");
  EXPECT_EQ(answer_to("table take-away K=1..3 n=1..12 --only lose --total K"), "23\n");
}

TEST(Table, IsAWindowCutToTheDeclaredRanges) {
  EXPECT_EQ(answer_to("table take-away K=3 n=100..101 --format bfile"), "100 0\n101 1\n");
  EXPECT_EQ(answer_to("table nim n=-5..1 --format bfile"), "0 0\n1 1\n");
  EXPECT_EQ(answer_to("table chomp-3 a=2 --count"), "6\n");
  EXPECT_EQ(answer_to("table stones N=2..3 --count"), "35\n");
  EXPECT_EQ(output_of(ask_about("position n\nmove (n - player)",
                                "table GAME n=1 player=1..2 --format csv")),
            "player,outcome\n1,win\n2,lose\n");
}

TEST(Table, RefusesWhatHasNoMeaning) {
  const std::pair<const char*, const char*> cases[] = {
      {"nim", "n needs a value or a range"},
      {"nim n=5..1", "is empty"},
      {"nim n=-5..-1", "outside its range"},
      {"nim n=1..3 --count --total n", "not both"},
      {"nim n=1..3 --where m>1", "--where:1:1: error: unknown name 'm'"},
      {"nim n=0..3 --total 1/n", "division by zero, at n=0"},
      {"nim-3 0..1 0..1 0..1 --format bfile", "one or two ranges"},
      {"misere-wythoff x=0..1 y=0..1 --value grundy", "misere"},
  };
  for (const auto& [words, cause] : cases) {
    EXPECT_TRUE(fails(ask(std::string("table ") + words), 2, cause)) << words;
  }
}

TEST(Table, RefusesWhatCannotFit) {
  EXPECT_TRUE(fails(ask("table nim n=1..1e18"), 3, "1000000000000000000 positions"));
  EXPECT_TRUE(fails(ask("table nim n=1..1e30"), 3, "too large"));
  EXPECT_TRUE(fails(ask("table nim n=1..1e18 --total n*n"), 3, "narrow the ranges"));
  EXPECT_TRUE(
      fails(ask("table take-away K=1..1e9 n=1..1e9 --only lose --count"), 3, "sets of parameters"));
}

TEST(Table, MarksUnknownCellsAndGivesNoCountThatTheyCouldChange) {
  const std::string table = "table GAME n=0..2 --engine reference --memory 1M";
  const Finished rows = ask_about(growing_heap, table + " --format csv");
  EXPECT_EQ(rows.out, "n,outcome\n0,lose\n1,win\n2,unknown\n");
  EXPECT_EQ(rows.exit, 3);
  EXPECT_TRUE(
      fails(ask_about(growing_heap, table + " --only win --count"), 3, "1 position is unknown"));
  EXPECT_EQ(output_of(ask_about(growing_heap, table + " --only win --count --where n<2")), "1\n");
}

}  // namespace
}  // namespace whowins::test
