#include "rules/arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/number_theory.hpp"

namespace whowins::rules {
namespace {

constexpr std::int64_t word_bits = 62;

void require_bits(const Integer& bits) {
  if (bits > max_value_bits) {
    throw SizeFault(fmt::format("this value is too large: the limit is {} bits", max_value_bits));
  }
}

Integer held(Integer value) {
  if (!value.is_word()) require_bits(value.bit_length());
  return value;
}

Integer power(const Integer& base, const Integer& exponent) {
  if (exponent < 0) throw Fault("negative exponent");
  if (abs(base) <= 1) return exponent == 0 ? 1 : exponent % 2 == 0 ? abs(base) : base;
  require_bits(exponent * (base.bit_length() - 1));
  if (exponent * base.bit_length() <= word_bits) {
    std::int64_t product = 1;
    for (std::int64_t i = 0; i < exponent.word(); ++i) product *= base.word();
    return product;
  }
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.to_mpz().get_mpz_t(),
             static_cast<unsigned long>(exponent.word()));
  return held(Integer(result));
}

Integer shift(Op direction, const Integer& value, const Integer& count) {
  if (count < 0) throw Fault("negative shift");
  if (value == 0) return 0;
  if (direction == Op::shift_left) return held(value * power(2, count));
  if (count >= value.bit_length()) return value < 0 ? -1 : 0;
  return value.is_word() ? Integer(value.word() >> count.word()) : value / power(2, count);
}

Integer divide(Op op, const Integer& a, const Integer& b) {
  if (b == 0) throw Fault("division by zero");
  return op == Op::divide ? a / b : a % b;
}

Integer count_ones(const Integer& value) {
  if (value.is_word()) return std::popcount(static_cast<std::uint64_t>(value.word()));
  return static_cast<std::int64_t>(mpz_popcount(value.to_mpz().get_mpz_t()));
}

Integer root(const Integer& value) {
  return value.is_word() ? Integer(integer_root(value.word())) : Integer(sqrt(value.to_mpz()));
}

}  // namespace

std::int64_t word_argument(const Integer& value, const char* function) {
  if (!value.is_word() && value > 0) {
    throw SizeFault(fmt::format("this value is too large: {} takes numbers below 2**63", function));
  }
  return value.word();
}

Integer non_negative_argument(const Integer& value, const char* function) {
  if (value < 0) throw Fault(fmt::format("{} of a negative number", function));
  return value;
}

Integer calculate(Op op, const Integer& a, const Integer& b) {
  switch (op) {
    case Op::negate: return -a;
    case Op::logical_not: return a == 0;
    case Op::abs: return abs(a);
    case Op::isqrt: return root(non_negative_argument(a, "isqrt"));
    case Op::isprime: return is_prime(word_argument(a, "isprime"));
    case Op::popcount: return count_ones(non_negative_argument(a, "popcount"));
    case Op::bitlength: return non_negative_argument(a, "bitlength").bit_length();
    case Op::add: return held(a + b);
    case Op::subtract: return held(a - b);
    case Op::multiply: return held(a * b);
    case Op::divide:
    case Op::remainder: return divide(op, a, b);
    case Op::power: return power(a, b);
    case Op::shift_left:
    case Op::shift_right: return shift(op, a, b);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::gcd: return gcd(a, b);
    default: throw std::logic_error("calculate: not an arithmetic operation");
  }
}

}  // namespace whowins::rules
