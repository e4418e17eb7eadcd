#include "proof/subject.hpp"

#include <utility>

#include "core/error.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "shape/termination.hpp"

namespace whowins::proof {

Subject::Subject(const rules::Rules& unbound, rules::Arguments arguments, Budget& budget)
    : unbound_(unbound),
      arguments_(std::move(arguments)),
      rules_(rules::bind_some(unbound, arguments_, budget)) {
  for (const rules::Declaration& parameter : rules_.parameters) {
    if (!parameter.is_list) continue;
    const rules::Expr& items = parameter.default_value;
    const auto is_variable = [](const rules::Node& node) { return node.op == rules::Op::variable; };
    if (!items || rules::any_node(items, is_variable)) {
      throw bad_input("a list cannot stay symbolic: give {0} a value, as in {0}=1,3,4",
                      parameter.name);
    }
    std::vector<Integer>& values = arguments_[parameter.name];
    for (const rules::Expr& item : items->operands) {
      values.push_back(rules::Evaluator(rules_, budget).value(item));
    }
  }
  rules_ = rules::bind_some(unbound, arguments_, budget);
  over_states_ = rules_;
  over_states_.coordinates.insert(over_states_.coordinates.begin(), rules_.parameters.begin(),
                                  rules_.parameters.end());
  for (const rules::Declaration& parameter : unbound.parameters) {
    const auto given = arguments_.find(parameter.name);
    if (given == arguments_.end()) continue;
    const auto assume = [&](const rules::Expr& low, const rules::Expr& high) {
      if (!low || !high) return;
      const rules::Expr ordered = rules::substitute(rules::make(rules::Op::less_equal, {low, high}),
                                                    rules_.parameter_values);
      if (!rules::is_number(ordered)) assumptions_.push_back(ordered);
    };
    for (const Integer& value : given->second) {
      assume(parameter.lowest, rules::number(value));
      assume(rules::number(value), parameter.highest);
    }
  }
}

rules::Rules Subject::bound_at(const State& state, Budget& budget) const {
  rules::Arguments all = arguments_;
  for (std::size_t i = 0; i < rules_.parameters.size(); ++i) {
    all[rules_.parameters[i].name] = {state[i]};
  }
  return rules::bind(unbound_, all, budget);
}

std::string Subject::describe(const State& state) const {
  std::string text;
  for (std::size_t i = 0; i < state.size(); ++i) {
    text += (i > 0 ? " " : "") + over_states_.coordinates[i].name + "=" + state[i].to_string();
  }
  return text;
}

std::vector<std::string> Subject::names() const {
  std::vector<std::string> result;
  result.reserve(over_states_.coordinates.size());
  for (const rules::Declaration& declared : over_states_.coordinates) {
    result.push_back(declared.name);
  }
  return result;
}

rules::Expr Subject::parse(std::string_view text, const std::string& origin) {
  rules::Expr expr = rules::parse_expression(text, origin, rules_);
  over_states_.variable_names = rules_.variable_names;
  return expr;
}

Integer Subject::value(const rules::Expr& expr, const State& state, Budget& budget) const {
  return rules::Evaluator(over_states_, budget).value(expr, state);
}

const shape::LinearGame& Subject::linear(Budget& budget) {
  if (not_linear_) std::rethrow_exception(not_linear_);
  try {
    if (!linear_) linear_ = shape::read_linear_game(rules_, budget, assumptions_);
  } catch (const shape::NotLinear&) {
    not_linear_ = std::current_exception();
    throw;
  }
  return *linear_;
}

bool Subject::always_ends(Budget& budget) {
  if (!always_ends_) always_ends_ = shape::always_ends(linear(budget), budget);
  return *always_ends_;
}

}  // namespace whowins::proof
