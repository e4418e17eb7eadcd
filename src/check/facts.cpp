// A fact gives exact values for small operands, and beyond them only sizes and remainders. That
// suits proofs about games: a winner mostly needs one plain move, such as taking the divisor 1,
// while all of a loser's moves need only be known to change a remainder.
//
// Cases are written as alternatives that exclude each other, which keeps isl's pieces few. Every
// fact is tested against the evaluator in tests/check/facts_test.cpp.

#include "check/facts.hpp"

#include <algorithm>

#include "rules/arithmetic.hpp"

namespace whowins::check {
namespace {

using rules::Op;

struct PrimePower {
  int prime;
  int power;
  int exponent;
};

std::vector<PrimePower> prime_powers_of(int number) {
  std::vector<PrimePower> found;
  for (int prime = 2; number > 1; ++prime) {
    PrimePower part{prime, 1, 0};
    for (; number % prime == 0; number /= prime, ++part.exponent) part.power *= prime;
    if (part.exponent > 0) found.push_back(part);
  }
  return found;
}

/// Whether `test` holds for some number from `first` to `last`.
Term for_one_of(int first, int last, FunctionRef<Term(int)> test) {
  Term some = 0;
  for (int i = first; i <= last; ++i) some = some | test(i);
  return some;
}

Term divides(int divisor, const Term& number) { return (number % divisor).is(0); }
Term are_alike(const Term& a, const Term& b) { return (a & b) | ((!a) & (!b)); }
Term is_power_of_two(const Term& number) {
  return (number >= 1) & Term(rules::make(Op::popcount, {number.expr})).is(1);
}

/// Values are exact up to here.
int table_end(Precision precision) { return 4 * precision.reach; }

Facts powers_of(const Integer& base, const Term& exponent, const Term& value, Precision precision) {
  if (base <= 1) return {{value.is(Term::choice(exponent.is(0), 1, base))}};
  const auto power = [&](int times) { return rules::calculate(Op::power, base, times); };
  int last = precision.reach;
  for (const PrimePower& part : prime_powers_of(precision.modulus))
    last = std::max(last, part.exponent - 1);
  Facts facts{{for_one_of(0, last, [&](int i) { return exponent.is(i) & value.is(power(i)); }) |
               ((exponent > last) & (value >= power(last + 1)))}};
  for (const PrimePower& part : prime_powers_of(precision.modulus)) {
    // Past the table, the remainders are 0 if the prime divides the base, and else go in a cycle.
    const auto rest = [&](int i) { return power(last + 1 + i) % part.power; };
    int period = 1;
    while (rest(period) != rest(0)) ++period;
    const auto is_at = [&](int i) {
      return ((exponent - (last + 1)) % period).is(i) & (value % part.power).is(rest(i));
    };
    facts.push_back({(exponent <= last) | ((exponent > last) & for_one_of(0, period - 1, is_at)),
                     Fact::Kind::remainder});
  }
  return facts;
}

Facts facts_of_power(const Term& base, const Term& exponent, const Term& value,
                     Precision precision) {
  if (is_number(base.expr)) return powers_of(base.expr->value, exponent, value, precision);
  Facts facts{{(exponent.is(0) & value.is(1)) | (exponent.is(1) & value.is(base)) |
               ((exponent > 1) & (base <= 1) & value.is(base)) |
               ((exponent > 1) & (base > 1) & (value >= 2 * base))}};
  for (int small = 2; small <= precision.reach; ++small) {
    facts.push_back({(!base.is(small)) |
                     (base.is(small) & powers_of(small, exponent, value, precision)[0].holds)});
  }
  for (const PrimePower& part : prime_powers_of(precision.modulus)) {
    facts.push_back(
        {exponent.is(0) | are_alike(divides(part.prime, base), divides(part.prime, value)),
         Fact::Kind::remainder});
  }
  return facts;
}

/// For a function that never falls, given the least operand at which it has each value.
Facts facts_of_steps(const Term& operand, const Term& value, FunctionRef<Integer(int)> least,
                     Precision precision) {
  const int last = table_end(precision);
  const auto is_at = [&](int i) {
    return value.is(i) & (operand >= least(i)) & (operand < least(i + 1));
  };
  return {{for_one_of(0, last, is_at) |
           ((value > last) & (operand >= least(last + 1)) & (value <= operand))}};
}

/// The exact values, for an operand from 0 to `last`.
Term is_in_table(Op op, const Term& a, const Integer& b, const Term& value, int last) {
  return for_one_of(0, last, [&](int i) { return a.is(i) & value.is(rules::calculate(op, i, b)); });
}

Facts facts_of_primality(const Term& number, const Term& value, Precision precision) {
  const int last = table_end(precision);
  Facts facts{{((number < 0) & value.is(0)) | is_in_table(Op::isprime, number, 0, value, last) |
               ((number > last) & (value >= 0) & (value <= 1))}};
  for (const PrimePower& part : prime_powers_of(precision.modulus)) {
    facts.push_back(
        {(number <= part.prime) | value.is(0) | (number % part.prime > 0), Fact::Kind::remainder});
  }
  return facts;
}

Facts facts_of_gcd(const Term& a, const Term& b, const Term& value, Precision precision) {
  const auto is_at_most = [&](const Term& multiple) { return (value >= 1) & (value <= multiple); };
  Facts facts{{(a.is(0) & value.is(b)) | (b.is(0) & value.is(a)) | (a.is(b) & value.is(a)) |
               (is_at_most(b) & is_at_most(a - b)) | (is_at_most(a) & is_at_most(b - a))}};
  for (const PrimePower& part : prime_powers_of(precision.modulus)) {
    const int prime = part.prime;
    facts.push_back({are_alike(divides(prime, value), divides(prime, a) & divides(prime, b)),
                     Fact::Kind::remainder});
  }
  return facts;
}

Facts facts_of_bits(Op op, const Term& a, const Term& b, const Term& value, Precision precision) {
  const int last = table_end(precision);
  const auto is_row = [&](int i) { return b.is(i) & is_in_table(op, a, i, value, last); };
  const Term most = op == Op::bit_and ? a.with(Op::min, b) : a + b;
  return {
      {for_one_of(0, last, is_row) | (((a > last) | (b > last)) & (value >= 0) & (value <= most))},
      {value.is(rules::make(op, {a.expr, b.expr})), Fact::Kind::bits}};
}

Facts facts_where_defined(Op op, const Term& a, const Term& b, const Term& value,
                          Precision precision) {
  switch (op) {
    case Op::power: return facts_of_power(a, b, value, precision);
    case Op::isprime: return facts_of_primality(a, value, precision);
    case Op::gcd: return facts_of_gcd(a, b, value, precision);
    case Op::isqrt:
      return facts_of_steps(a, value, [](int i) { return Integer(i) * i; }, precision);
    case Op::bitlength:
      return facts_of_steps(
          a, value, [](int i) { return rules::calculate(Op::power, 2, i) / 2; }, precision);
    case Op::popcount: {
      const int last = table_end(precision);
      return {{is_in_table(op, a, 0, value, last) | ((a > last) & (value >= 1) & (value <= a))},
              {are_alike(value.is(1), is_power_of_two(a)), Fact::Kind::bits}};
    }
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return facts_of_bits(op, a, b, value, precision);
    default: return {};
  }
}

}  // namespace

Term is_defined(Op op, const Term& a, const Term& b) {
  if (op == Op::multiply || op == Op::isprime) return 1;
  return op == Op::divide || op == Op::remainder ? b >= 1 : (a >= 0) & (b >= 0);
}

Term is_multiple(const Term& times, const Term& factor, const Term& product, int reach) {
  const Term beyond = (reach + 1) * factor;
  return for_one_of(-reach, reach, [&](int i) { return times.is(i) & product.is(i * factor); }) |
         ((times > reach) & ((factor < 0) | (product >= beyond))) |
         ((times < -reach) & ((factor < 0) | (product + beyond <= 0)));
}

Facts facts_of_product(const Term& a, const Term& b, const Term& product, Precision precision) {
  Facts facts;
  for (const PrimePower& part : prime_powers_of(precision.modulus)) {
    const auto leaves = [&](int i) {
      return (a % part.power).is(i) & divides(part.power, product - i * b);
    };
    facts.push_back({for_one_of(0, part.power - 1, leaves), Fact::Kind::remainder});
  }
  // A power of two has no other divisors, and a factor also divides the multiples beside this one.
  const auto needs = [&](const Term& factor) {
    return (factor < 1) | is_power_of_two(factor) |
           !(is_power_of_two(product - factor) | is_power_of_two(product) |
             is_power_of_two(product + factor));
  };
  facts.push_back({needs(a), Fact::Kind::bits});
  facts.push_back({needs(b), Fact::Kind::bits});
  facts.push_back(
      {is_power_of_two(product) | !(is_power_of_two(a) & is_power_of_two(b)), Fact::Kind::bits});
  return facts;
}

Facts facts_of_function(Op op, const Term& a, const Term& b, const Term& value,
                        Precision precision) {
  const Term defined = is_defined(op, a, b);
  Facts facts = facts_where_defined(op, a, b, value, precision);
  for (Fact& fact : facts) fact.holds = (defined & fact.holds) | ((!defined) & value.is(0));
  return facts;
}

Facts facts_of_odd_part(const Term& number, const Term& odd) {
  return {{((number < 1) & odd.is(0)) | ((number >= 1) & (number % 2).is(1) & odd.is(number)) |
           (divides(2, number) & (odd >= 1) & (odd % 2).is(1) & (2 * odd <= number))},
          {are_alike(odd.is(1), is_power_of_two(number)), Fact::Kind::bits}};
}

}  // namespace whowins::check
