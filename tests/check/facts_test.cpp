// A false fact would make false proofs, so each is tested against the evaluator.

#include <gtest/gtest.h>

#include "check/atoms.hpp"
#include "proof/proving.hpp"

namespace whowins::test {
namespace {

/// The true values of the atoms of `texts` must meet every fact, and give each text its value.
void expect_true_facts(const std::vector<std::string>& texts, check::Precision precision) {
  Budget budget;
  check::Subject subject(rules_of("param K in ..\nposition x in .., y in ..\nmove (x - 1, y)\n"),
                         {}, budget);
  std::vector<rules::Expr> written;
  written.reserve(texts.size());
  for (const std::string& text : texts) written.push_back(subject.parse(text, "test"));
  const std::vector<rules::Declaration>& names = subject.over_states().coordinates;

  // With y as a loop and then as a target, the facts that tie the levels are made too.
  check::Atoms atoms(subject, precision);
  const rules::Expr loop = atoms.add_free(check::Atoms::Level::loop);
  const rules::Expr target = atoms.add_free(check::Atoms::Level::target);
  std::vector<rules::Expr> linear;
  for (const rules::Expr& one : written) {
    const bool is_last = written.size() > 2 && one == written.back();
    linear.push_back(
        atoms.linear(substitute(one, {{names[2].slot, is_last ? target : loop}})).expr);
  }
  atoms.add_odd_parts();
  ASSERT_FALSE(atoms.facts().empty());

  int compared = 0;
  for (int point = 0; point < 90; ++point) {
    const check::State state{point % 5 - 1, point < 60 ? point % 23 - 3 : point * point - 3584,
                             point * 7 % 19 - 2};
    SCOPED_TRACE(texts[0] + " at " + subject.describe(state));
    rules::Substitution values{{loop->slot, rules::number(state[2])},
                               {target->slot, rules::number(state[2])}};
    for (std::size_t i = 0; i < state.size(); ++i) values[names[i].slot] = rules::number(state[i]);
    for (const check::Atoms::Variable& atom : atoms.variables()) {
      if (atom.meaning) values[atom.slot] = substitute(atom.meaning, values);
    }
    const auto value_of = [&](const rules::Expr& expr) -> std::optional<Integer> {
      try {
        return subject.value(substitute(expr, values), state, budget);
      } catch (const Error&) {
        return std::nullopt;
      }
    };
    for (const check::Fact& fact : atoms.facts()) {
      // Only a fact about bits may fail to have a value, where an operand is negative.
      const std::optional<Integer> holds = value_of(fact.holds.expr);
      ASSERT_TRUE(holds ? *holds != 0 : fact.kind == check::Fact::Kind::bits);
    }
    for (std::size_t i = 0; i < written.size(); ++i) {
      const std::optional<Integer> said = value_of(linear[i]);
      compared += said ? 1 : 0;
      ASSERT_TRUE(!said || said == value_of(written[i]));
    }
  }
  EXPECT_GT(compared, 10);
}

TEST(Facts, HoldOfProductsAndQuotients) {
  for (const check::Precision precision : {check::Precision{1, 1}, {3, 12}}) {
    expect_true_facts({"x*y", "(x - 1)*y + y**3"}, precision);
    expect_true_facts({"x / y * y", "(x + y) % y"}, precision);
    expect_true_facts({"x % (K + 1)", "y % (1 + K)", "(x - y) / (K + 1)"}, precision);
    expect_true_facts({"y in divisors(x)", "y in 1..x step K"}, precision);
  }
}

TEST(Facts, HoldOfPowers) {
  for (const check::Precision precision : {check::Precision{1, 64}, {1, 7}, {3, 54}}) {
    expect_true_facts({"2**y + 6**y + 1**y + 0**y", "3**y + x**5"}, precision);
    expect_true_facts({"K**y + x**y", "(x << y) + (x >> y)"}, precision);
  }
}

TEST(Facts, HoldOfTheOtherFunctions) {
  for (const check::Precision precision : {check::Precision{1, 1}, {2, 30}}) {
    expect_true_facts({"isprime(x) + (y in primes(K, x))", "gcd(x, y)"}, precision);
    expect_true_facts({"isqrt(x) + bitlength(x) + popcount(x)"}, precision);
    expect_true_facts({"(x & y) + (x | y) + (x xor y)", "x & -y"}, precision);
  }
}

}  // namespace
}  // namespace whowins::test
