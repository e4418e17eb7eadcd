// Tested in tests/infer/.
#include "infer/question.hpp"

#include <algorithm>

#include "rules/simplify.hpp"

namespace whowins::infer {
namespace {

using rules::Op;

std::vector<rules::Expr> printed_expressions(const rules::Problem& problem) {
  std::vector<rules::Expr> all;
  for (const rules::Output& output : problem.outputs) {
    all.insert(all.end(), output.values.begin(), output.values.end());
    for (const rules::Clause& clause : output.clauses) all.push_back(clause.expr);
  }
  return all;
}

bool depends_on_other_cases(const rules::Rules& rules) {
  std::vector<rules::Expr> used = rules.expressions();
  std::ranges::copy(printed_expressions(*rules.problem), std::back_inserter(used));
  if (rules.start) std::ranges::copy(rules.start->expressions(), std::back_inserter(used));
  for (const rules::Declaration& parameter : rules.parameters) {
    if (parameter.default_value) used.push_back(parameter.default_value);
  }
  const std::optional<rules::Slot> count = rules.problem->case_count;
  return std::ranges::any_of(used, [&](const rules::Expr& expr) {
    return (count && mentions(expr, *count)) ||
           any_node(expr, [](const rules::Node& node) { return node.op == Op::total; });
  });
}

}  // namespace

std::vector<rules::Expr> results_in(const rules::Problem& problem) {
  std::vector<rules::Expr> results;
  for (const rules::Expr& expr : printed_expressions(problem)) {
    any_node(expr, [&](const rules::Node& node) {
      if (is_result(node.op)) results.push_back(rules::make(node));
      return false;
    });
  }
  return results;
}

std::optional<Result> result_for(const std::vector<rules::Expr>& results) {
  const auto asks = [&](Op op) {
    return std::ranges::any_of(results, [&](const rules::Expr& one) { return one->op == op; });
  };
  if (asks(Op::turns)) return std::nullopt;
  return asks(Op::score) ? Result::score : asks(Op::grundy) ? Result::grundy : Result::outcome;
}

std::optional<Question> question_of(const rules::Rules& rules) {
  if (!rules.problem || depends_on_other_cases(rules)) return std::nullopt;
  const std::vector<rules::Expr> results = results_in(*rules.problem);
  if (results.empty()) return std::nullopt;
  std::set<rules::Slot> known;
  for (const auto* names : {&rules.parameters, &rules.coordinates}) {
    for (const rules::Declaration& name : *names) known.insert(name.slot);
  }
  const std::vector<rules::Expr>& position = results[0]->operands;
  const bool is_one_position =
      std::ranges::none_of(position,
                           [&](const auto& own) { return has_names_beside(own, known); }) &&
      std::ranges::all_of(results, [&](const rules::Expr& one) {
        return std::ranges::equal(one->operands, position, rules::same_tree);
      });
  if (const auto result = result_for(results); result && is_one_position)
    return Question{*result, position};
  const std::vector<rules::Output>& outputs = rules.problem->outputs;
  const bool is_one_number = outputs.size() == 1 && outputs[0].clauses.empty() &&
                             outputs[0].values.size() == 1 &&
                             outputs[0].values[0]->type == rules::Type{};
  return is_one_number ? std::optional(Question{Result::output}) : std::nullopt;
}

}  // namespace whowins::infer
