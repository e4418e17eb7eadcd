#include "shape/obstacle.hpp"

#include <algorithm>
#include <array>

namespace whowins::shape {

void require_known(const rules::Node& node) {
  using enum rules::Op;
  static constexpr std::array known{
      number,        variable,   add,         subtract,      multiply,    divide,      remainder,
      power,         negate,     abs,         min,           max,         equal,       not_equal,
      less,          less_equal, greater,     greater_equal, logical_not, logical_and, logical_or,
      choice,        shift_left, shift_right, bit_and,       bit_or,      bit_xor,     popcount,
      bitlength,     isqrt,      isprime,     gcd,           member,      item,        length,
      min_over,      max_over,   sum_over,    any_over,      all_over,    range,       list,
      list_variable, primes,     divisors,    digits,        data};
  const auto require = [](const rules::Node& part) {
    if (std::ranges::find(known, part.op) == known.end() || part.type.depth > 1)
      throw Obstacle(part.place, "has an operation that it does not know");
  };
  require(node);
  for (const rules::Expr& operand : node.operands) require(*operand);
}

}  // namespace whowins::shape
