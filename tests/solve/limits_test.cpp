// Limits while input is read, and what the program does when the machine lets it down.
#include <gtest/gtest.h>

#include <atomic>

#include "rules/bind.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "solve/answers.hpp"
#include "solve/asking.hpp"
#include "solve/batch_file.hpp"

namespace whowins::test {
namespace {

constexpr std::uint64_t one_megabyte = 1 << 20;

std::string many_moves() { return "position n\n" + repeated("move (n - 1)\n", 5000); }

/// A few lines, in which `a15` stands for 2^15 copies of K.
std::string doubling_names() {
  std::string text = "param K\nposition n\nlet a0 = n + K\n";
  for (int i = 0; i < 15; ++i) {
    const std::string last = "a" + std::to_string(i);
    text += "let a" + std::to_string(i + 1) + " = " + last;
    text += " * " + last + "\n";
  }
  return text + "move (a15)\n";
}

rules::Arguments long_list() { return {{"S", std::vector<Integer>(20'000, 1)}}; }

TEST(Limits, HoldWhileRulesAreReadByEachCommand) {
  for (const std::string line : {"solve GAME 1", "table GAME 0..1", "plot GAME 0..1", "play GAME 1",
                                 "check GAME 0..1 --input {n} --save /dev/null"}) {
    EXPECT_TRUE(fails(ask_about(many_moves(), line + " --memory 1M"), 3, "reading the input"))
        << line;
  }
  EXPECT_EQ(ask_about(many_moves(), "solve GAME 1 --memory 64M").exit, 0);
}

TEST(Limits, LeaveLongRulesToTheEngineThatDoesNotCopyThem) {
  const Finished run = ask_about(many_moves(), "solve GAME 1 --memory 10M --explain");
  EXPECT_NE(run.out.find("engine: reference"), std::string::npos) << run.err;
}

TEST(Limits, HoldWhileListsAndBatchesAreRead) {
  EXPECT_TRUE(fails(ask("solve subtraction S=1..1000000 1e18 --memory 32M"), 3, "this list"));
  const std::pair<std::string, const char*> batches[] = {
      {repeated("S=1..2000 5\n", 100), "--memory"},
      {repeated("S=1 1e50000\n", 100), "--memory"},
      {repeated("1,", 50'000), "the longest line"},
      {repeated("# a comment\n", 100'000), "reading standard input"},
  };
  for (const auto& [batch, cause] : batches) {
    EXPECT_TRUE(fails(ask("solve subtraction --batch - --memory 1M", batch), 3, cause)) << cause;
  }
}

TEST(Limits, ChargeBoundRulesForAsLongAsTheyLive) {
  Budget small({.seconds = {}, .memory_bytes = one_megabyte, .progress = {}});
  const rules::Rules subtraction = rules::load_rules("subtraction");
  EXPECT_THROW(rules::bind(subtraction, long_list(), small), OutOfMemory);
  EXPECT_THROW(rules::bind(rules::parse_rules(doubling_names(), "g"), {{"K", {1}}}, small),
               OutOfMemory);
  EXPECT_EQ(small.memory_left(), one_megabyte);

  Budget budget;
  const std::uint64_t all = budget.memory_left();
  {
    const rules::Rules bound = rules::bind(subtraction, long_list(), budget);
    EXPECT_LT(budget.memory_left(), all - one_megabyte);
    EXPECT_EQ(bound.parameter_values.begin()->second->size, 1);  // Data, not a node for each item.
  }
  EXPECT_EQ(budget.memory_left(), all);
}

TEST(Limits, StopReadingAndBindingWhenAsked) {
  const std::atomic<bool> stop = true;
  Budget budget({.seconds = {}, .stop = &stop, .progress = {}});
  const rules::Rules subtraction = rules::load_rules("subtraction");
  EXPECT_THROW(rules::parse_rules(many_moves(), "g", budget), Error);
  EXPECT_THROW(rules::bind(subtraction, long_list(), budget), Error);
  EXPECT_THROW(solve::parse_batch(subtraction, repeated("#\n", 100'000), "b", {}, false, budget),
               Error);
}

TEST(Limits, GiveEachQueryAReplyLongAfterTheTimeIsUp) {
  const rules::Rules take_away = rules::load_rules("take-away");
  Budget late = Budget().with_seconds(-10);
  solve::Solver solver(take_away, Engine::automatic, 2);
  const std::vector<solve::Query> queries{{{{"K", {1}}}, {{5}}}, {{{"K", {2}}}, {{5}}}};
  const std::vector<solve::Reply> replies = solve::answer(solver, queries, {}, late);
  ASSERT_EQ(replies.size(), 2U);
  for (const solve::Reply& reply : replies) {
    EXPECT_EQ(reply.verdict.outcome, Outcome::unknown);
    EXPECT_TRUE(has(reply.method->shortfall, "--time"));
  }
}

TEST(Limits, EndTheWaitForInputThatNeverComes) {
  const Scratch scratch;
  for (const std::string words : {"never.game 1", "nim --batch never.game"}) {
    const Finished run =
        run_shell("mkfifo never.game; whowins solve " + words + " --time 0.1", scratch.folder());
    EXPECT_TRUE(fails(run, 3, "--time")) << words;
  }
}

TEST(Failures, OfMemoryEndWithAMessage) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer needs all the address space";
#endif
  const Scratch scratch;
  scratch.write("huge", repeated("2**1000000\n", 2000));
  for (const std::string words : {"nim --batch huge", "subtraction S=1..1e6 5"}) {
    const Finished run = run_shell("ulimit -v 100000; whowins solve " + words, scratch.folder());
    EXPECT_TRUE(fails(run, 3, "ran out of memory")) << words;
  }
}

TEST(Failures, OfOutputNameTheirCause) {
  const Scratch scratch;
  scratch.write("grows.game", growing_heap);
  for (const std::string words :
       {"--help", "--version", "games", "solve nim 3", "table nim n=0..1e4 --format csv",
        "table grows.game n=0..2 --engine reference --memory 1M", "plot nim n=0..9", "play nim 3",
        "judge stones 5 5 2 3", "export nim", "check nim n=0..3 --input {n} -- true",
        "prove nim --certificate kept", "prove nim --certificate kept --format json"}) {
    for (const auto& [where, cause] : {std::pair{" >/dev/full", "No space left on device"},
                                       std::pair{" >&-", "Bad file descriptor"}}) {
      const std::string kept = scratch.write("kept", "old");
      const Finished run = run_shell("LC_ALL=C whowins " + words + where, scratch.folder());
      EXPECT_TRUE(fails(run, 2, std::string("cannot write the output: ") + cause)) << words;
      EXPECT_EQ(file_text(kept), "old") << words;
    }
  }
  const Finished piped =
      run_shell("trap '' PIPE; set -o pipefail; whowins table nim n=0..1e5 --format csv | true",
                scratch.folder());
  EXPECT_TRUE(fails(piped, 2, "cannot write the output: Broken pipe"));
}

TEST(Failures, OfAWarningDoNotWithholdTheAnswer) {
  const Scratch scratch;
  scratch.write("unused.game", "position n");
  EXPECT_EQ(output_of(run_shell("whowins solve unused.game 1 2>/dev/full", scratch.folder())),
            "Second wins\n");
}

}  // namespace
}  // namespace whowins::test
