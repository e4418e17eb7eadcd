#include "solve/start.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

const rules::Declaration* first_used(const std::vector<rules::Declaration>& names,
                                     const rules::MoveRule& rule,
                                     const rules::Substitution& apart) {
  const std::vector<rules::Expr> used = rule.expressions();
  const auto found = std::ranges::find_if(names, [&](const rules::Declaration& name) {
    const auto uses_it = [&](const rules::Expr& expr) { return mentions(expr, name.slot); };
    return !apart.contains(name.slot) && std::ranges::any_of(used, uses_it);
  });
  return found == names.end() ? nullptr : &*found;
}

}  // namespace

bool has_own_start(const rules::Rules& rules) {
  return rules.start && first_used(rules.coordinates, *rules.start, {}) == nullptr;
}

Start start_by(const rules::MoveRule& rule, const rules::Rules& rules, rules::Evaluator& evaluator,
               Budget& budget) {
  Start start;
  Meter meter(budget, "the start");
  bool is_in_range = true;
  evaluator.for_each_target(rule, {}, [&](const Parts& parts, bool in_range) {
    for (const Position& part : parts) meter.add(bytes_of(start.parts.emplace_back(part)));
    start.has_cancelled |= evaluator.has_cancelled();
    is_in_range = in_range;
    return in_range ? Next::proceed : Next::stop;
  });
  for (Position& part : start.parts) {
    if (const auto index = is_in_range ? std::nullopt : evaluator.first_out_of_range(part)) {
      throw rule.place.error("the start is out of range: " +
                             evaluator.extent_of(rules.coordinates[*index])
                                 .fault_of(rules::unpack(part, rules)[*index]));
    }
    if (rules.has_player) part.emplace_back(1);
  }
  return start;
}

Parts start_for(const rules::Rules& unbound, const rules::Arguments& arguments, Budget& budget) {
  const rules::Rules rules = rules::bind(unbound, arguments, budget);
  if (const auto* missing = first_used(unbound.parameters, *rules.start, rules.parameter_values)) {
    throw rules::needs_a_value(*missing);
  }
  rules::Evaluator evaluator(rules, budget);
  for (const auto& [slot, value] : rules.parameter_values)
    evaluator.set(slot, constant_value(value));
  Start start = start_by(*rules.start, rules, evaluator, budget);
  if (start.parts.empty()) throw bad_input("with these parameters the start has no parts");
  if (start.has_cancelled) {
    throw over_limit("the start has a part more than {} times; give a position, or use 'judge'",
                     rules::Evaluator::most_copies);
  }
  return std::move(start.parts);
}

}  // namespace whowins::solve
