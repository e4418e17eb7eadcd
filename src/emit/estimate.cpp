// The positions of a box with slanted sides are counted as Knuth counts a tree: choose each
// coordinate in turn, and multiply the numbers of choices. The same samples give the cost of one.
#include "emit/estimate.hpp"

#include <cmath>

namespace whowins::emit {
namespace {

/// Adds that `number <= most`. The factors of a product get this share of its digits.
void add_cap(Facts& facts, const Expr& number, const Integer& most, double share) {
  if (number->op == Op::multiply && most > 1) {
    const Expr& first = number->operands[0];
    const Expr& second = number->operands[1];
    const Integer other = std::max<Integer>(facts.range(second).high, 1);
    Integer own = std::max(most / other, Integer(mpz_class(std::pow(most.to_double(), share))));
    own = std::clamp<Integer>(facts.range(first).high, 1, own);
    add_cap(facts, first, own, share);
    add_cap(facts, second, most / own + 1, share);
  }
  facts.assume(at_most(number, rules::number(std::max(most, facts.range(number).low))));
}

}  // namespace

std::vector<Scenario> scenarios_of(const Model& model, Budget& budget) {
  Facts input = model.about_input(budget);
  const rules::Problem& problem = model.problem;
  // Where a statement does not say how many cases there are, there are not many.
  constexpr double some_cases = 100;
  double most = problem.each_case.empty() ? 1 : some_cases;
  if (problem.case_count) {
    const Range count = input.range(rules::variable(*problem.case_count));
    if (count.fits(63)) most = std::max(1.0, count.high.to_double());
  }
  const std::vector<Cap> caps = caps_of(problem);
  std::set<double> counts{most};
  std::set<double> shares{1};
  for (const Cap& cap : caps) {
    if (cap.number->op == Op::multiply) shares = {0, 0.5, 1};
    if (!cap.is_total) continue;
    const double each = std::max(1.0, input.range(cap.number).high.to_double());
    counts.insert(std::clamp(std::floor(input.range(cap.most).high.to_double() / each), 1.0, most));
  }
  std::vector<Scenario> scenarios;
  for (const double cases : counts) {
    for (const double share : shares) {
      Facts facts = input;
      for (const Cap& cap : caps) {
        if (input.range(cap.number).low < 0) continue;
        const Integer parts(mpz_class(cap.is_total ? cases : 1));
        add_cap(facts, cap.number, input.range(cap.most).high / parts, share);
      }
      scenarios.push_back({facts.is_impossible() ? input : facts, cases});
    }
  }
  return scenarios;
}

double cost_of_derived(const Writer& writer, double cases) {
  double sum = 0;
  for (const Writer::Derived& value : writer.derived()) {
    sum += value.nanoseconds * (value.is_per_case ? cases : 1);
  }
  return sum;
}

Load load_of(const Model& model, const Scenario& scenario, const std::vector<Shape>& bounds,
             FunctionRef<void(Writer&)> write, std::span<const std::vector<Integer>> samples) {
  constexpr int points = 17;  // A prime, so that each coordinate comes to each of its strata.
  const std::size_t count = samples.empty() ? points : samples.size();
  Load load;
  double all = 0;
  for (std::size_t point = 0; point < count; ++point) {
    Facts facts = scenario.input;
    double weight = 1;
    for (std::size_t i = 0, stride = 1; i < bounds.size(); ++i, stride = stride * 5 % points) {
      const Declaration& coordinate = model.rules.coordinates[i];
      facts.declare(coordinate, bounds[i]);
      const Expr size = coordinate.is_list() ? length_of(name_of(coordinate)) : name_of(coordinate);
      const Range range = facts.range(size);
      double choices = range.size();
      if (coordinate.lowest && coordinate.highest) {
        choices = std::min(
            choices,
            1 + facts.range(minus(coordinate.highest, coordinate.lowest)).high.to_double());
      }
      if (samples.empty() && !coordinate.is_list()) weight *= choices;
      const auto stratum = static_cast<int>((point * stride + 3 * i) % points);
      const bool is_fixed_length = coordinate.is_list() && coordinate.lengths[0].is_exact();
      const Integer value =
          !samples.empty()
              ? std::clamp(samples[point][i], range.low, std::max(range.low, range.high))
          : is_fixed_length
              ? range.high
              : range.low + (range.high - range.low + 1) * (2 * stratum + 1) / (2 * points);
      facts.assume(op_of(Op::equal, {size, rules::number(value)}));
    }
    load.positions += weight / static_cast<double>(count);
    if (facts.is_impossible()) continue;
    Writer writer(model, facts);
    writer.stand_at_position(facts);
    write(writer);
    all += weight;
    load.each.nanoseconds += weight * writer.work.nanoseconds;
    load.each.moves += weight * writer.work.moves;
    load.derived = std::max(load.derived, cost_of_derived(writer, scenario.cases));
  }
  load.each.nanoseconds /= std::max(all, 1.0);
  load.each.moves /= std::max(all, 1.0);
  return load;
}

}  // namespace whowins::emit
