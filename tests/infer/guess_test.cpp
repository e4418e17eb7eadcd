#include "infer/guess.hpp"

#include <gtest/gtest.h>

#include "rules/parser.hpp"
#include "support/program.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

/// Its positions are few, so that a guess is quick.
constexpr const char* short_staircase =
    "position A[0..5] in 0..3\n"
    "move (replace(A, i, v)) for i in 0..len(A) - 1 step 2 for v in 0..A[i] - 1\n";

constexpr const char* drop_the_first =
    "position A[] in 1..\nmove (A[1..]) gain A[0] if len(A) > 0\n";

infer::Guess guess_for(const std::string& text, infer::Result result) {
  Budget budget;
  return infer::guess_game(rules::parse_rules(text, "game"), {}, result, budget);
}

TEST(Guess, FindsAGrundyValueOverAList) {
  EXPECT_EQ(guess_for(short_staircase, infer::Result::grundy).formula.value,
            "xor(A[i] for i in 0..len(A) - 1 step 2)");
}

TEST(Guess, FindsAScore) {
  const Proof proof = Solver(Game::parse(drop_the_first)).prove(Value::score);
  EXPECT_EQ(proof.status, Proof::Status::checked);
  EXPECT_EQ(proof.statement, "The score is 2*sum(A[i] for i in 0..len(A) - 1 step 2) - sum(A).");
}

TEST(Guess, KeepsToThePositionsThatPlayKeepsIncreasing) {
  const infer::Guess guess = guess_for(
      "position sorted A[0..4] in 0..11\n"
      "move (replace(A, i, v)) for i in 0..len(A) - 1 for v in (i > 0 ? A[i - 1] + 1 : 0)..A[i] - "
      "1",
      infer::Result::outcome);
  EXPECT_TRUE(guess.is_checked());
  EXPECT_EQ(guess.promise, "increasing(A)");
}

TEST(Guess, DoesNotTrustTestsThatNeverReachAConstant) {
  const infer::Guess guess = guess_for(
      "position A[] in 0..0\nmove (A[1..]) if len(A) > 0\nmove (A[2..]) if len(A) == 1000",
      infer::Result::outcome);
  EXPECT_FALSE(guess.is_checked());
  EXPECT_NE(guess.note.find("1000"), std::string::npos);
}

TEST(Guess, KnowsThatACountOfDigitsStandsForALargeNumber) {
  const infer::Guess guess = guess_for(
      "position A[1]\nmove ([A[0] - k]) for k in 1..A[0] if bitlength(bitlength(bitlength(k))) <= "
      "3",
      infer::Result::outcome);
  EXPECT_FALSE(guess.is_checked());
  EXPECT_NE(guess.note.find("number 3"), std::string::npos);
}

TEST(Guess, RefutesAClaimWithASmallList) {
  const Scratch scratch;
  const std::string game = scratch.write("first.game", drop_the_first);
  const Finished refuted = run_whowins({"prove", game, "--score", "sum(A)", "--format", "json"});
  EXPECT_EQ(refuted.exit, 1);
  EXPECT_NE(refuted.out.find(R"("counterexample":{"A":["1","1"]})"), std::string::npos)
      << refuted.out;
  EXPECT_EQ(run_whowins({"prove", game, "--score", "sum(B)"}).exit, 2);
  EXPECT_EQ(run_whowins({"prove", game, "--score", "0", "--lose", "0"}).exit, 2);
  EXPECT_EQ(run_whowins({"prove", game, "--value", "grundy"}).exit, 2);
  EXPECT_EQ(run_whowins({"prove", "nim", "--value", "score"}).exit, 2);
}

TEST(Guess, IsExportedOnlyWhenAskedFor) {
  const Scratch scratch;
  const std::string game = scratch.write(
      "pick.game",
      "param N in 1..2e5, H[N] in 1..1e9\nposition sorted A[]\n"
      "move (remove(A, i)) gain A[i] for i in 0..len(A) - 1 if i == len(A) - 1 or i == 0\n"
      "cases T in 1..3: N, H\nstart (H)\noutput (sum(H) + score) / 2, winner");
  const Finished refused = run_whowins({"export", game});
  EXPECT_EQ(refused.exit, 3);
  EXPECT_NE(refused.err.find("--guess writes"), std::string::npos);
  const Finished written = run_whowins({"export", game, "--guess"});
  EXPECT_NE(written.err.find("not proved"), std::string::npos);
  ASSERT_TRUE(written.out.starts_with("// Method: a guess, which is NOT PROVED.")) << written.err;
  const std::string program = compile_cpp17(scratch.write("pick.cpp", written.out), scratch);
  EXPECT_EQ(run_program({program}, "2 2 7 7 5 1000000000 1000000000 1 1000000000 1000000000").out,
            "7 Draw\n2000000001 First\n");
}

}  // namespace
}  // namespace whowins::test
