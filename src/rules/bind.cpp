#include "rules/bind.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/evaluator.hpp"
#include "rules/print.hpp"

namespace whowins::rules {
namespace {

OutOfRange out_of_range(const Declaration& declared, const Integer& value, const Rules& rules) {
  return OutOfRange(fmt::format("{}{}{} is outside its range {}", declared.name,
                                declared.is_list ? "'s item " : "=", shortened(value),
                                range_text(declared, rules)));
}

class Binder {
 public:
  Binder(const Rules& rules, Budget& budget)
      : bound_(rules),
        evaluator_(bound_, budget),
        budget_(budget),
        meter_(budget, "putting the parameters into these rules") {}

  Rules run(const Arguments& arguments, bool all) {
    std::vector<Declaration> declared = std::exchange(bound_.parameters, {});
    for (const auto& argument : arguments) {
      const auto has_name = [&](const Declaration& known) { return known.name == argument.first; };
      if (std::none_of(declared.begin(), declared.end(), has_name)) {
        throw bad_input("{} has no parameter {}", bound_.name, quote(argument.first));
      }
    }
    for (Declaration& parameter : declared) {
      put_values_in(parameter);
      if (const auto given = arguments.find(parameter.name); given != arguments.end()) {
        set(parameter, given->second);
      } else if (all) {
        set(parameter, default_of(parameter));
      } else {
        bound_.parameters.push_back(parameter);
      }
    }
    for (Declaration& coordinate : bound_.coordinates) put_values_in(coordinate);
    for (Ending& ending : bound_.endings) put_values_in(ending.condition);
    for (MoveRule& move : bound_.moves) {
      meter_.add(move.bytes());
      for (Clause& clause : move.clauses) put_values_in(clause.expr);
      for (std::vector<Expr>& part : move.parts) {
        for (Expr& coordinate : part) put_values_in(coordinate);
      }
    }
    bound_.memory = meter_.charge();
    return std::move(bound_);
  }

 private:
  void put_values_in(Expr& expr) {
    if (!expr) return;
    budget_.tick(expr->size);
    expr = substitute(expr, bound_.parameter_values, meter_);
  }

  /// Also works out a range such as `0..sum(s for s in S)`, so that engines see a plain number.
  void put_values_in(Declaration& declared) {
    put_values_in(declared.default_value);
    for (Expr* end : {&declared.lowest, &declared.highest}) {
      put_values_in(*end);
      if (*end && is_constant(*end)) *end = number(evaluator_.value(*end), (*end)->place);
    }
  }

  [[nodiscard]] bool is_constant(const Expr& expr) const {
    const auto is_used = [&](const Declaration& name) { return mentions(expr, name.slot); };
    return std::none_of(bound_.parameters.begin(), bound_.parameters.end(), is_used) &&
           std::none_of(bound_.coordinates.begin(), bound_.coordinates.end(), is_used);
  }

  std::vector<Integer> default_of(const Declaration& parameter) {
    if (!parameter.default_value) {
      throw bad_input("the parameter {0} needs a value, as in {0}={1}", parameter.name,
                      parameter.is_list ? "1,3,4" : "3");
    }
    if (!parameter.is_list) return {evaluator_.value(parameter.default_value)};
    std::vector<Integer> values;
    for (const Expr& item : parameter.default_value->operands) {
      values.push_back(evaluator_.value(item));
      meter_.add(extra_bytes(values.back()));
    }
    return values;
  }

  void set(const Declaration& parameter, const std::vector<Integer>& values) {
    if (!parameter.is_list && values.size() != 1) {
      throw bad_input("{} is one number, not a list", parameter.name);
    }
    const Expr& lowest = parameter.lowest;
    const Expr& highest = parameter.highest;
    for (const Integer& value : values) {
      if ((lowest && is_number(lowest) && value < lowest->value) ||
          (highest && is_number(highest) && value > highest->value)) {
        throw out_of_range(parameter, value, bound_);
      }
    }
    Expr& known = bound_.parameter_values[parameter.slot];
    const auto is_same = [](const Expr& item, const Integer& value) {
      return item->value == value;
    };
    if (!parameter.is_list) {
      known = number(values.front(), parameter.place);
    } else if (!known || !std::ranges::equal(known->operands, values, is_same)) {
      known = list_of(values, parameter.place);
    }
  }

  Expr list_of(const std::vector<Integer>& values, const Place& place) {
    std::vector<Expr> items;
    items.reserve(values.size());
    for (const Integer& value : values) {
      meter_.add(bytes_for_an_item(value));
      items.push_back(number(value, place));
    }
    return make(Op::list, std::move(items), place);
  }

  Rules bound_;
  Evaluator evaluator_;
  Budget& budget_;
  Meter meter_;
};

}  // namespace

Rules bind(const Rules& rules, const Arguments& arguments, Budget& budget) {
  return Binder(rules, budget).run(arguments, true);
}

Rules bind_some(const Rules& rules, const Arguments& arguments, Budget& budget) {
  return Binder(rules, budget).run(arguments, false);
}

Rules sharing_lists(Rules unbound, const Rules& bound) {
  for (const auto& [slot, value] : bound.parameter_values) {
    if (value->op == Op::list) unbound.parameter_values[slot] = value;
  }
  return unbound;
}

void require_in_range(const Rules& rules, const Position& position, Budget& budget) {
  if (const auto index = Evaluator(rules, budget).first_out_of_range(position)) {
    throw out_of_range(rules.coordinates[*index], position[*index], rules);
  }
}

}  // namespace whowins::rules
