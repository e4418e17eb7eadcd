#include "check/subject.hpp"

#include <utility>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"

namespace whowins::check {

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
  const auto is_list = [](const rules::Declaration& parameter) { return parameter.is_list; };
  if (std::ranges::any_of(rules_.parameters, is_list)) {
    rules_ = rules::bind_some(unbound, arguments_, budget);
  }
  over_states_ = rules_;
  over_states_.coordinates.insert(over_states_.coordinates.begin(), rules_.parameters.begin(),
                                  rules_.parameters.end());
  std::vector<rules::Expr> unchanged;
  for (const rules::Declaration& parameter : std::exchange(over_states_.parameters, {})) {
    unchanged.push_back(rules::variable(parameter.slot));
  }
  for (rules::MoveRule& move : over_states_.moves) {
    for (auto& part : move.parts) part.insert(part.begin(), unchanged.begin(), unchanged.end());
  }
  for (const rules::Declaration& parameter : unbound.parameters) {
    const auto given = arguments_.find(parameter.name);
    if (given == arguments_.end()) continue;
    const auto assume = [&](const rules::Expr& low, const rules::Expr& high) {
      if (!low || !high) return;
      const rules::Expr ordered = rules::substitute(rules::make(rules::Op::less_equal, {low, high}),
                                                    rules_.parameter_values);
      if (!rules::is_number(ordered)) assumptions_.push_back(ordered);
    };
    if (given->second.empty()) continue;
    assume(parameter.lowest, rules::number(std::ranges::min(given->second)));
    assume(rules::number(std::ranges::max(given->second)), parameter.highest);
  }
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

rules::Expr Subject::parse(std::string_view text, const std::string& origin, Budget budget) {
  rules::Expr expr = rules::parse_expression(text, origin, rules_, budget);
  over_states_.variable_names = rules_.variable_names;
  return expr;
}

Integer Subject::value(const rules::Expr& expr, const State& state, Budget& budget) const {
  return rules::Evaluator(over_states_, budget).value(expr, state);
}

bool Subject::has(const State& state, Budget& budget) const {
  rules::Evaluator evaluator(over_states_, budget);
  const auto holds = [&](const rules::Expr& test) { return evaluator.value(test, state) != 0; };
  // A coordinate's range need make sense only for parameters that are allowed.
  return evaluator.in_range({state.begin(), state.begin() + std::ssize(rules_.parameters)}) &&
         std::ranges::all_of(assumptions_, holds) && evaluator.in_range(state);
}

std::optional<Affine> Subject::as_sum(const rules::Expr& expr) const {
  using rules::Op;
  const Op op = expr->op;
  if (op == Op::number) return Affine::number(expr->value);
  if (op == Op::variable) {
    const std::vector<rules::Declaration>& names = over_states_.coordinates;
    const auto found = std::ranges::find(names, expr->slot, &rules::Declaration::slot);
    return found != names.end() ? std::optional(term(found - names.begin())) : std::nullopt;
  }
  if (op != Op::negate && op != Op::add && op != Op::subtract && op != Op::multiply) {
    return std::nullopt;
  }
  const std::optional<Affine> a = as_sum(expr->operands[0]);
  if (!a) return std::nullopt;
  if (op == Op::negate) return -1 * *a;
  const std::optional<Affine> b = as_sum(expr->operands[1]);
  if (!b) return std::nullopt;
  if (op != Op::multiply) return op == Op::add ? *a + *b : *a - *b;
  if (a->is_constant()) return a->constant * *b;
  return b->is_constant() ? std::optional(b->constant * *a) : std::nullopt;
}

}  // namespace whowins::check
