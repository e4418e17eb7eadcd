// Fourier-Motzkin elimination, cut short: each inequality is filed under its last unknown, and a
// sum is bounded by replacing its last unknown with each of that one's limits in turn.
#include "emit/inequalities.hpp"

#include <utility>

namespace whowins::emit {
namespace {

Affine without_zeros(Affine sum) {
  while (!sum.coefficients.empty() && sum.coefficients.back() == 0) sum.coefficients.pop_back();
  return sum;
}

/// A positive combination of the two that lacks their last unknown.
Affine eliminated(const Affine& a, const Affine& b) {
  return abs(b.coefficients.back()) * a + abs(a.coefficients.back()) * b;
}

bool are_opposed(const Affine& a, const Affine& b) {
  return (a.coefficients.back() > 0) != (b.coefficients.back() > 0);
}

}  // namespace

std::size_t Inequalities::add_unknown(const Range& range) {
  unknowns_.push_back({range});
  return unknowns_.size() - 1;
}

void Inequalities::narrow(std::size_t unknown, const Range& range) {
  const Range both = meet(unknowns_[unknown].range, range);
  if (both.low <= both.high) unknowns_[unknown].range = both;
}

void Inequalities::describe(std::size_t unknown, const Affine& at_least_zero) {
  const Affine limit = without_zeros(at_least_zero);
  if (limit.coefficients.size() != unknown + 1) return;
  Affine rest = limit;
  rest.coefficients.pop_back();
  const Integer& factor = limit.coefficients.back();
  Range range = unknowns_[unknown].range;
  (factor > 0 ? range.low : range.high) = (factor > 0 ? -1 : 1) * (highest(rest) / abs(factor));
  narrow(unknown, range);
  if (rest.is_constant()) return;
  for (Affine& known : unknowns_[unknown].limits) {
    if (known.coefficients != limit.coefficients) continue;
    known.constant = std::min(known.constant, limit.constant);
    return;
  }
  unknowns_[unknown].limits.push_back(limit);
}

void Inequalities::set_cases(std::size_t unknown, std::vector<Affine> one_of) {
  const auto is_earlier = [&](const Affine& sum) {
    return without_zeros(sum).coefficients.size() <= unknown;
  };
  if (std::ranges::all_of(one_of, is_earlier)) unknowns_[unknown].cases = std::move(one_of);
}

void Inequalities::assume(const Affine& sum, int depth) {
  is_impossible_ = is_impossible_ || highest(sum) < 0;
  const Affine limit = without_zeros(sum);
  if (is_impossible_ || limit.coefficients.empty()) return;
  const std::size_t last = limit.coefficients.size() - 1;
  std::vector<Affine> others = unknowns_[last].limits;
  others.push_back(term(last) - unknowns_[last].range.low);
  others.push_back(term(last, -1, unknowns_[last].range.high));
  describe(last, limit);
  for (const Affine& other : others) {
    if (depth > 0 && are_opposed(limit, other)) assume(eliminated(limit, other), depth - 1);
  }
}

Integer Inequalities::highest(const Affine& sum) const {
  int fuel = 200;
  return highest(sum, fuel);
}

Integer Inequalities::highest(Affine sum, int& fuel) const {
  sum = without_zeros(std::move(sum));
  if (sum.coefficients.empty()) return sum.constant;
  const Unknown& last = unknowns_[sum.coefficients.size() - 1];
  const Integer factor = sum.coefficients.back();
  Affine rest = sum;
  rest.coefficients.pop_back();
  std::optional<Integer> best;
  const auto take = [&](const Integer& bound) { best = std::min(best.value_or(bound), bound); };
  for (const Affine& limit : last.limits) {
    if (!are_opposed(sum, limit) || --fuel < 0) continue;
    take(highest(eliminated(sum, limit), fuel) / abs(limit.coefficients.back()));
  }
  if (!last.cases.empty() && --fuel >= 0) {
    std::vector<Integer> bounds;
    bounds.reserve(last.cases.size());
    for (const Affine& value : last.cases) bounds.push_back(highest(rest + factor * value, fuel));
    take(std::ranges::max(bounds));
  }
  take(highest(std::move(rest), fuel) + factor * (factor > 0 ? last.range.high : last.range.low));
  return *best;
}

}  // namespace whowins::emit
