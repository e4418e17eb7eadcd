// Interval arithmetic over the rule language. Tested in tests/shape/bounds_test.cpp.
#include "shape/bounds.hpp"

#include <algorithm>

#include "core/list_index.hpp"
#include "rules/arithmetic.hpp"

namespace whowins::shape {
namespace {

using rules::Op;
using End = std::optional<Integer>;

/// Lengths and items are worked out apart, so the work can double with each level of a tree.
constexpr int deepest_measured = 12;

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

Bounds looked_up(rules::Slot slot, const KnownBounds& known) {
  const auto found = known.find(slot);
  return found == known.end() ? Bounds{} : found->second;
}

/// Where the lengths at one level of a list's name are kept: far above every real slot.
rules::Slot length_slot(rules::Slot slot, int level) {
  return ~(slot * 2 * max_list_depth + static_cast<rules::Slot>(level));
}

End most_choices(const std::vector<rules::Clause>& clauses, KnownBounds known) {
  End count = 1;
  for (const rules::Clause& clause : clauses) {
    if (clause.expr->depth > deepest_measured) return std::nullopt;
    if (clause.kind == rules::Clause::Kind::loop)
      count = apply(Op::multiply, count, length_of(clause.expr, known).high);
    known = with_clauses({clause}, std::move(known));
  }
  return count;
}

}  // namespace

Bounds hull(const Bounds& a, const Bounds& b) {
  return {apply(Op::min, a.low, b.low), apply(Op::max, a.high, b.high)};
}

Bounds overlap(const Bounds& a, const Bounds& b) {
  return {greater_low(a.low, b.low), lesser_high(a.high, b.high)};
}

Bounds bounds_of(const Datum& numbers) {
  const ListIndex* index = numbers.index();
  const auto [least, greatest] = index != nullptr && index->is_whole(numbers.items())
                                     ? index->number_range()
                                     : number_range_of(numbers.items());
  return {least, greatest};
}

Bounds bounds_of(const rules::Expr& expr, const KnownBounds& known) {
  const std::vector<rules::Expr>& operands = expr->operands;
  const auto operand = [&](std::size_t i) { return bounds_of(operands[i], known); };
  const auto term = [&] { return bounds_of(operands[0], with_clauses(expr->clauses, known)); };
  switch (expr->op) {
    case Op::number: return Bounds::exactly(expr->value);
    case Op::variable:
    case Op::list_variable: return looked_up(expr->slot, known);
    case Op::choice: return hull(operand(1), operand(2));
    case Op::member:
      return condition(operands[0]->type.is_list() || !overlap(operand(0), operand(1)).is_empty(),
                       true);
    case Op::length: return length_of(operands[0], known);
    case Op::min_over:
    case Op::max_over: return operands.size() > 1 ? hull(term(), operand(1)) : term();
    case Op::comprehension: return term();
    case Op::sum_over: {
      const Bounds terms = hull(term(), Bounds::exactly(0));
      const End count = most_choices(expr->clauses, known);
      const auto times = [&](const End& end) {
        return end == End(0) ? end : apply(Op::multiply, end, count);
      };
      return {times(terms.low), times(terms.high)};
    }
    case Op::gcd_over: return arithmetic(Op::gcd, term(), Bounds::exactly(0));
    case Op::xor_over: return arithmetic(Op::bit_xor, term(), Bounds::exactly(0));
    case Op::any_over:
    case Op::all_over:
    case Op::tree:
    case Op::permutation:
    case Op::distinct:
    case Op::increasing:
    case Op::wins:
    case Op::loses:
    case Op::draws: return {0, 1};
    case Op::order: return {-1, 1};
    case Op::range:
    case Op::primes: return {operand(0).low, operand(1).high};
    case Op::divisors: return {1, operand(0).high};
    case Op::digits: return {0, 9};
    case Op::text:
    case Op::winner: return {0, 255};
    case Op::turns:
    case Op::grundy: return {0, {}};
    case Op::total:
    case Op::score: return {};
    case Op::data: return bounds_of(expr->data);
    case Op::item:
    case Op::unpack:
    case Op::slice:
    case Op::subsets:
    case Op::sorted:
    case Op::reversed:
    case Op::remove:
    case Op::without:
    case Op::runs:
    case Op::neighbours: return operand(0);
    case Op::join:
    case Op::replace: return hull(operand(0), operand(operands.size() - 1));
    case Op::list: {
      if (operands.empty()) return Bounds::exactly(0);
      Bounds items = operand(0);
      for (std::size_t i = 1; i < operands.size(); ++i) items = hull(items, operand(i));
      return items;
    }
    case Op::multiply:
      if (!same_tree(operands[0], operands[1])) break;
      return arithmetic(Op::power, magnitude(operand(0)), Bounds::exactly(2));
    default: break;
  }
  return arithmetic(expr->op, operand(0), operands.size() > 1 ? operand(1) : Bounds{});
}

Bounds length_of(const rules::Expr& list, const KnownBounds& known, int level) {
  if (list->depth > deepest_measured) return {0, {}};
  const std::vector<rules::Expr>& operands = list->operands;
  const auto of = [&](std::size_t i, int inner) { return length_of(operands[i], known, inner); };
  const bool is_outermost = level == 0;
  switch (list->op) {
    case Op::list_variable:
      return overlap(looked_up(length_slot(list->slot, level), known), {0, {}});
    case Op::data:
      return is_outermost ? Bounds::exactly(std::ssize(list->data.items())) : Bounds{0, {}};
    case Op::list: return is_outermost ? Bounds::exactly(std::ssize(operands)) : Bounds{0, {}};
    case Op::choice: return hull(of(1, level), of(2, level));
    case Op::item:
    case Op::unpack: return of(0, level + 1);
    case Op::sorted:
    case Op::reversed: return of(0, level);
    case Op::replace: return is_outermost ? of(0, 0) : hull(of(0, level), of(2, level - 1));
    case Op::slice:
    case Op::remove:
    case Op::without: return is_outermost ? Bounds{0, of(0, 0).high} : of(0, level);
    case Op::runs:
    case Op::neighbours: return {0, of(0, std::max(level - 1, 0)).high};
    case Op::subsets:
      return {0, is_outermost ? power_of_two(of(0, 0)).high : of(0, level - 1).high};
    case Op::join:
      return is_outermost ? rising(Op::add, of(0, 0), of(1, 0)) : hull(of(0, level), of(1, level));
    case Op::comprehension:
      return is_outermost ? Bounds{0, most_choices(list->clauses, known)}
                          : length_of(operands[0], with_clauses(list->clauses, known), level - 1);
    case Op::digits:
      return {1, apply(Op::add, apply(Op::bitlength, bounds_of(operands[0], known).high, 0), 1)};
    case Op::range:
    case Op::primes:
    case Op::divisors: {
      const Bounds items = bounds_of(list, known);
      return {0, apply(Op::max, apply(Op::add, apply(Op::subtract, items.high, items.low), 1), 0)};
    }
    default: return {0, {}};
  }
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
    const int taken = clause.kind == rules::Clause::Kind::loop ? 1 : 0;
    for (int level = taken; level < clause.expr->type.depth; ++level) {
      Bounds lengths = length_of(clause.expr, known, level);
      known[length_slot(clause.slot, level - taken)] = std::move(lengths);
    }
  }
  return known;
}

KnownBounds declared_bounds(const rules::Rules& rules) {
  KnownBounds known;
  for (const auto* names : {&rules.parameters, &rules.coordinates}) {
    for (const rules::Declaration& declared : *names) {
      Bounds range = bounds_of(declared, known);
      known[declared.slot] = std::move(range);
      int level = 0;
      for (const auto& [lowest, highest] : declared.lengths) {
        Bounds lengths{lowest ? bounds_of(lowest, known).low : End(),
                       highest ? bounds_of(highest, known).high : End()};
        known[length_slot(declared.slot, level++)] = std::move(lengths);
      }
    }
  }
  return known;
}

}  // namespace whowins::shape
