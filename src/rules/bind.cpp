#include "rules/bind.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/bind_values.hpp"
#include "rules/evaluator.hpp"
#include "rules/print.hpp"
#include "rules/simplify.hpp"

namespace whowins::rules {
namespace {

/// As far as its ends are plain numbers.
Extent known_extent(const Declaration& declared) {
  return {declared, [](const Expr& end) {
            return is_number(end) ? std::optional(end->value) : std::nullopt;
          }};
}

OutOfRange out_of_range(const Declaration& declared, const Extent& extent, const Datum& value,
                        const Rules& rules) {
  if (declared.is_list() || declared.is_text) return OutOfRange(extent.fault_of(value));
  return OutOfRange(fmt::format("{}={} is outside its range {}", declared.name,
                                shortened(value.number()), range_text(declared, rules)));
}

class Binder {
 public:
  Binder(const Rules& rules, Budget& budget)
      : bound_(rules),
        evaluator_(bound_, budget),
        budget_(budget),
        meter_(budget, "putting the parameters into these rules") {}

  using Values = std::map<Slot, Datum>;

  Rules run(const Arguments& arguments, bool all) {
    const std::vector<Declaration>& declared = bound_.parameters;
    Values given;
    for (const auto& [name, values] : arguments) {
      const auto parameter = std::ranges::find(declared, name, &Declaration::name);
      if (parameter == declared.end()) {
        throw bad_input("{} has no parameter {}", bound_.name, quote(name));
      }
      given[parameter->slot] = value_of(*parameter, values);
    }
    return run(std::move(given), all);
  }

  Rules run(Values given, bool all) {
    std::vector<Declaration> declared = std::exchange(bound_.parameters, {});
    add_lengths(declared, given);
    for (Declaration& parameter : declared) {
      put_values_in(parameter, declared);
      if (const auto value = given.find(parameter.slot); value != given.end()) {
        set(parameter, value->second);
      } else if (all && (parameter.is_needed || has_constant_default(parameter, declared))) {
        set(parameter, default_of(parameter));
      } else if (parameter.is_needed) {
        bound_.parameters.push_back(parameter);
      }
    }
    for (Declaration& coordinate : bound_.coordinates) put_values_in(coordinate, declared);
    const auto with_values = [&](const Expr& expr) { return with_values_in(expr); };
    for (Ending& ending : bound_.endings) ending.change_expressions(with_values);
    for (MoveRule& move : bound_.moves) {
      meter_.add(move.bytes());
      move.change_expressions(with_values);
    }
    take_tuples_apart(bound_);
    bound_.memory = meter_.charge();
    return std::move(bound_);
  }

 private:
  Datum value_of(const Declaration& parameter, const std::vector<Integer>& values) {
    if (!parameter.is_list() && values.size() != 1) {
      throw bad_input("{} is one number, not a list", parameter.name);
    }
    for (const Integer& value : values) meter_.add(bytes_for_an_item(value));
    return unpack_argument(values, parameter.depth());
  }

  /// Where `A[N]` is given and N is not, its length is meant.
  static void add_lengths(const std::vector<Declaration>& declared, Values& given) {
    for (const Declaration& list : declared) {
      if (!given.contains(list.slot)) continue;
      Datum value = given[list.slot];
      for (const Interval& length : list.lengths) {
        if (length.is_exact() && length.lowest->op == Op::variable) {
          given.try_emplace(length.lowest->slot, Integer(std::ssize(value.items())));
        }
        if (value.size() == 0) break;
        value = Datum(value[0]);
      }
    }
  }

  Expr with_values_in(const Expr& expr) {
    budget_.tick(expr->size);
    return with_lists_worked_out(substitute(expr, bound_.parameter_values, meter_), bound_,
                                 budget_);
  }

  /// Also works out a range such as `0..sum(s for s in S)`, so that engines see a plain number.
  void put_values_in(Declaration& declared, const std::vector<Declaration>& parameters) {
    if (declared.default_value) declared.default_value = with_values_in(declared.default_value);
    declared.change_limits([&](const Expr& limit) {
      const Expr end = with_values_in(limit);
      return is_known(end, parameters) ? constant(evaluator_.value(end), end->type, end->place)
                                       : end;
    });
  }

  [[nodiscard]] bool is_known(const Expr& expr, const std::vector<Declaration>& parameters) const {
    const auto is_used = [&](const Declaration& name) { return mentions(expr, name.slot); };
    return std::ranges::none_of(parameters, is_used) &&
           std::ranges::none_of(bound_.coordinates, is_used);
  }

  [[nodiscard]] bool has_constant_default(const Declaration& parameter,
                                          const std::vector<Declaration>& parameters) const {
    return parameter.default_value && is_known(parameter.default_value, parameters);
  }

  Datum default_of(const Declaration& parameter) {
    if (!parameter.default_value) throw needs_a_value(parameter);
    return value_of(parameter, pack_argument(evaluator_.datum(parameter.default_value)));
  }

  void set(const Declaration& parameter, const Datum& value) {
    const Extent extent = known_extent(parameter);
    if (!extent.allows(value)) throw out_of_range(parameter, extent, value, bound_);
    bound_.parameter_values[parameter.slot] =
        constant(parameter.is_sorted ? in_order(value) : value, parameter.type(), parameter.place);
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

Rules bind_values(const Rules& rules, std::map<Slot, Datum> values, Budget& budget) {
  return Binder(rules, budget).run(std::move(values), true);
}

Rules bind_some(const Rules& rules, const Arguments& arguments, Budget& budget) {
  return Binder(rules, budget).run(arguments, false);
}

Error needs_a_value(const Declaration& parameter) {
  return bad_input("the parameter {0} needs a value, as in {0}={1}", parameter.name,
                   parameter.depth() > 1 ? "[[1,2],[2,3]]"
                   : parameter.is_text   ? parameter.is_list() ? "abba" : "a"
                   : parameter.is_list() ? "1,3,4"
                                         : "3");
}

void require_in_range(const Rules& rules, const Position& position, Budget& budget) {
  Evaluator evaluator(rules, budget);
  if (const auto index = evaluator.first_out_of_range(position)) {
    const Declaration& coordinate = rules.coordinates[*index];
    throw out_of_range(coordinate, evaluator.extent_of(coordinate), unpack(position, rules)[*index],
                       rules);
  }
}

}  // namespace whowins::rules
