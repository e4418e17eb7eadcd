#include "rules/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/number_theory.hpp"
#include "rules/arithmetic.hpp"
#include "rules/print.hpp"

namespace whowins::rules {
namespace {

// What things cost in a budget's steps.
constexpr std::int64_t steps_for_a_node = 2;
constexpr std::int64_t steps_for_factoring = 100;

}  // namespace

Evaluator::Evaluator(const Rules& rules, Budget& budget)
    : rules_(rules),
      budget_(budget),
      variables_(rules.variable_names.size()),
      spare_variables_(variables_) {}

void Evaluator::stand_at(const Position& position) {
  coordinates_set_ = position.size();
  for (std::size_t i = 0; i < position.size(); ++i) {
    variables_[rules_.coordinates[i].slot] = position[i];
  }
}

Integer Evaluator::value(const Expr& expr, const Position& position) {
  stand_at(position);
  return evaluate(*expr);
}

std::optional<std::size_t> Evaluator::first_out_of_range(const Position& position) {
  stand_at(position);
  for (std::size_t i = 0; i < position.size(); ++i) {
    const Declaration& coordinate = rules_.coordinates[i];
    if (coordinate.lowest && position[i] < evaluate(*coordinate.lowest)) return i;
    if (coordinate.highest && position[i] > evaluate(*coordinate.highest)) return i;
  }
  return std::nullopt;
}

std::optional<Outcome> Evaluator::ending(const Position& position) {
  stand_at(position);
  for (const Ending& ending : rules_.endings) {
    if (holds(ending.condition)) return ending.outcome;
  }
  return std::nullopt;
}

void Evaluator::for_each_move(const Position& position, MoveVisitor visit) {
  Next next = Next::proceed;
  for (const MoveRule& rule : rules_.moves) {
    for_each_target(rule, position, [&](const Parts& parts, bool is_move) {
      return next = is_move ? visit(parts) : Next::proceed;
    });
    if (next == Next::stop) return;
  }
}

void Evaluator::for_each_target(const MoveRule& rule, const Position& position,
                                FunctionRef<Next(const Parts&, bool in_range)> visit) {
  stand_at(position);
  parts_.resize(rule.parts.size());
  for (Position& part : parts_) part.resize(position.size());
  run_clauses(rule.clauses, 0, [&] {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      for (std::size_t i = 0; i < position.size(); ++i) {
        parts_[part][i] = evaluate(*rule.parts[part][i]);
      }
    }
    variables_.swap(spare_variables_);
    const bool is_move = std::all_of(parts_.begin(), parts_.end(),
                                     [&](const Position& part) { return in_range(part); });
    variables_.swap(spare_variables_);
    return visit(parts_, is_move);
  });
}

Next Evaluator::run_clauses(const std::vector<Clause>& clauses, std::size_t index,
                            FunctionRef<Next()> body) {
  if (index == clauses.size()) return body();
  const Clause& clause = clauses[index];
  const auto rest_with = [&](const Integer& value) {
    budget_.tick(steps_for_a_node);
    variables_[clause.slot] = value;
    return run_clauses(clauses, index + 1, body);
  };
  switch (clause.kind) {
    case Clause::Kind::loop: return for_each_value(*clause.expr, rest_with);
    case Clause::Kind::binding: return rest_with(evaluate(*clause.expr));
    case Clause::Kind::condition: break;
  }
  return holds(clause.expr) ? run_clauses(clauses, index + 1, body) : Next::proceed;
}

Integer Evaluator::step_of(const Node& range) {
  Integer step = evaluate(*range.operands[2]);
  if (step < 1) fail(*range.operands[2], "a step must be at least 1");
  return step;
}

