// How each operation on numbers is bounded by its operands.
#include "emit/facts.hpp"

namespace whowins::emit {
namespace {

/// The `i` of `1 << i` or `2**i`; else null.
Expr place_of_bit(const Expr& bit) {
  const bool is_bit = (bit->op == Op::shift_left && is_number(bit->operands[0], 1)) ||
                      (bit->op == Op::power && is_number(bit->operands[0], 2));
  return is_bit ? bit->operands[1] : nullptr;
}

}  // namespace

void Facts::assume_bit(const Expr& number, bool is_set) {
  const Expr left = resolved(number->operands[0]);
  const Expr right = resolved(number->operands[1]);
  const bool is_and = number->op == Op::bit_and;
  if (is_and && place_of_bit(right)) {
    bits_.push_back({form(left), form(place_of_bit(right)), is_set});
  } else if (is_and && place_of_bit(left)) {
    bits_.push_back({form(right), form(place_of_bit(left)), is_set});
  } else if (is_number(right, is_and ? 1 : 2) && left->op == Op::shift_right) {
    bits_.push_back({form(left->operands[0]), form(left->operands[1]), is_set});
  } else {
    return;
  }
  if (is_set && known_.lowest(bits_.back().mask) >= 0) known_.assume(bits_.back().mask - 1);
}

/// A bound on a power bounds its base and its exponent.
void Facts::assume_of_power(const Expr& number) {
  if (number->op != Op::power) return;
  const Range value = range(number);
  const Affine base = form(number->operands[0]);
  const Affine exponent = form(number->operands[1]);
  if (!value.fits(128) || known_.lowest(base) < 0) return;
  if (known_.lowest(exponent) >= 1) known_.assume(Affine::number(value.high) - base);
  if (known_.lowest(base) >= 2) known_.assume(Affine::number(value.high.bit_length()) - exponent);
}

std::optional<bool> Facts::bit_of(const Expr& written, const Affine& place) {
  const Expr mask = resolved(written);
  const Affine value = form(mask);
  for (const Bit& bit : bits_) {
    if (bit.mask == value && bit.place == place) return bit.is_set;
  }
  if (mask->op != Op::bit_or && mask->op != Op::bit_xor) return std::nullopt;
  const Expr other = place_of_bit(resolved(mask->operands[1]));
  if (!other) return std::nullopt;
  const Range apart = known_.range(form(other) - place);
  return apart.low > 0 || apart.high < 0 ? bit_of(mask->operands[0], place) : std::nullopt;
}

Affine Facts::form_of_bits(const Expr& number) {
  const Op op = number->op;
  const Affine a = form(number->operands[0]);
  const Affine b = form(number->operands[1]);
  const Affine value = unknown(key(number), range_of(op, known_.range(a), known_.range(b)));
  if (known_.lowest(a) < 0 || known_.lowest(b) < 0) return value;
  for (const Affine& operand : {a, b}) {
    if (op == Op::bit_and) set_between(value, std::nullopt, operand);
    if (op == Op::bit_or) set_between(value, operand, std::nullopt);
  }
  if (op == Op::bit_and) return value;
  set_between(value, std::nullopt, a + b);
  const Expr place = place_of_bit(resolved(number->operands[1]));
  const std::optional<bool> was_set =
      place ? bit_of(number->operands[0], form(place)) : std::nullopt;
  if (was_set == false) set_between(value, a + b, std::nullopt);
  if (was_set == true && op == Op::bit_xor) set_between(value, a - b, a - b);
  return value;
}

Range Facts::range_of_parts(const rules::Node& sum) {
  Integer count;
  const Range terms = shape_of_terms(sum, count).numbers;
  return range_of(Op::multiply, terms, {0, count});
}

Affine Facts::form_of_aggregate(const Expr& number) {
  const Expr whole = whole_list_of(*number);
  if (number->op == Op::sum_over && whole) return total(whole);
  Integer count;
  Range range = shape_of_terms(*number, count).numbers;
  if (number->op == Op::sum_over) range = range_of(Op::multiply, range, {0, count});
  if (number->op == Op::gcd_over) range = {0, range.magnitude()};
  if (number->op == Op::xor_over) range = range_of(Op::bit_xor, hull(range, {0, 1}), {0, 1});
  if (number->op == Op::max_over && whole && resolved(whole)->op == Op::digits &&
      this->range(resolved(whole)->operands[0]).low > 0) {
    range.low = 1;
  }
  Affine value = unknown(key(number), range);
  const bool is_an_item = number->op == Op::min_over || number->op == Op::max_over;
  if (is_an_item && whole && number->operands.size() == 1)
    set_as_item(value, shape(whole), nullptr);
  return value;
}

Affine Facts::form_of_arithmetic(const Expr& number) {
  const Op op = number->op;
  const std::vector<Expr>& operands = number->operands;
  if (is_aggregate(op)) return form_of_aggregate(number);
  switch (op) {
    case Op::length: return length(operands[0]);
    case Op::order: return unknown(key(number), {-1, 1});
    case Op::turns: return unknown(key(number), {0, Range::of_bits(32).high});
    case Op::grundy: return unknown(key(number), grundy_);
    case Op::score: return unknown(key(number), score_);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return form_of_bits(number);
    case Op::item:
    case Op::unpack: {
      const Shape list = shape(operands[0]);
      Affine value = unknown(key(number), list.numbers);
      // A row that has been sorted or cut has lost its columns.
      const Expr row = resolved(operands[0]);
      set_as_item(value, list, is_name(row) || row->op == Op::item ? operands[1] : nullptr);
      return value;
    }
    case Op::choice: {
      if (const auto holds = truth(operands[0])) return form(operands[*holds ? 1 : 2]);
      const Affine first = form(operands[1]);
      const Affine second = form(operands[2]);
      Affine value = either(key(number), first, second);
      constexpr std::int64_t worth_a_copy = 24;
      if (first == second || number->size > worth_a_copy) return value;
      return unknown(key(number), hull(given(operands[0]).range(operands[1]),
                                       given(operands[0], false).range(operands[2])));
    }
    default: break;
  }
  if (!is_arithmetic(op)) return unknown(key(number), Range::of_bits(128));

  const Affine a = form(operands[0]);
  const Affine b = operands.size() > 1 ? form(operands[1]) : Affine();
  if (op == Op::negate) return -1 * a;
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  const Range x = known_.range(a);
  const Range y = known_.range(b);
  if (op == Op::multiply && x.low == x.high) return x.low * b;
  if (op == Op::multiply && y.low == y.high) return y.low * a;
  if (op == Op::abs && (x.low >= 0 || x.high <= 0)) return x.low >= 0 ? a : -1 * a;
  if (op == Op::min || op == Op::max) {
    const Range gap = known_.range(op == Op::min ? b - a : a - b);
    if (gap.low >= 0 || gap.high <= 0) return gap.low >= 0 ? a : b;
    Affine value = either(key(number), a, b);
    for (const Affine& end : {a, b}) {
      op == Op::min ? set_between(value, std::nullopt, end) : set_between(value, end, std::nullopt);
    }
    return unknown(key(number), range_of(op, x, y));
  }

  Affine value = unknown(key(number), range_of(op, x, y));
  const std::size_t index = value.coefficients.size() - 1;
  if (op == Op::remainder && y.low > 0) set_between(value, std::nullopt, b - 1);
  if (op == Op::divide && y.low > 0 && y.low == y.high) {
    known_.describe(index, a - y.low * value);
    known_.describe(index, y.low * value + (y.low - 1) - a);
  }
  if (x.low < 0 || y.low < 0) return value;
  if (op == Op::multiply) {
    set_between(value, y.low * a, y.high * a);
    set_between(value, x.low * b, x.high * b);
  } else if (op == Op::divide) {
    known_.describe(index, a - std::max<Integer>(y.low, 1) * value);
    if (known_.lowest(a - b) >= 0) known_.describe(index, value - 1);
  } else if (op == Op::shift_right) {
    known_.describe(index, a - (y.low > 0 ? 2 : 1) * value);
  } else if (op == Op::remainder || op == Op::isqrt || op == Op::popcount ||
             (op == Op::gcd && x.low > 0)) {
    set_between(value, std::nullopt, a);
  }
  return value;
}

}  // namespace whowins::emit
