#include "emit/heap_parts.hpp"

#include "check/heap_game.hpp"
#include "emit/model.hpp"

namespace whowins::emit {

std::optional<rules::Rules> with_heaps_as_parts(const rules::Rules& written, Budget& budget) try {
  const Model as_read{written, written, *written.problem};
  if (!written.has_list_coordinates() || !written.start || as_read.names_positions() ||
      as_read.starts_as_sum()) {
    return std::nullopt;
  }
  const Expr& first = written.start->parts[0][0];
  std::optional<Slot> length;
  for (const Declaration& parameter : written.parameters) {
    if (!is_name(first, parameter.slot)) continue;
    const rules::Interval& own = parameter.lengths[0];
    if (own.is_exact() && is_name(own.lowest)) length = own.lowest->slot;
  }
  const auto heaps_with = [&](std::optional<Slot> name) {
    return check::HeapGame(check::LocalRules(written, name, budget), budget);
  };
  const check::HeapGame heaps = [&] {
    try {
      return heaps_with(std::nullopt);
    } catch (const check::NotLinear&) {
      if (!length || check::declared_length(written)) throw;
      return heaps_with(length);
    }
  }();
  if (heaps.is_misere) return std::nullopt;
  rules::Rules rules = heaps.rules;
  rules::Problem problem = *written.problem;
  for (auto* fields : {&problem.header, &problem.each_case}) {
    for (rules::Field& field : *fields) {
      if (field.role != rules::Field::Role::coordinate) continue;
      field.role = rules::Field::Role::parameter;
      field.declared.is_sorted = false;
      rules.parameters.push_back(field.declared);
    }
  }
  rules.problem = std::make_shared<const rules::Problem>(std::move(problem));
  const Slot item = check::new_variable(rules, "given_heap");
  rules.start->clauses.push_back({Clause::Kind::loop, item, first});
  rules.start->parts = {{rules::variable(item)}};
  return rules;
} catch (const check::NotLinear&) {
  return std::nullopt;
}

}  // namespace whowins::emit
