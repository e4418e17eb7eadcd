// What `prove` prints for a range of a parameter, and when it gives up.

#include <gtest/gtest.h>

#include "proof/proving.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

bool mentions(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

TEST(Sweep, GivesALineForEachValueInOrder) {
  for (const char* threads : {"1", "3"}) {
    const Finished run = run_whowins({"prove", "take-away", "K=1..2+1", "--threads", threads});
    EXPECT_EQ(run.out,
              "K=1: proved (period): The player to move loses exactly where n % 2 == 0.\n"
              "K=2: proved (period): The player to move loses exactly where n % 3 == 0.\n"
              "K=3: proved (period): The player to move loses exactly where n % 4 == 0.\n");
    EXPECT_EQ(run.exit, 0);
  }
}

TEST(Sweep, JudgesAClaimForEachValueInJson) {
  const Finished run =
      run_whowins({"prove", "take-away", "K=1..2", "--lose", "n % 3 == 0", "--format", "json"});
  const std::vector<std::string> lines = lines_of(run.out);
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with(R"({"parameters":{"K":"1"},"status":"refuted")")) << lines[0];
  EXPECT_TRUE(lines[1].starts_with(R"({"parameters":{"K":"2"},"status":"proved")")) << lines[1];
  EXPECT_EQ(run.exit, 1);
}

TEST(Sweep, LeavesOutValuesThatMakeNoGame) {
  const Finished run = run_whowins({"prove", "stones", "N=2..3", "K=2..3", "L=1"});
  const std::vector<std::string> lines = lines_of(run.out);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_TRUE(lines[0].starts_with("N=2 K=2: proved"));
  EXPECT_TRUE(lines[1].starts_with("N=3 K=2: proved"));
  EXPECT_TRUE(mentions(run.err, "N=2 K=3 is left out")) << run.err;
  EXPECT_EQ(run.exit, 0);
}

TEST(Sweep, TakesTheRangeOfAListForItsItems) {
  EXPECT_TRUE(run_whowins({"prove", "subtraction", "S=1..4"})
                  .out.starts_with("proved for every position, with S=1,2,3,4"));
}

TEST(Sweep, RefusesWhatItCannotDo) {
  for (const auto& [word, cause] : {std::pair{"K=3..1", "holds no value"},
                                    {"K=1..", "needs both ends"},
                                    {"K=1..1e30", "at most 10000"},
                                    {"K=-3..-2", "K"}}) {
    const Finished run = run_whowins({"prove", "take-away", word});
    EXPECT_TRUE(run.exit == 2 && run.out.empty() && mentions(run.err, cause)) << word << run.err;
  }
  EXPECT_EQ(run_whowins({"prove", "take-away", "K=1..2", "--explain"}).exit, 2);
}

TEST(GivingUp, SaysHowFarItCameAndGivesTheFirstTerms) {
  // OEIS A002188, and A036685 for where it is 0.
  const std::string text =
      prove("grundys-game", {.value = check::Value::grundy, .last_effort = 0}).statement;
  EXPECT_TRUE(mentions(text, "\n  period: n in 0..")) << text;
  EXPECT_TRUE(mentions(text, "\n  n: 0,1,2,4,7,10,20,23,26,50,53")) << text;
  EXPECT_TRUE(mentions(text, "from n=0:\n  G: 0,0,0,1,0,2,1,0,2,1,0,2,1,3,2,1,3,2,4,3")) << text;
}

TEST(GivingUp, ListsMirrorImagesOnce) {
  const std::string text = prove("maharaja", {.last_effort = 0}).statement;
  EXPECT_TRUE(mentions(text, "with x <= y, to search for in the OEIS:\n  x: 0,1,4,2,")) << text;
  EXPECT_TRUE(mentions(text, "\n  y: 0,3,5,6,")) << text;
}

}  // namespace
}  // namespace whowins::test
