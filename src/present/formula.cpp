#include "present/formula.hpp"

#include <iterator>
#include <utility>

namespace whowins::present {
namespace {

Formula connected(bool neutral, Formula a, Formula b) {
  if (a.is(neutral) || b.is(!neutral)) return b;
  if (b.is(neutral) || a.is(!neutral)) return a;
  Formula whole = Formula::constant(neutral);
  (a.kind == whole.kind ? whole : whole.parts.emplace_back()) = std::move(a);
  if (b.kind == whole.kind) {
    std::ranges::move(b.parts, std::back_inserter(whole.parts));
  } else {
    whole.parts.push_back(std::move(b));
  }
  return whole;
}

}  // namespace

std::pair<Affine, Affine> sides_of(const Affine& sum) {
  Affine more = sum;
  for (Integer& factor : more.coefficients) factor = std::max<Integer>(factor, 0);
  more.constant = std::max<Integer>(more.constant, 0);
  return {more, more - sum};
}

Formula equals(const Affine& a, const Affine& b) {
  const Affine gap = a - b;
  if (gap.is_constant()) return Formula::constant(gap.constant == 0);
  return {.kind = Formula::Kind::zero, .sums = {gap}};
}

Formula at_most(const Affine& a, const Affine& b) {
  const Affine gap = b - a;
  if (gap.is_constant()) return Formula::constant(gap.constant >= 0);
  return {.kind = Formula::Kind::non_negative, .sums = {gap}};
}

Formula operator!(Formula a) {
  if (a.is(true) || a.is(false)) return Formula::constant(a.is(false));
  if (a.kind == Formula::Kind::non_negative) return below(a.sums[0], {});
  if (a.kind == Formula::Kind::negation) return std::move(a.parts[0]);
  Formula whole{Formula::Kind::negation};
  whole.parts.push_back(std::move(a));
  return whole;
}

Formula operator&(Formula a, Formula b) { return connected(true, std::move(a), std::move(b)); }
Formula operator|(Formula a, Formula b) { return connected(false, std::move(a), std::move(b)); }

}  // namespace whowins::present
