#include "emit/counted_sums.hpp"

#include <gtest/gtest.h>

#include "bundle.hpp"
#include "proof/proving.hpp"
#include "solve/asking.hpp"

namespace whowins::test {
namespace {

TEST(CountedSums, AnswerAsJudgeDoes) {
  const std::string nim =
      "position a, b, c\nmove (a - k, b, c) for k in 1..a\nmove (a, b - k, c) for k in 1..b\n"
      "move (a, b, c - k) for k in 1..c\n";
  const std::string queen =
      "position a, b\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b\n"
      "move (a - k, b - k) for k in 1..min(a, b)\n";
  const std::string row =
      "position h\nmove (h - k) for k in 1..2\n"
      "split (a) + (h - k - a) for k in 1..2 for a in 1..h - k - 1\n";
  const std::string pile = "position h in 0..R\nmove (h - k) for k in 1..3\n";
  const std::string sides = "position h\nmove (h - player)\nmove (h - 4)\n";
  const std::pair<std::string, const char*> problems[] = {
      {nim, "sum(loses(n, 2*n, 3*n) for n in L..R)"},
      {queen, "sum(wins(x, y) for x in L..R for y in x..R if (x - y) % 3 == 0), wins(L, R)"},
      {row, "sum(wins(x + y) * (x - 2*y) for x in 0..L for y in 0..R) % 1000000007"},
      {pile, "sum(-min(x, L) for x in 0..R if loses(x)) + 1"},
      {sides, "sum(loses(x, player = 2) for x in L..R)"},
  };
  std::vector<std::string> texts;
  std::vector<std::string> programs;
  for (const auto& [game, output] : problems) {
    texts.push_back("param R in 1..1e18, L in 1..R\n" + game + "cases T in 1..5: R, L\noutput " +
                    output);
    const Finished run = ask_about(texts.back(), "export GAME");
    ASSERT_EQ(run.exit, 0) << output << run.err;
    programs.push_back(run.out);
  }
  const Bundle bundle(programs);
  const char* input = "5  1 1  30 4  1073741824 1  1000000000000000000 333333333333333333  100 100";
  for (std::size_t i = 0; i < texts.size(); ++i)
    EXPECT_EQ(output_of(bundle.run(i, input)), ask_about(texts[i], "judge GAME", input).out) << i;
}

TEST(CountedSums, AreLeftWhereTheyAreTooWide) {
  const rules::Rules rules = rules_of(
      "param N in 1..1e18\nposition h\nmove (h - k) for k in 1..3\ninput N\noutput "
      "sum(loses(x) * x for x in 1..N for y in 1..N), sum(loses(x) * x for x in 1..N)");
  Budget budget;
  const auto model = emit::model_of(rules, emit::Layout::as_written, budget);
  emit::count_sums(
      *model,
      *prove("param N in 1..\nposition h\nmove (h - k) for k in 1..3", {.arguments = {{"N", {1}}}})
           .proof,
      budget);
  EXPECT_EQ(model->counted.size(), 1);
}

}  // namespace
}  // namespace whowins::test
