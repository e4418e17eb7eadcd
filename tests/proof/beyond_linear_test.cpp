// Proofs by facts: divisors, powers, primes, quotients by a coordinate, remainders by parameters.

#include <gtest/gtest.h>

#include <random>

#include "discover/enclosed_finder.hpp"
#include "proof/comparing.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using discover::Status;

const std::string divisor_rules = "position n in 1..\nmove (n - d) for d in divisors(n) if d < n";
const std::string inner_rules = "position n in 1..\nmove (n - d) for d in divisors(n) if 1 < d < n";
const std::string potato_rules = "position n\nmove (n - 4**k) for k in 0..bitlength(n) / 2";
const std::string grossman_rules =
    "position x in 1.., y in 1..\nmove (x - k*y, y) for k in 1..(x - 1) / y\n"
    "move (x, y - k*x) for k in 1..(y - 1) / x";
const std::string one_or_b_rules = "param B in 2..\nposition n\nmove (n - 1)\nmove (n - B)";
const std::string a_or_b_rules =
    "param A in 1.., B in A + 1..\nposition n\nmove (n - A)\nmove (n - B)";

/// Proves it, and tests the proof. With each of the `changes` after the last line, the rules differ
/// only far away, and the proof must not pass.
void expect_theorem(const std::string& rules, const std::string& words,
                    const std::vector<std::string>& changes = {}, const Question& question = {},
                    const check::State& parameters = {}) {
  SCOPED_TRACE(rules);
  const discover::Report report = prove(rules + "\n", question);
  ASSERT_EQ(report.status, Status::proved) << report.statement;
  EXPECT_NE(report.statement.find(words), std::string::npos) << report.statement;
  expect_as_reference(*report.proof,
                      report.proof->subject().rules().coordinates.size() > 1 ? 14 : 70, parameters);
  for (const std::string& change : changes)
    EXPECT_TRUE(checker_refuses(*report.proof, rules + change + "\n")) << change;
}

TEST(BeyondLinear, ProvesGamesOfDivisors) {
  expect_theorem(divisor_rules, "n % 2 == 1",
                 {" and (n < 1e13 or d > n / 2)", " and (n != 1e13 + 2)"});
  expect_theorem("position n in 1..\nmove (n - d) for d in 1..n - 1 if n % d == 0", "n % 2 == 1",
                 {" or d == 2 and n > 1e13"});
  expect_theorem(divisor_rules + "\nmisere", "n % 2 == 1 and n >= 5");
}

TEST(BeyondLinear, ProvesWherePowersOfTwoAreTheException) {
  expect_theorem(inner_rules, "n is odd, or is 2 to an odd power",
                 {" and (n < 1e13 or d % 2 == 0)", " or d == 1 and n > 1e13"});
}

TEST(BeyondLinear, ProvesGamesOfPowers) {
  expect_theorem(potato_rules, "n % 5 in [0, 2]",
                 {" if k > 0 or n < 1e13", "\nmove (n - 2**k) for k in 45..n"});
  expect_theorem("position n\nmove (n - (1 << k)) for k in 0..n", "The Grundy value is n % 3", {},
                 {.value = check::Value::grundy});
  expect_theorem("position n\nmove (n - k) for k in 1..n if k & (k - 1) == 0", "n % 3 == 0",
                 {" or k == 3e13"});
}

TEST(BeyondLinear, ProvesGamesOfPrimes) {
  expect_theorem("position n\nmove (n - 1)\nmove (n - p) for p in primes(2, n)", "n % 4 == 0",
                 {"\nmove (n - p - 1) for p in primes(1e13, n)", " if p > 3 or n < 1e13"});
}

TEST(BeyondLinear, ProvesEuclidsGame) {
  expect_theorem(grossman_rules, "less than φ = (1 + √5)/2 times the smaller",
                 {" if k < 1e13", "\nmove (x - 1, y) if x > 1e13"});
}

TEST(BeyondLinear, ProvesEuclidsGameWithZerosAndAsAClaim) {
  expect_theorem(
      "position a, b\nmove (a - k*b, b) for k in 1..a / b\nmove (a, b - k*a) for k in 1..b / a\n"
      "win by reaching a == 0 or b == 0",
      "min(a, b) == 0");
  const std::string claim = "max(x, y)**2 - x*y - min(x, y)**2 < 0";
  expect_theorem(grossman_rules, claim, {}, {.lose = claim});
}

TEST(BeyondLinear, FindsTheQuotientThatTheRulesLeaveToTheRanges) {
  expect_theorem(
      "position x in 1.., y in 1..\nmove (x - k*y, y) for k in 1..x\nmove (x, y - x*k) for k in "
      "1..y",
      "φ");
}

TEST(BeyondLinear, RefutesAFalseClaimFarAway) {
  const discover::Report report = prove(divisor_rules + "\n", {.lose = "n % 2 == 1 and n < 1e13"});
  ASSERT_EQ(report.status, Status::refuted);
  EXPECT_EQ(report.counterexample->front(), Integer(10'000'000'000'001));
}

