// Interval arithmetic over the rule language. Tested in tests/shape/bounds_test.cpp.
#include "shape/bounds.hpp"

#include <algorithm>

#include "core/list_index.hpp"
#include "rules/arithmetic.hpp"
#include "shape/obstacle.hpp"

namespace whowins::shape {
namespace {

using rules::Op;
using End = std::optional<Integer>;

Bounds condition(bool can_hold, bool can_fail) { return {Integer(!can_fail), Integer(can_hold)}; }
bool can_be_zero(const Bounds& a) { return !overlap(a, Bounds::exactly(0)).is_empty(); }
bool can_be_nonzero(const Bounds& a) { return a != Bounds::exactly(0); }
bool is_natural(const Bounds& a) { return a.low && *a.low >= 0; }
bool is_positive(const Bounds& a) { return a.low && *a.low > 0; }
bool always_less(const Bounds& a, const Bounds& b) { return a.high && b.low && *a.high < *b.low; }
bool always_at_most(const Bounds& a, const Bounds& b) {
  return a.high && b.low && *a.high <= *b.low;
}

/// Open where an operand is, or where the result is too large to be of use.
End apply(Op op, const End& a, const End& b) {
  constexpr std::int64_t widest = 1 << 12;
  if (!a || !b || (op == Op::power && *b * a->bit_length() > widest)) return std::nullopt;
  if (op == Op::multiply && a->bit_length() + b->bit_length() > widest) return std::nullopt;
  try {
    return rules::calculate(op, *a, *b);
  } catch (const rules::Fault&) {
    return std::nullopt;
  }
}

End lesser_high(const End& a, const End& b) { return !a ? b : !b ? a : std::min(*a, *b); }
End greater_low(const End& a, const End& b) { return !a ? b : !b ? a : std::max(*a, *b); }

Bounds negated(const Bounds& a) {
  return {apply(Op::negate, a.high, 0), apply(Op::negate, a.low, 0)};
}

Bounds magnitude(const Bounds& a) {
  const Bounds flipped = negated(a);
  return {greater_low(0, greater_low(a.low, flipped.low)), apply(Op::max, a.high, flipped.high)};
}

/// For an operation that rises with both operands.
Bounds rising(Op op, const Bounds& a, const Bounds& b) {
  return {apply(op, a.low, b.low), apply(op, a.high, b.high)};
}

Bounds product(const Bounds& a, const Bounds& b) {
  if (is_natural(a) && is_natural(b)) return rising(Op::multiply, a, b);
  if (is_natural(a) && is_natural(negated(b))) return negated(product(a, negated(b)));
  if (is_natural(negated(a)) && !is_natural(a)) return negated(product(negated(a), b));
  const End size = apply(Op::multiply, magnitude(a).high, magnitude(b).high);
  return {apply(Op::negate, size, 0), size};
}

Bounds quotient(const Bounds& a, const Bounds& b) {
  if (is_positive(b) && b.low == b.high) return rising(Op::divide, a, b);
  if (is_natural(a) && is_natural(b)) {
    return {0, apply(Op::divide, a.high, std::max(*b.low, Integer(1)))};
  }
  const End size = magnitude(a).high;
  return {apply(Op::negate, size, 0), size};
}

Bounds power_of_two(const Bounds& exponent) {
  return rising(Op::power, Bounds::exactly(2), overlap(exponent, {0, {}}));
}

Bounds arithmetic(Op op, const Bounds& a, const Bounds& b) {
  const Bounds natural = overlap(a, {0, {}});
  switch (op) {
    case Op::negate: return negated(a);
    case Op::abs: return magnitude(a);
    case Op::isqrt:
    case Op::bitlength: return rising(op, natural, natural);
    case Op::popcount: return {0, apply(Op::bitlength, natural.high, 0)};
    case Op::add: return rising(op, a, b);
    case Op::subtract: return rising(Op::add, a, negated(b));
    case Op::multiply: return product(a, b);
    case Op::divide: return quotient(a, b);
    case Op::shift_left: return product(a, power_of_two(b));
    case Op::shift_right: return quotient(a, overlap(power_of_two(b), {1, {}}));
    case Op::remainder:
      if (!is_natural(b)) return {};
      return {0, lesser_high(apply(Op::subtract, b.high, 1), is_natural(a) ? a.high : End())};
    case Op::power:
      if (!is_natural(a)) return {};
      return {apply(op, a.low, is_positive(a) ? greater_low(b.low, 0) : 1),
              apply(op, a.high ? greater_low(a.high, 1) : End(), b.high)};
    case Op::bit_and:
      if (!is_natural(a) && !is_natural(b)) return {};
      return {0, lesser_high(is_natural(a) ? a.high : End(), is_natural(b) ? b.high : End())};
    case Op::bit_or:
    case Op::bit_xor: {
      if (!is_natural(a) || !is_natural(b)) return {};
      const End bits = apply(Op::bitlength, apply(Op::max, a.high, b.high), 0);
      return {op == Op::bit_or ? greater_low(a.low, b.low) : 0,
              apply(Op::subtract, apply(Op::power, 2, bits), 1)};
    }
    case Op::min: return {apply(op, a.low, b.low), lesser_high(a.high, b.high)};
    case Op::max: return {greater_low(a.low, b.low), apply(op, a.high, b.high)};
    case Op::gcd: return {0, hull(magnitude(a), magnitude(b)).high};
    case Op::logical_not: return condition(can_be_zero(a), can_be_nonzero(a));
    case Op::logical_and:
      return condition(can_be_nonzero(a) && can_be_nonzero(b), can_be_zero(a) || can_be_zero(b));
    case Op::logical_or:
      return condition(can_be_nonzero(a) || can_be_nonzero(b), can_be_zero(a) && can_be_zero(b));
    case Op::equal:
      return condition(!overlap(a, b).is_empty(), !always_at_most(a, b) || !always_at_most(b, a));
    case Op::not_equal: return arithmetic(Op::logical_not, arithmetic(Op::equal, a, b), {});
    case Op::less: return condition(!always_at_most(b, a), !always_less(a, b));
    case Op::less_equal: return condition(!always_less(b, a), !always_at_most(a, b));
    case Op::greater: return arithmetic(Op::less, b, a);
    case Op::greater_equal: return arithmetic(Op::less_equal, b, a);
    case Op::isprime: return {0, 1};
    default: return {};
  }
}

}  // namespace

Bounds hull(const Bounds& a, const Bounds& b) {
  return {apply(Op::min, a.low, b.low), apply(Op::max, a.high, b.high)};
}

Bounds overlap(const Bounds& a, const Bounds& b) {
  return {greater_low(a.low, b.low), lesser_high(a.high, b.high)};
}

Bounds bounds_of(const Datum& numbers) {
  if (numbers.size() == 0) return Bounds::exactly(0);
  if (const ListIndex* index = numbers.index()) {
    return {index->extreme(numbers.items(), true).number(),
            index->extreme(numbers.items(), false).number()};
  }
  const auto [least, greatest] =
      std::minmax_element(numbers.items().begin(), numbers.items().end());
  return {least->number(), greatest->number()};
}

Bounds bounds_of(const rules::Expr& expr, const KnownBounds& known) {
  require_known(*expr);
  const auto operand = [&](std::size_t i) { return bounds_of(expr->operands[i], known); };
  switch (expr->op) {
    case Op::number: return Bounds::exactly(expr->value);
    case Op::variable:
    case Op::list_variable: return known.contains(expr->slot) ? known.at(expr->slot) : Bounds{};
    case Op::choice: return hull(operand(1), operand(2));
    case Op::member: return condition(!overlap(operand(0), operand(1)).is_empty(), true);
    case Op::item: return operand(0);
    case Op::length: return {0, {}};
    case Op::min_over:
    case Op::max_over: return bounds_of(expr->operands[0], with_clauses(expr->clauses, known));
    case Op::sum_over: return {};
    case Op::any_over:
    case Op::all_over: return {0, 1};
    case Op::range:
    case Op::primes: return {operand(0).low, operand(1).high};
    case Op::divisors: return {1, operand(0).high};
    case Op::digits: return {0, 9};
    case Op::data: return bounds_of(expr->data);
    case Op::list: {
      if (expr->operands.empty()) return Bounds::exactly(0);
      Bounds items = operand(0);
      for (std::size_t i = 1; i < expr->operands.size(); ++i) items = hull(items, operand(i));
      return items;
    }
    case Op::multiply:
      if (!same_tree(expr->operands[0], expr->operands[1])) break;
      return arithmetic(Op::power, magnitude(operand(0)), Bounds::exactly(2));
    default: break;
  }
  return arithmetic(expr->op, operand(0), expr->operands.size() > 1 ? operand(1) : Bounds{});
}

Bounds bounds_of(const rules::Declaration& declared, const KnownBounds& known) {
  return {declared.lowest ? bounds_of(declared.lowest, known).low : End(),
          declared.highest ? bounds_of(declared.highest, known).high : End()};
}

KnownBounds with_clauses(const std::vector<rules::Clause>& clauses, KnownBounds known) {
  for (const rules::Clause& clause : clauses) {
    if (clause.kind == rules::Clause::Kind::condition) continue;
    Bounds values = bounds_of(clause.expr, known);
    known[clause.slot] = values.is_empty() ? Bounds::exactly(*values.low) : std::move(values);
  }
  return known;
}

KnownBounds declared_bounds(const rules::Rules& rules) {
  KnownBounds known;
  for (const auto* names : {&rules.parameters, &rules.coordinates}) {
    for (const rules::Declaration& declared : *names) {
      Bounds range = bounds_of(declared, known);
      known[declared.slot] = std::move(range);
    }
  }
  return known;
}

}  // namespace whowins::shape
