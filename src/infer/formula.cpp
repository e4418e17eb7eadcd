#include "infer/formula.hpp"

#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::infer {
namespace {

rules::Expr parsed_if_any(const std::string& text, const std::string& origin, rules::Rules& rules,
                          Budget& budget) {
  return text.empty() ? nullptr : rules::parse_expression(text, origin, rules, budget);
}

}  // namespace

Predictor::Predictor(const Formula& formula, rules::Rules rules,
                     const std::vector<Variable>& variables, const std::string& value_origin,
                     Budget& budget)
    : rules_(std::move(rules)),
      variables_(variables),
      lose_(parsed_if_any(formula.lose, "--lose", rules_, budget)),
      draw_(parsed_if_any(formula.draw, "--draw", rules_, budget)),
      value_(parsed_if_any(formula.value, value_origin, rules_, budget)),
      evaluator_(rules_, budget) {}

Integer Predictor::answer(const Values& values) {
  for (std::size_t i = 0; i < values.size(); ++i)
    evaluator_.set(variables_[i].declared.slot, values[i]);
  if (value_) return evaluator_.value(value_);
  if (evaluator_.value(lose_) != 0) return -1;
  return draw_ && evaluator_.value(draw_) != 0 ? 0 : 1;
}

Formula Predictor::tidied() const {
  const auto text = [&](const rules::Expr& expr) {
    return expr ? rules::to_text(expr, rules_) : "";
  };
  return {text(lose_), text(draw_), text(value_)};
}

}  // namespace whowins::infer
