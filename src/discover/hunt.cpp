#include "discover/hunt.hpp"

#include <algorithm>
#include <cstdlib>

#include "discover/sample_table.hpp"

namespace whowins::discover {
namespace {

struct Comparison {
  Hunt hunt;
  int distance = 0;  // Of the counterexample from the table's centre.
};

Comparison compare(const Study& subject, const Claim& claim, const SampleTable& table,
                   Budget& budget) {
  Comparison result{{.region = table.region(subject)}};
  bool has_unknown = false;
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    const std::int32_t label = table.labels[cell];
    has_unknown |= label == SampleTable::unknown;
    if (label < 0) continue;
    ++result.hunt.states;
    int distance = 0;
    for (const int offset : table.offsets_of(cell)) distance += std::abs(offset);
    if (result.hunt.counterexample && distance >= result.distance) continue;
    const check::State state = table.state_of(cell);
    const std::string truth =
        claim.grundy ? std::to_string(label) : to_string(static_cast<Outcome>(label));
    if (claimed_at(subject, claim, state, budget) == truth) continue;
    result.hunt.counterexample = state;
    result.distance = distance;
  }
  if (has_unknown) result.hunt.region += ", where the search settled it";
  const auto covers = [&](const SampleTable::Axis& axis) {
    return (!axis.cut_low || 1 - axis.low >= result.distance) &&
           (!axis.cut_high || axis.high + 1 >= result.distance);
  };
  result.hunt.is_smallest =
      !has_unknown && std::all_of(table.axes.begin(), table.axes.end(), covers);
  return result;
}

}  // namespace

Hunt hunt(const Study& subject, const Claim& claim, int effort, Budget& budget) {
  // From this corner, a state's distance and the sum of its absolute values differ by a constant.
  const check::State corner = nearest_corner(subject);
  const check::Value value = claim.grundy ? check::Value::grundy : check::Value::outcome;
  const Comparison first =
      compare(subject, claim, tabulate_what_fits(subject, value, corner, effort, budget), budget);
  if (!first.hunt.counterexample || first.hunt.is_smallest) return first.hunt;
  try {
    constexpr double most_cells = 2e6;
    Budget brief = budget.with_steps(2 * Budget::steps_in_a_second);
    const SampleTable wider = tabulate(subject, value, corner, most_cells, first.distance, brief);
    const Comparison second = compare(subject, claim, wider, brief);
    if (second.hunt.counterexample) return second.hunt;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
  return first.hunt;
}

bool fails_in_linear_table(Study& subject, const Claim& claim, Budget& budget) try {
  if (!subject.is_linear(budget) || subject.rules().has_splits()) return false;
  return compare(subject, claim, tabulate_linear(subject, 1, budget), budget)
      .hunt.counterexample.has_value();
} catch (const plan::Declined&) {
  return false;
}

std::string claimed_at(const Study& subject, const Claim& claim, const check::State& state,
                       Budget& budget) {
  if (claim.grundy) return subject.value(claim.grundy, state, budget).to_string();
  const bool loses = subject.value(claim.lose, state, budget) != 0;
  const bool draws = claim.draw && subject.value(claim.draw, state, budget) != 0;
  if (loses && draws) return "both lose and draw";
  return to_string(loses ? Outcome::lose : draws ? Outcome::draw : Outcome::win);
}

}  // namespace whowins::discover
