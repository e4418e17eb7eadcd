#include "check/subject.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "rules/evaluator.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "rules/simplify.hpp"

namespace whowins::check {
namespace {

/// A proof reads a list item by item.
class ListWriter {
 public:
  explicit ListWriter(Budget& budget) : meter_(budget, "a proof about these lists") {}

  rules::Expr in(const rules::Expr& expr) {
    if (expr->op != rules::Op::data) {
      return map_children(expr, [&](const rules::Expr& child) { return in(child); });
    }
    rules::Expr& list = lists_[expr];
    if (!list) meter_.add(rules::bytes_for_a_node * static_cast<double>(expr->data.size()));
    return list ? list : list = written_out(expr);
  }
  [[nodiscard]] std::shared_ptr<const Reservation> charge() const { return meter_.charge(); }

 private:
  Meter meter_;
  std::map<rules::Expr, rules::Expr> lists_;
};

/// What must hold for `value` to be within the declared limits.
std::vector<rules::Expr> demands_of(const rules::Declaration& declared, const Datum& value) {
  std::vector<rules::Expr> demands;
  const auto demand = [&](const rules::Interval& range, const std::vector<Integer>& numbers) {
    if (numbers.empty()) return;
    const auto [least, greatest] = std::ranges::minmax(numbers);
    using rules::Op;
    if (range.lowest) demands.push_back(make(Op::less_equal, {range.lowest, rules::number(least)}));
    if (range.highest)
      demands.push_back(make(Op::less_equal, {rules::number(greatest), range.highest}));
  };
  std::vector<Datum> level{value};
  for (const rules::Interval& length : declared.lengths) {
    std::vector<Integer> lengths;
    for (const Datum& list : std::exchange(level, {})) {
      lengths.emplace_back(std::ssize(list.items()));
      level.insert(level.end(), list.items().begin(), list.items().end());
    }
    demand(length, lengths);
  }
  const std::vector<rules::Interval> columns =
      declared.columns.empty() ? std::vector{rules::Interval{declared.lowest, declared.highest}}
                               : declared.columns;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::vector<Integer> numbers;
    for (std::size_t i = column; i < level.size(); i += columns.size())
      numbers.push_back(level[i].number());
    demand(columns[column], numbers);
  }
  return demands;
}

}  // namespace

Subject::Subject(const rules::Rules& unbound, rules::Arguments arguments, Budget& budget)
    : unbound_(unbound),
      arguments_(std::move(arguments)),
      rules_(rules::bind_some(unbound, arguments_, budget)) {
  const auto require_plain = [&](const rules::Features& readable) {
    if (const auto feature = unread_feature(rules_, readable)) {
      throw over_limit("there is no method of proof for these rules: {}", *feature);
    }
  };
  require_plain({.list_values = true});
  for (const rules::Declaration& parameter : rules_.parameters) {
    if (!parameter.is_list()) continue;
    const rules::Expr& items = parameter.default_value;
    const auto is_used = [&](const rules::Declaration& other) {
      return mentions(items, other.slot);
    };
    if (!items || std::ranges::any_of(rules_.parameters, is_used)) {
      throw bad_input("a list cannot stay symbolic: give {0} a value, as in {0}=1,3,4",
                      parameter.name);
    }
    arguments_[parameter.name] = pack_argument(rules::Evaluator(rules_, budget).datum(items));
  }
  const auto is_list = [](const rules::Declaration& parameter) { return parameter.is_list(); };
  if (std::ranges::any_of(rules_.parameters, is_list)) {
    rules_ = rules::bind_some(unbound, arguments_, budget);
  }
  require_plain({});
  ListWriter writer(budget);
  const auto write_out = [&](const rules::Expr& expr) { return writer.in(expr); };
  rules_.change_expressions(write_out);
  for (rules::Declaration& parameter : rules_.parameters) parameter.change_limits(write_out);
  const rules::Substitution& values = rules_.parameter_values;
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
    const auto given = values.find(parameter.slot);
    if (given == values.end() || !parameter.is_needed) continue;
    for (const rules::Expr& demand : demands_of(parameter, constant_value(given->second))) {
      const rules::Expr ordered =
          writer.in(with_lists_worked_out(rules::substitute(demand, values), rules_, budget));
      if (rules::is_number(ordered)) continue;
      if (!is_plain(ordered))
        throw over_limit("a proof cannot read the limits of {}", parameter.name);
      assumptions_.push_back(ordered);
    }
  }
  lists_memory_ = writer.charge();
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
  if (!is_plain(expr)) throw expr->place.error("a proof cannot read this use of lists");
  return ListWriter(budget).in(expr);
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
