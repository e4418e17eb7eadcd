#include "problem/names.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "rules/simplify.hpp"

namespace whowins::problem {

Names::Names(const rules::Rules& rules, Budget& budget)
    : evaluator(rules, budget),
      rules_(rules),
      budget_(budget),
      values_(rules.variable_names.size()) {
  for (const rules::Declaration& parameter : rules.parameters) {
    const auto is_it = [&](const rules::Field& field) {
      return field.role == rules::Field::Role::parameter && field.declared.slot == parameter.slot;
    };
    if (std::ranges::none_of(rules.problem->header, is_it) &&
        std::ranges::none_of(rules.problem->each_case, is_it)) {
      unread_.push_back(&parameter);
    }
  }
  add_defaults();
}

void Names::begin_case() {
  for (const rules::Slot slot : set_in_case_) values_[slot].reset();
  set_in_case_.clear();
  is_in_case_ = true;
}

void Names::keep(const rules::Declaration& declared, const Datum& value) {
  evaluator.set(declared.slot, values_[declared.slot].emplace(value));
  is_in_case_ ? set_in_case_.push_back(declared.slot) : by_header_.clear();
}

void Names::set(const rules::Field& field, const Datum& value) {
  if (field.role == rules::Field::Role::skipped) return;
  const bool sorts = field.role == rules::Field::Role::parameter && field.declared.is_sorted;
  keep(field.declared, sorts ? in_order(value) : value);
  add_defaults();
}

void Names::set_all(const std::vector<rules::Field>& fields, const Record& record) {
  for (std::size_t i = 0; i < fields.size(); ++i) set(fields[i], record.values[i]);
}

bool Names::knows(const rules::Expr& expr) const {
  const auto is_awaited = [&](const rules::Declaration& name) {
    return !values_[name.slot] && mentions(expr, name.slot);
  };
  return std::ranges::none_of(rules_.parameters, is_awaited) &&
         std::ranges::none_of(rules_.coordinates, is_awaited);
}

void Names::add_defaults() {
  for (const rules::Declaration* parameter : unread_) {
    if (values_[parameter->slot] || !knows(parameter->default_value)) continue;
    const Datum value = evaluator.datum(parameter->default_value);
    keep(*parameter, unpack_argument(pack_argument(parameter->is_sorted ? in_order(value) : value),
                                     parameter->depth()));
  }
}

rules::Expr Names::prepared(const rules::Expr& expr) {
  if (!any_node(expr, [](const rules::Node& node) { return node.type.is_list(); })) return expr;
  rules::Expr& by_header = by_header_[expr];
  if (!by_header) by_header = with_values(expr, false);
  return set_in_case_.empty() ? by_header : with_values(by_header, true);
}

rules::Expr Names::with_values(const rules::Expr& expr, bool of_the_case) {
  rules::Substitution known;
  any_node(expr, [&](const rules::Node& node) {
    const bool is_name = node.op == rules::Op::variable || node.op == rules::Op::list_variable;
    if (is_name && values_[node.slot] &&
        (of_the_case || std::ranges::count(set_in_case_, node.slot) == 0)) {
      known[node.slot] = constant(*values_[node.slot], node.type);
    }
    return false;
  });
  return with_lists_worked_out(substitute(expr, known), rules_, budget_);
}

Error in_case(const Error& error, const Record& record, const std::string& source) {
  return {error.kind(),
          fmt::format("{}\n{}:{}: note: in the case that begins here", error.what(), source,
                      record.line),
          error.source(), error.line(), error.column()};
}

}  // namespace whowins::problem
