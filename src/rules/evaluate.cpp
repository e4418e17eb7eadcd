// The meaning of expressions and clauses.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/list_index.hpp"
#include "core/number_theory.hpp"
#include "rules/arithmetic.hpp"
#include "rules/evaluator.hpp"
#include "rules/list_functions.hpp"
#include "rules/print.hpp"

namespace whowins::rules {
namespace {

// What things cost in a budget's steps.
constexpr std::int64_t steps_for_a_node = 2;
constexpr std::int64_t steps_for_factoring = 100;
constexpr std::int64_t steps_for_an_index = 50;

Next visit_all(const auto& items, const auto& value_of, FunctionRef<Next(const Datum&)> visit) {
  const auto stops = [&](const auto& item) { return visit(value_of(item)) == Next::stop; };
  return std::any_of(items.begin(), items.end(), stops) ? Next::stop : Next::proceed;
}

/// Whether a loop goes through it without making it.
bool is_streamed(Op op) {
  return op == Op::range || op == Op::list || (Op::primes <= op && op <= Op::subsets);
}

/// Takes one more term. True once the rest cannot matter.
bool combine(Op aggregate, std::optional<Datum>& result, const Datum& term) {
  switch (aggregate) {
    case Op::min_over: result = std::min(result.value_or(term), term); break;
    case Op::max_over: result = std::max(result.value_or(term), term); break;
    case Op::sum_over: result = result->number() + term.number(); break;
    case Op::gcd_over: result = gcd(result->number(), term.number()); break;
    case Op::xor_over: result = result->number() ^ term.number(); break;
    default:
      if ((term.number() != 0) == (aggregate == Op::all_over)) break;
      result = Integer(aggregate == Op::any_over);
      return true;
  }
  return false;
}

}  // namespace

Next Evaluator::run_clauses(const std::vector<Clause>& clauses, std::size_t index,
                            FunctionRef<Next()> body) {
  if (index == clauses.size()) return body();
  const Clause& clause = clauses[index];
  const auto rest_with = [&](const Datum& value) {
    budget_.tick(steps_for_a_node);
    variables_[clause.slot] = value;
    return run_clauses(clauses, index + 1, body);
  };
  switch (clause.kind) {
    case Clause::Kind::loop: return for_each_value(*clause.expr, rest_with);
    case Clause::Kind::binding: return rest_with(evaluate_any(*clause.expr));
    case Clause::Kind::condition: break;
  }
  return holds(clause.expr) ? run_clauses(clauses, index + 1, body) : Next::proceed;
}

Integer Evaluator::step_of(const Node& range) {
  Integer step = evaluate(*range.operands[2]);
  if (step < 1) fail(*range.operands[2], "a step must be at least 1");
  return step;
}

Next Evaluator::for_each_value(const Node& source, FunctionRef<Next(const Datum&)> visit) {
  const std::vector<Expr>& operands = source.operands;
  if (!is_streamed(source.op)) {
    const Datum list = evaluate_list(source);
    return visit_all(list.items(), std::identity(), visit);
  }
  if (source.op == Op::list) {
    return visit_all(operands, [&](const Expr& item) { return evaluate_any(*item); }, visit);
  }
  if (source.op != Op::subsets) return for_each_number(source, visit);
  const Datum list = evaluate_list(*operands[0]);
  return for_each_subset(list,
                         operands.size() > 1 ? std::optional(evaluate(*operands[1])) : std::nullopt,
                         budget_, visit);
}

Next Evaluator::for_each_number(const Node& source, FunctionRef<Next(const Datum&)> visit) {
  const Integer first = evaluate(*source.operands.at(0));
  try {
    if (source.op == Op::digits) {
      budget_.tick(first.bit_length());
      return visit_all(
          non_negative_argument(first, "digits").to_string(),
          [](char digit) { return Integer(digit - '0'); }, visit);
    }
    if (source.op == Op::divisors) {
      std::vector<std::int64_t> divisors;
      budget_.tick(steps_for_factoring * first.bit_length());
      list_divisors(word_argument(non_negative_argument(first, "divisors"), "divisors"), divisors);
      return visit_all(divisors, [](std::int64_t divisor) { return Integer(divisor); }, visit);
    }
    const bool only_primes = source.op == Op::primes;
    const Integer last = evaluate(*source.operands[1]);
    const Integer step = only_primes ? 1 : step_of(source);
    for (Integer value = only_primes ? std::max(first, Integer(2)) : first; value <= last;
         value += step) {
      budget_.tick();
      if (only_primes && !is_prime(word_argument(value, "primes"))) continue;
      if (visit(value) == Next::stop) return Next::stop;
    }
    return Next::proceed;
  } catch (const Fault& fault) {
    fail(source, fault);
  }
}

bool Evaluator::contains(const Node& source, const Datum& item) {
  if (!is_streamed(source.op)) {
    const Datum list = evaluate_list(source);
    const ListIndex* index = list.index();
    budget_.tick((index != nullptr ? steps_for_an_index : list.weight()) + item.weight());
    return index != nullptr ? index->contains(list.items(), item)
                            : std::ranges::find(list.items(), item) != list.items().end();
  }
  if (source.op != Op::range && source.op != Op::primes) {
    const auto stop_at_item = [&](const Datum& value) {
      return value == item ? Next::stop : Next::proceed;
    };
    return for_each_value(source, stop_at_item) == Next::stop;
  }
  const Integer number = item.number();
  const Integer first = evaluate(*source.operands[0]);
  const Integer last = evaluate(*source.operands[1]);
  const bool between = first <= number && number <= last;
  if (source.op == Op::primes) return between && is_prime(word_argument(number, "primes"));
  const Integer step = step_of(source);
  return between && (number - first) % step == 0;
}

Datum Evaluator::aggregate(const Node& node) {
  const bool is_extreme = node.op == Op::min_over || node.op == Op::max_over;
  std::optional<Datum> result;
  if (!is_extreme) result = Integer(node.op == Op::all_over);
  const auto take = [&](const Datum& term) {
    return combine(node.op, result, term) ? Next::stop : Next::proceed;
  };
  if (const Expr whole = whole_list_of(node); !whole || is_streamed(whole->op)) {
    run_clauses(node.clauses, 0, [&] { return take(evaluate_any(*node.operands[0])); });
  } else if (const Datum list = evaluate_list(*whole); list.index() != nullptr && list.size() > 0 &&
                                                       (is_extreme || node.op == Op::sum_over)) {
    budget_.tick(steps_for_an_index);
    result = is_extreme ? list.index()->extreme(list.items(), node.op == Op::min_over)
                        : list.index()->sum(list.items());
  } else {
    budget_.tick(steps_for_a_node * list.weight());
    visit_all(list.items(), std::identity(), take);
  }
  if (result) return *result;
  if (node.operands.size() > 1) return evaluate_any(*node.operands[1]);
  fail(node, node.op == Op::min_over ? "min of nothing" : "max of nothing");
}

Integer Evaluator::evaluate(const Node& node) {
  if (node.op == Op::number) return node.value;
  if (node.op == Op::variable) return variables_[node.slot].number();
  const std::vector<Expr>& operands = node.operands;
  try {
    switch (node.op) {
      case Op::logical_and: return holds(operands[0]) && holds(operands[1]);
      case Op::logical_or: return holds(operands[0]) || holds(operands[1]);
      case Op::choice: return evaluate(*operands[holds(operands[0]) ? 1 : 2]);
      case Op::member: return contains(*operands[1], evaluate_any(*operands[0]));
      case Op::length:
        return operands[0]->op == Op::list ? std::ssize(operands[0]->operands)
                                           : std::ssize(evaluate_list(*operands[0]).items());
      default: break;
    }
    if (!is_arithmetic(node.op)) return evaluate_either(node).number();
    const Integer a = evaluate(*operands[0]);
    const Integer b = operands.size() > 1 ? evaluate(*operands[1]) : Integer();
    Integer result = calculate(node.op, a, b);
    const bool is_big = !a.is_word() || !result.is_word();
    budget_.tick(is_big ? a.bit_length() + result.bit_length() : steps_for_a_node);
    return result;
  } catch (const Fault& fault) {
    fail(node, fault);
  }
}

Datum Evaluator::evaluate_list(const Node& node) {
  if (node.op == Op::list_variable) return variables_[node.slot];
  if (node.op == Op::data) return node.data;
  if (node.op == Op::choice) return evaluate_list(*node.operands[holds(node.operands[0]) ? 1 : 2]);
  if (node.op != Op::comprehension && !is_streamed(node.op)) return evaluate_either(node);
  ListBuilder list(budget_);
  const auto add = [&](const Datum& item) {
    list.add(item);
    return Next::proceed;
  };
  if (node.op == Op::comprehension) {
    run_clauses(node.clauses, 0, [&] { return add(evaluate_any(*node.operands[0])); });
  } else {
    for_each_value(node, add);
  }
  return list.take();
}

/// The operations that may give a number or a list.
Datum Evaluator::evaluate_either(const Node& node) {
  const std::vector<Expr>& operands = node.operands;
  if (is_aggregate(node.op)) return aggregate(node);
  if (node.op == Op::total) return oracle_(node, {});
  if (is_result(node.op)) {
    std::vector<Datum> values;
    values.reserve(operands.size());
    for (const Expr& operand : operands) values.push_back(evaluate_any(*operand));
    try {
      return oracle_(node, values);
    } catch (const Fault& fault) {
      fail(node, fault);
    }
  }
  budget_.tick(steps_for_a_node);
  try {
    if (node.op == Op::item && operands[0]->op == Op::list) {
      const std::vector<Expr>& items = operands[0]->operands;
      return evaluate_any(*items[place_in(evaluate(*operands[1]), items.size())]);
    }
    std::array<Datum, 3> values;
    for (std::size_t i = 0; i < operands.size(); ++i) values[i] = evaluate_any(*operands[i]);
    if (node.op == Op::item) return values[0][place_in(values[1].number(), values[0].size())];
    return apply_to_lists(node.op, std::span(values).first(operands.size()), budget_);
  } catch (const Fault& fault) {
    fail(node, fault);
  }
}

void Evaluator::fail(const Node& node, const Fault& fault) const {
  if (dynamic_cast<const SizeFault*>(&fault) != nullptr)
    throw BeyondEvaluator(error_at(node, fault.what()));
  fail(node, fault.what());
}

Error Evaluator::error_at(const Node& node, std::string_view cause) const {
  Position position;
  for (std::size_t i = 0; i < coordinates_set_; ++i) {
    whowins::pack(variables_[rules_.coordinates[i].slot], position);
  }
  const std::string where = named_values(rules_, position);
  return node.place.error(where.empty() ? std::string(cause)
                                        : fmt::format("{}, at {}", cause, where));
}

}  // namespace whowins::rules
