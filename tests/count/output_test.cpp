#include <gtest/gtest.h>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

constexpr const char* three_heaps = R"(position a, b, c
move (a - k, b, c) for k in 1..a
move (a, b - k, c) for k in 1..b
move (a, b, c - k) for k in 1..c
)";
constexpr const char* one_row = R"(position n
move (n - k) for k in 1..2
split (a) + (n - k - a) for k in 1..2 for a in 1..n - k - 1
)";
constexpr const char* take_up_to_three = "position h\nmove (h - k) for k in 1..3\n";

Finished judged(const std::string& game, const std::string& output, const std::string& input,
                const std::string& engine = "auto") {
  return ask_about("param N in 0..\n" + game + "cases: N\noutput " + output + "\n",
                   "judge GAME --engine " + engine, input);
}

TEST(LongSums, GiveThePublishedAnswer) {
  EXPECT_EQ(output_of(judged(three_heaps, "sum(loses(n, 2*n, 3*n) for n in 1..N)", "1073741824 4")),
            "2178309\n3\n");
}

TEST(LongSums, AgreeWithAStepForEachTerm) {
  const char* outputs[] = {
      "sum(loses(a + b) for a in 0..N for b in a..N)",
      "sum(wins(2*a + 1) * (a - b) for a in 0..N for b in 0..a / 2 if (a + b) % 3 != 1)",
      "sum(b for a in 1..N if loses(a) for b in 1..a)",
      "sum(sum(loses(a) ? b % 4 : -1 for b in a..N) for a in 0..N)",
      "sum(a > 2 and loses(m) for a in 0..N let m = a - 3 for b in 0..1)",
      "sum(loses(a) - 2 * wins(b) + draws(a) for a in 0..N for b in 0..min(a, 9))",
      "sum(loses(k * a + b) for k in [1, 2, 2] for a in 0..N for b in 0..2)",
      "sum(loses(a + k) for a in 0..N for b in 0..a) for k in 1..2",
      "sum(loses(a) and wins(b) for a in 0..N for b in 0..N)",
  };
  for (const char* game : {one_row, take_up_to_three}) {
    for (const char* output : outputs) {
      const Finished plain = judged(game, output, "0 1 100", "reference");
      ASSERT_EQ(plain.exit, 0) << plain.err;
      EXPECT_EQ(output_of(judged(game, output, "0 1 100", "formula")), plain.out) << output;
    }
  }
}

TEST(LongSums, ReachAnySize) {
  const std::string size = "1000000000000000000";
  const auto answer = [&](const char* sum) {
    return output_of(judged(take_up_to_three, sum, size));
  };
  EXPECT_EQ(answer("sum(loses(a + b) for a in 1..N for b in 1..N)"),
            "25" + std::string(34, '0') + "\n");
  EXPECT_EQ(answer("sum(n > 0 and loses(n - 1) for n in 0..N) % 1000000007"), "250000014\n");
  EXPECT_EQ(answer("sum(sum(1 for b in 1..3) for a in 1..N if wins(a))"), "2250000000000000000\n");
  EXPECT_EQ(answer("sum(loses(k * a) for k in [1, 2] for a in 1..N)"), "750000000000000000\n");
}

TEST(LongSums, AreRefusedWhereTheyCannotBeCounted) {
  const auto run = [](const char* sum) {
    return judged(take_up_to_three, sum, "1000000000000000000");
  };
  EXPECT_TRUE(fails(run("sum(loses(n * n) for n in 1..N)"), 3, "not linear"));
  EXPECT_TRUE(fails(run("sum(loses(N - 2*n) for n in 1..N)"), 3, "out of range"));
  EXPECT_TRUE(fails(judged(take_up_to_three, "sum(loses(N - 2*n) for n in 1..N)", "100000"), 2,
                    "out of range"));
}

}  // namespace
}  // namespace whowins::test
