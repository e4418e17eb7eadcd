#include "check/list_subject.hpp"

#include <algorithm>

#include "check/local_rules.hpp"
#include "core/text.hpp"
#include "rules/evaluator.hpp"
#include "rules/simplify.hpp"

namespace whowins::check {

bool is_used_in_play(const rules::Declaration& parameter, const rules::Rules& rules) {
  return std::ranges::any_of(rules.expressions(),
                             [&](const Expr& expr) { return mentions(expr, parameter.slot); });
}

void drop_idle_parameters(rules::Rules& rules) {
  std::erase_if(rules.parameters, [&](const auto& name) { return !is_used_in_play(name, rules); });
  std::set<Slot> kept;
  for (rules::Declaration& parameter : rules.parameters) {
    for (Expr* end : {&parameter.lowest, &parameter.highest}) {
      if (*end && rules::has_names_beside(*end, kept)) *end = nullptr;
    }
    parameter.default_value = nullptr;
    kept.insert(parameter.slot);
  }
}

ListSubject::ListSubject(const rules::Rules& unbound, const rules::Arguments& arguments,
                         std::string length, Budget& budget)
    : unbound_(unbound), arguments_(arguments), length_(std::move(length)) {
  rules::bind_some(unbound, arguments, budget);  // For its errors.
  const std::optional<Slot> named_length = length_slot();
  for (const rules::Declaration& parameter : unbound.parameters) {
    if (!is_used_in_play(parameter, unbound) || parameter.slot == named_length ||
        parameter.slot == declared_length(unbound)) {
      arguments_.erase(parameter.name);
    } else if (parameter.is_list() && !arguments_.contains(parameter.name)) {
      const Expr& items = parameter.default_value;
      if (!items || rules::has_names_beside(items, {})) {
        throw NotLinear(
            fmt::format("a proof needs a value for {0}, as in {0}=1,3,4", parameter.name));
      }
      arguments_[parameter.name] = pack_argument(rules::Evaluator(unbound, budget).datum(items));
    }
  }
  rules_ = rules::bind_some(unbound, arguments_, budget);
  drop_idle_parameters(rules_);
  constexpr int few_values = 64;
  for (rules::Declaration& parameter : rules_.parameters) {
    Expr& end = parameter.highest;
    if (end && rules::is_number(end) && end->value > few_values && !parameter.is_text)
      end = nullptr;
  }
  if (named_length &&
      std::ranges::count(rules_.parameters, *named_length, &rules::Declaration::slot) == 0) {
    throw Rejected(quote(length_) + " cannot be the length");
  }
}

std::optional<Slot> ListSubject::length_slot() const {
  if (length_.empty()) return std::nullopt;
  const auto found = std::ranges::find(unbound_.parameters, length_, &rules::Declaration::name);
  if (found == unbound_.parameters.end() || found->is_list())
    throw Rejected(quote(length_) + " cannot be the length");
  return found->slot;
}

}  // namespace whowins::check
