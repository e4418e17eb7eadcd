#pragma once

#include <vector>

#include "check/precision.hpp"
#include "check/term.hpp"

/// All that the checker knows of arithmetic that is not linear. Each fact is a condition in the
/// rule language, so that the evaluator can test it.
namespace whowins::check {

struct Fact {
  enum class Kind : std::uint8_t {
    size,       // Linear.
    remainder,  // Linear too, but costly to negate.
    /// Linear tests, `popcount(x) == 1` and `z == x & y` (or `|`, `xor`), under `and`, `or` and
    /// `not`. The last two kinds of test count as false where an operand is negative.
    bits,
  };
  Term holds;
  Kind kind = Kind::size;
};
using Facts = std::vector<Fact>;

/// Where `op` has a value that the facts describe. One with a single operand ignores `b`.
Term is_defined(rules::Op op, const Term& a, const Term& b);

/// True if `product` is `times * factor`. It is exact where `times` is within `reach` of 0.
Term is_multiple(const Term& times, const Term& factor, const Term& product, int reach);

/// These are true if `product` is `a * b`, beside `is_multiple`.
Facts facts_of_product(const Term& a, const Term& b, const Term& product, Precision precision);

/// These are true if `value` is `op` of `a` and `b` where that `is_defined`, and else 0. They are
/// for powers, `isprime`, `isqrt`, `bitlength`, `popcount`, `gcd` and operations on bits.
Facts facts_of_function(rules::Op op, const Term& a, const Term& b, const Term& value,
                        Precision precision);

/// These are true if `odd` is the greatest odd divisor of `number`, or 0 where that is below 1.
Facts facts_of_odd_part(const Term& number, const Term& odd);

}  // namespace whowins::check
