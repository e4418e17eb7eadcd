#include "emit/trend.hpp"

namespace whowins::emit {

std::optional<int> trend_of(const Expr& expr, Slot slot, Facts& facts) {
  if (!mentions(expr, slot)) return 0;
  if (is_name(expr)) return 1;
  if (!is_arithmetic(expr->op)) return std::nullopt;
  const Expr& left = expr->operands.front();
  const Expr& right = expr->operands.back();
  const std::optional<int> a = trend_of(left, slot, facts);
  const std::optional<int> b = left == right ? a : trend_of(right, slot, facts);
  if (!a || !b) return std::nullopt;
  const auto together = [](int x, int y) {
    return x * y < 0 ? std::nullopt : std::optional(x != 0 ? x : y);
  };
  const auto is_at_least = [&](const Expr& operand, int lowest) {
    return facts.range(operand).low >= lowest;
  };
  switch (expr->op) {
    case Op::negate: return -*a;
    case Op::isqrt: return a;
    case Op::add:
    case Op::min:
    case Op::max: return together(*a, *b);
    case Op::subtract: return together(*a, -*b);
    case Op::multiply:
    case Op::shift_left:
      if ((*a != 0 && !is_at_least(right, 0)) || (*b != 0 && !is_at_least(left, 0))) break;
      return together(*a, *b);
    case Op::power:
      if (!is_at_least(left, *b != 0 ? 1 : 0)) break;
      return together(*a, *b);
    case Op::divide:
      if (!is_at_least(right, 1) || (*b != 0 && !is_at_least(left, 0))) break;
      return together(*a, -*b);
    default: break;
  }
  return std::nullopt;
}

bool stays_false(const Expr& condition, Slot slot, Facts& facts) {
  const Op op = condition->op;
  if (!is_comparison(op) || op == Op::equal || op == Op::not_equal) return false;
  const Expr gap = rules::make(Op::subtract, condition->operands);
  return trend_of(gap, slot, facts) == (op == Op::less || op == Op::less_equal ? 1 : -1);
}

}  // namespace whowins::emit