TEST(BeyondLinear, FindsRemaindersOfRemainders) {
  expect_theorem(one_or_b_rules, "n % (B + 1) % 2 == 0", {" if n < 1e13", " if B < 1e13"}, {}, {6});
  expect_theorem(a_or_b_rules, "n % (A + B) % (2*A) < A", {" if n < 1e13"}, {}, {3, 10});
}

TEST(BeyondLinear, FindsCasesOfAParameter) {
  expect_theorem("param K in 3..\nposition n\nmove (n - k) for k in [1, 2, K]", "K % 3 == 0 ?", {},
                 {}, {6});
}

TEST(BeyondLinear, FindsAQuotientByAParameter) {
  expect_theorem("param L in 1.., R in L..\nposition n\nmove (n - k) for k in L..R",
                 "n % (L + R) / L", {" if k != 1e13"}, {.value = check::Value::grundy}, {3, 11});
}

TEST(BeyondLinear, TakesARemainderUnderAnySpelling) {
  const std::string rules = "param K in 1..\nposition n\nmove (n - k) for k in 1..K";
  for (const char* claim : {"n / (K + 1) * (1 + K) == n", "(n + K) / (K + 1) == n / (K + 1)"})
    expect_theorem(rules, "loses", {}, {.lose = claim}, {4});
  expect_theorem("param K in 2..\nposition n\nmove (n - k) for k in 1..n if k % K != 0",
                 "n % K == 0", {" or k > 1e13"}, {}, {5});
}

TEST(BeyondLinear, TakesARemainderByACoordinate) {
  expect_theorem("position n in 0.., m in 1..\nmove (n - k, m) for k in 1..m", "loses",
                 {" if k < 1e13"}, {.lose = "n % (m + 1) == 0"});
}

TEST(BeyondLinear, RefusesRulesThatCouldFail) {
  const discover::Report report = prove(divisor_rules + "\n");
  for (const char* change :
       {" if n / (n - 1e13) >= -n", " if isqrt(1e13 - n) >= 0", " let u = 2**(1e13 - d)"})
    EXPECT_TRUE(checker_refuses(*report.proof, divisor_rules + change + "\n")) << change;
  EXPECT_EQ(verdict_for(*report.proof, divisor_rules + "\n"), "verified");
}

TEST(BeyondLinear, AnswersAtAnySizeWithAMove) {
  const Finished odd = run_whowins({"solve", "divisor-game", "1e30"});
  EXPECT_EQ(odd.out, "First wins: move to (999999999999999999999999999999)\n") << odd.err;
}

/// Rules that take some amounts which are not linear, and perhaps a few that are.
std::string random_amounts(std::mt19937& random) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(choices.begin()[random() % choices.size()]);
  };
  std::string text = "position n in 1..\nmove (n - ";
  text +=
      pick({"k) for k in divisors(n)", "k) for k in primes(2, n)", "2**k) for k in 0..bitlength(n)",
            "3**k) for k in 0..bitlength(n)", "k*k) for k in 1..isqrt(n)",
            "k) for k in 1..n if gcd(k, n) == 1", "k) for k in 1..n if n % k == 1"});
  text += pick({"", "", " if k % 2 == 1", " if k > 1", " if k < 20 or n > 40", " if n != 33"});
  text += pick({"", "\nmove (n - 1)", "\nmove (n - 1)", "\nmove (n - 3) if n > 20"});
  return text + pick({"\n", "\n", "\nmisere\n", "\nwin by reaching n < 4\n"});
}

TEST(ProofFuzzer, NoFormulaThatPassesByFactsDiffersFromTheReference) {
  const char* const wanted = std::getenv("WHOWINS_PROOF_GAMES");
  const int games = wanted != nullptr ? std::stoi(wanted) / 5 : 16;
  std::mt19937 random(3);  // NOLINT(*-random-generator-seed)
  int proved = 0;
  for (int i = 0; i < games; ++i) {
    const std::string text = random_amounts(random);
    SCOPED_TRACE(text);
    Budget budget;
    const auto study =
        std::make_shared<discover::Study>(rules_of(text), rules::Arguments{}, budget);
    const auto compare = [&](auto find, const discover::Task& task) {
      discover::Finding found;
      try {
        found = find(task, budget);
      } catch (const check::NotLinear&) {
        return;
      }
      if (!found.solution) return;
      ++proved;
      expect_as_reference(*discover::certify(*found.solution, study, budget, found.precision), 90);
    };
    // Most of these are false, so this tests the checker and not the finder's good sense.
    for (const char* claim : {"n % 2 == 1", "n % 2 == 0", "n % 3 == 1", "n % 4 == 1", "n == 1"}) {
      const discover::Task task{.subject = study,
                                .claim = discover::Claim{study->parse(claim, "claim")}};
      compare(discover::find_formula_by_facts, task);
    }
    compare(discover::find_automaton_by_facts, {.subject = study});
  }
  std::cout << "proofs: " << proved << " for " << games << " games\n";
  EXPECT_GT(proved, games / 8);
}

}  // namespace
}  // namespace whowins::test
