// The operators, functions and sources of docs/language.md.
#include <gtest/gtest.h>

#include "rules/bind.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "support/messages.hpp"

namespace whowins::test {
namespace {

struct Case {
  const char* text;
  const char* result;
};

/// The value at n = 10 with S = 4,5,9. Folded, unfolded and printed forms must all agree on it.
std::string value_of(const std::string& text) {
  Budget budget;
  const rules::Rules unbound = rules::parse_rules("param S[] = [4, 5, 9]\nposition n", "g");
  rules::Rules game = rules::bind(unbound, {}, budget);
  const rules::Expr expr = rules::parse_expression(text, "e", game);
  const Integer value = rules::Evaluator(game, budget).value(expr, {10});

  const rules::Rules read =
      rules::parse_rules("param S[] = [4, 5, 9]\nposition n in ..\nmove (" + text + ")", "g");
  const rules::Rules reread = rules::parse_rules(rules::to_text(read), "printed");
  EXPECT_EQ(rules::to_text(reread), rules::to_text(read));
  const bool uses_list = text.find('S') != std::string::npos;
  const rules::Rules plain = uses_list ? rules::bind(reread, {}, budget) : reread;
  EXPECT_EQ(rules::Evaluator(plain, budget).value(plain.moves[0].parts[0][0], {10}), value) << text;
  return value.to_string();
}

void expect_values(std::initializer_list<Case> cases) {
  for (const auto& [text, result] : cases) EXPECT_EQ(value_of(text), result) << text;
}

void expect_failures(std::initializer_list<Case> cases) {
  for (const Case& one : cases) {
    EXPECT_TRUE(has(refusal_of([&] { value_of(one.text); }), one.result)) << one.text;
  }
}

// clang-format off
TEST(Expression, ReadsNumbersOfAnySize) {
  expect_values({{"12", "12"}, {"1_000_000", "1000000"}, {"1e9", "1000000000"}, {"25E1", "250"},
                 {"010", "10"}, {"1e20", "100000000000000000000"},
                 {"9223372036854775807 + 1", "9223372036854775808"},
                 {"-9223372036854775808 / -1", "9223372036854775808"},
                 {"abs(-2**63)", "9223372036854775808"}, {"2**64 * 2**64 / 2**127", "2"},
                 {"1 << 64", "18446744073709551616"}, {"(2**70 + 5) >> 69", "2"},
                 {"(2**64 + 3) & 7", "3"}, {"(-3)**41", "-36472996377170786403"}});
}

TEST(Expression, BindsEachLevelTighterThanTheOneBefore) {
  expect_values({{"0 or 1 ? 5 : 6", "5"}, {"0 ? 1 : 0 ? 2 : 3", "3"}, {"1 ? 0 ? 1 : 2 : 3", "2"},
                 {"1 or 1 and 0", "1"}, {"not 0 and 0", "0"}, {"not 1 == 2", "1"},
                 {"not not n", "1"}, {"1 | 2 == 3", "1"}, {"n & 3 == 2", "1"},
                 {"1 | 1 xor 1", "1"}, {"1 xor 1 & 0", "1"}, {"1 & 1 << 1", "0"},
                 {"1 << 1 + 1", "4"}, {"64 >> 2 >> 1", "8"}, {"1 + 2*3", "7"}, {"n - 3 - 2", "5"},
                 {"n - (3 - 2)", "9"}, {"100 / n / 5", "2"}, {"7 * n % 4", "2"}, {"-n % 3", "2"},
                 {"-2**2", "-4"}, {"(-2)**2", "4"}, {"2**3**2", "512"}, {"(2**3)**2", "64"},
                 {"2**--3", "8"}, {"n - -1", "11"}, {"3 in 1..1 | 2", "1"}});
}

TEST(Expression, RoundsDownAndGivesARemainderTheSignOfTheDivisor) {
  expect_values({{"7 / 2", "3"}, {"-7 / 2", "-4"}, {"7 / -2", "-4"}, {"-7 / -2", "3"},
                 {"7 % 3", "1"}, {"-7 % 3", "2"}, {"7 % -3", "-2"}, {"-7 % -3", "-1"},
                 {"-7 >> 1", "-4"}, {"-1 >> 1000", "-1"}, {"-1 & 5", "5"}, {"0**0", "1"},
                 {"(-1)**(1e30 + 1)", "-1"}, {"0 << 1e30", "0"}});
}

TEST(Expression, ChainsComparisonsAndStopsLogicEarly) {
  expect_values({{"0 < n <= 10", "1"}, {"0 < n < 10", "0"}, {"3 > 2 > 1", "1"}, {"(3 > 2) > 1", "0"},
                 {"n == 10 != 9", "1"}, {"n >= 11", "0"}, {"5 and n", "1"}, {"0 or -3", "1"},
                 {"n or 1/0", "1"}, {"not n and 1/0", "0"}, {"n ? 1 : 1/0", "1"},
                 {"n < 0 < 1/0", "0"}, {"any(1 / (2 - k) for k in 1..2)", "1"},
                 {"all(0 / (2 - k) for k in 1..2)", "0"}, {"n AND Not 0", "1"}});
  expect_failures({{"n in 1..20 == 1", "does not chain"}, {"0 < n in S", "does not chain"}});
}

TEST(Expression, HasItsFunctions) {
  expect_values({{"min(n, 3)", "3"}, {"max(1, n, 4)", "10"}, {"abs(3 - n)", "7"},
                 {"gcd(n, -4)", "2"}, {"gcd(0, 0)", "0"}, {"isqrt(99)", "9"},
                 {"isqrt(1e40 - 1)", "99999999999999999999"}, {"isprime(n + 1)", "1"},
                 {"isprime(1)", "0"}, {"isprime(-7)", "0"}, {"isprime(2**61 - 1)", "1"},
                 {"popcount(n)", "2"}, {"popcount(2**100 - 1)", "100"}, {"bitlength(0)", "0"},
                 {"bitlength(n)", "4"}, {"len(S)", "3"}, {"S[0]", "4"}, {"S[n - 8]", "9"}});
  expect_failures({{"min(n)", "where a list is needed"}, {"abs(1, 2)", "one value"}, {"sum(1, 2)", "clauses"},
                   {"sqrt(n)", "did you mean 'isqrt'"}, {"len(n)", "as in 'param S[]'"},
                   {"S + 1", "is a list"}, {"n(2)", "to multiply"}, {"digits(n)", "several values"}});
}

TEST(Expression, RunsClausesOverEachKindOfSource) {
  expect_values({{"sum(k for k in 1..n)", "55"}, {"sum(k for k in 5..4)", "0"},
                 {"sum(k for k in 1..n step 4)", "15"}, {"sum(k for k in [1, n, n])", "21"},
                 {"sum(k for k in [])", "0"}, {"max(s for s in S if s < 9)", "5"},
                 {"min(j for k in S let j = -k)", "-9"}, {"sum(p for p in primes(2, 7))", "17"},
                 {"sum(p for p in primes(-5, 1))", "0"}, {"sum(d for d in divisors(12))", "28"},
                 {"sum(1 + d for d in divisors(0))", "0"}, {"sum(1 + d for d in digits(0))", "1"},
                 {"sum(d for d in digits(2**70))", "70"}, {"any(d == 1 or 1/0 for d in digits(n))", "1"},
                 {"sum(a*b for a in 1..3 for b in a..3)", "25"}, {"any(k for k in [])", "0"},
                 {"all(k for k in [])", "1"}, {"max(min(k, 4) for k in 1..n)", "4"},
                 {"min(3, max(k for k in 1..n))", "3"}});
}

TEST(Expression, TestsMembershipWithoutALoop) {
  expect_values({{"n in 1..1e30", "1"}, {"n in 1..1e30 step 3", "1"}, {"n in 0..1e30 step 3", "0"},
                 {"n not in [1, 2]", "1"}, {"5 in S", "1"}, {"n in S", "0"},
                 {"11 in primes(1, 1e18)", "1"}, {"13 in primes(1, 12)", "0"},
                 {"5 in divisors(n)", "1"}, {"0 in digits(n)", "1"}, {"not n in S", "1"}});
}

TEST(Expression, FailsWhereThereIsNoValue) {
  expect_failures({{"1 / (n - 10)", "e:1:3: error: division by zero, at n=10"},
                   {"n % 0", "division by zero"}, {"S[3]", "index 3 is out of range"},
                   {"S[-1]", "index -1 is out of range"}, {"min(k for k in 1..0)", "min of nothing"},
                   {"max(k for k in [])", "max of nothing"}, {"n in 1..5 step 0", "at least 1"},
                   {"sum(k for k in 5..1 step -1)", "at least 1"}, {"2**-1", "negative exponent"},
                   {"1 << -1", "negative shift"}, {"1 >> -1", "negative shift"},
                   {"isqrt(-1)", "isqrt of a negative"}, {"popcount(-1)", "popcount of a negative"},
                   {"bitlength(-1)", "bitlength of a negative"},
                   {"1 in divisors(-1)", "divisors of a negative"},
                   {"1 in digits(-1)", "digits of a negative"}});
}

TEST(Expression, RefusesValuesPastItsLimits) {
  expect_values({{"bitlength(2**(2**20 - 1))", "1048576"}});
  expect_failures({{"2**(2**20)", "too large"}, {"n**n**n**n", "too large"}, {"1 << 1e18", "too large"},
                   {"1e999999999999", "too large"}, {"isprime(2**63)", "below 2**63"},
                   {"1 in divisors(2**63)", "below 2**63"},
                   {"sum(p for p in primes(2**63, 2**63 + 9))", "below 2**63"}});
}
// clang-format on

}  // namespace
}  // namespace whowins::test