Next Evaluator::for_each_value(const Node& source, FunctionRef<Next(const Integer&)> visit) {
  const auto visit_all = [&](const auto& items, const auto& value_of) {
    const auto stops = [&](const auto& item) { return visit(value_of(item)) == Next::stop; };
    return std::any_of(items.begin(), items.end(), stops) ? Next::stop : Next::proceed;
  };
  if (source.op == Op::list) {
    return visit_all(source.operands, [&](const Expr& item) { return evaluate(*item); });
  }
  const Integer first = evaluate(*source.operands.at(0));
  try {
    if (source.op == Op::digits) {
      budget_.tick(first.bit_length());
      return visit_all(non_negative_argument(first, "digits").to_string(),
                       [](char digit) { return Integer(digit - '0'); });
    }
    if (source.op == Op::divisors) {
      std::vector<std::int64_t> divisors;
      budget_.tick(steps_for_factoring * first.bit_length());
      list_divisors(word_argument(non_negative_argument(first, "divisors"), "divisors"), divisors);
      return visit_all(divisors, [](std::int64_t divisor) { return Integer(divisor); });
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
    fail(source, fault.what());
  }
}

bool Evaluator::contains(const Node& source, const Integer& item) {
  if (source.op != Op::range && source.op != Op::primes) {
    const auto stop_at_item = [&](const Integer& value) {
      return value == item ? Next::stop : Next::proceed;
    };
    return for_each_value(source, stop_at_item) == Next::stop;
  }
  const Integer first = evaluate(*source.operands[0]);
  const Integer last = evaluate(*source.operands[1]);
  const bool between = first <= item && item <= last;
  if (source.op == Op::primes) return between && is_prime(word_argument(item, "primes"));
  const Integer step = step_of(source);
  return between && (item - first) % step == 0;
}

Integer Evaluator::aggregate(const Node& node) {
  std::optional<Integer> result;
  if (node.op != Op::min_over && node.op != Op::max_over) result = node.op == Op::all_over;
  run_clauses(node.clauses, 0, [&] {
    const Integer term = evaluate(*node.operands[0]);
    switch (node.op) {
      case Op::min_over: result = std::min(result.value_or(term), term); break;
      case Op::max_over: result = std::max(result.value_or(term), term); break;
      case Op::sum_over: *result += term; break;
      default:
        if ((term != 0) == (node.op == Op::all_over)) break;
        result = term != 0;
        return Next::stop;
    }
    return Next::proceed;
  });
  if (!result) fail(node, node.op == Op::min_over ? "min of nothing" : "max of nothing");
  return *result;
}

Integer Evaluator::evaluate(const Node& node) {
  if (node.op == Op::number) return node.value;
  if (node.op == Op::variable) return variables_[node.slot];
  const std::vector<Expr>& operands = node.operands;
  try {
    switch (node.op) {
      case Op::logical_and: return holds(operands[0]) && holds(operands[1]);
      case Op::logical_or: return holds(operands[0]) || holds(operands[1]);
      case Op::choice: return evaluate(*operands[holds(operands[0]) ? 1 : 2]);
      case Op::member: return contains(*operands[1], evaluate(*operands[0]));
      case Op::length: return std::ssize(operands[0]->operands);
      case Op::item: {
        const std::vector<Expr>& items = operands[0]->operands;
        const Integer index = evaluate(*operands[1]);
        if (index < 0 || index >= std::ssize(items)) {
          throw Fault(fmt::format("index {} is out of range: the list has {} items, from index 0",
                                  shortened(index), items.size()));
        }
        return evaluate(*items[static_cast<std::size_t>(index.word())]);
      }
      default: break;
    }
    if (is_aggregate(node.op)) return aggregate(node);
    const Integer a = evaluate(*operands[0]);
    const Integer b = operands.size() > 1 ? evaluate(*operands[1]) : Integer();
    Integer result = calculate(node.op, a, b);
    const bool is_big = !a.is_word() || !result.is_word();
    budget_.tick(is_big ? a.bit_length() + result.bit_length() : steps_for_a_node);
    return result;
  } catch (const Fault& fault) {
    fail(node, fault.what());
  }
}

void Evaluator::fail(const Node& node, std::string_view cause) const {
  Position position;
  for (std::size_t i = 0; i < coordinates_set_; ++i) {
    position.push_back(variables_[rules_.coordinates[i].slot]);
  }
  const std::string where = named_values(rules_, position);
  throw node.place.error(where.empty() ? std::string(cause)
                                       : fmt::format("{}, at {}", cause, where));
}

}  // namespace whowins::rules
