#pragma once

#include <stdexcept>

#include "rules/expression.hpp"

namespace whowins::rules {

/// No value in the rules may have more binary digits: about 315,000 decimal ones.
constexpr std::int64_t max_value_bits = 1 << 20;

/// A calculation that has no result. The evaluator adds the line and the position.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One that has a result, which is beyond the limits on size.
class SizeFault : public Fault {
 public:
  using Fault::Fault;
};

/// The meaning of every `is_arithmetic` operation. One with a single operand ignores `b`.
Integer calculate(Op op, const Integer& a, const Integer& b);

/// `value` as the machine word that `function` needs.
std::int64_t word_argument(const Integer& value, const char* function);
Integer non_negative_argument(const Integer& value, const char* function);

}  // namespace whowins::rules
