// Tested through the engines, in tests/search/list_games_test.cpp.
#include "shape/derived_keys.hpp"

#include <algorithm>

#include "rules/evaluator.hpp"
#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

struct Equation {
  Expr key;
  Expr value;
};

std::optional<Equation> equation_in(const Expr& condition, std::span<const Clause> clauses) {
  if (condition->op != Op::equal) return std::nullopt;
  const bool is_of_lists = condition->operands[0]->op == Op::order &&
                           same_tree(condition->operands[1], rules::number(0));
  const std::vector<Expr>& sides = (is_of_lists ? condition->operands[0] : condition)->operands;
  for (const Equation& found : {Equation{sides[0], sides[1]}, Equation{sides[1], sides[0]}}) {
    const auto is_used = [&](const Clause& clause) {
      return clause.kind != Clause::Kind::condition && mentions(found.value, clause.slot);
    };
    if (mentions(found.key, clauses[0].slot) && reads_only(found.key, clauses[0].slot) &&
        found.key->type.depth == found.value->type.depth && found.key->type.depth < 2 &&
        !rules::is_constant(found.value) && std::ranges::none_of(clauses, is_used)) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<Equation> first_equation(std::span<const Clause> clauses) {
  constexpr std::int64_t longest_equation = 200;
  rules::Substitution names;
  for (const Clause& clause : clauses.subspan(1)) {
    if (is_loop(clause) || clause.expr->size > longest_equation) continue;
    const Expr expr = substitute(clause.expr, names);
    if (expr->size > longest_equation) continue;
    if (clause.kind == Clause::Kind::binding) {
      names[clause.slot] = expr;
      continue;
    }
    for (const Expr& condition : chain_of(Op::logical_and, expr)) {
      if (auto found = equation_in(condition, clauses)) return found;
    }
  }
  return std::nullopt;
}

/// 0 unless the loop goes through data, or through no more places than some data in `key` has.
std::int64_t turns_of(const rules::Node& source, const Expr& key) {
  if (source.op == Op::data) return std::ssize(source.data.items());
  if (!std::ranges::all_of(source.operands, rules::is_number) || source.operands[2]->value != 1)
    return 0;
  const Integer turns = source.operands[1]->value - source.operands[0]->value + 1;
  const auto is_as_long = [&](const rules::Node& node) {
    return node.op == Op::data && turns <= std::ssize(node.data.items());
  };
  return turns > 0 && any_node(key, is_as_long) ? turns.word() : 0;
}

}  // namespace

std::optional<DerivedKeys> derived_keys(std::span<const Clause> clauses, const rules::Rules& rules,
                                        Budget& budget) {
  constexpr std::int64_t few_turns = 8;
  constexpr std::int64_t longest_key = 8;
  constexpr std::int64_t steps_for_a_key = 200;
  const rules::Node& source = *clauses[0].expr;
  if (source.op != Op::data && source.op != Op::range) return std::nullopt;
  const std::optional<Equation> equation = first_equation(clauses);
  const std::int64_t turns = equation ? turns_of(source, equation->key) : 0;
  if (turns <= few_turns) return std::nullopt;

  Budget brief = budget.with_steps(steps_for_a_key * turns);
  rules::Evaluator evaluator(rules, brief);
  Meter meter(budget, "the keys of a list");
  std::vector<Datum> keys;
  for (std::int64_t turn = 0; turn < turns; ++turn) {
    evaluator.set(clauses[0].slot, source.op == Op::data
                                       ? source.data[static_cast<std::size_t>(turn)]
                                       : Datum(source.operands[0]->value + turn));
    try {
      keys.push_back(evaluator.datum(equation->key));
    } catch (const Error&) {
      budget.check();
      return std::nullopt;
    }
    if (keys.back().weight() > longest_key) return std::nullopt;
    meter.add(sizeof(Datum) * static_cast<double>(2 + keys.back().weight()));
  }
  return DerivedKeys{Datum(std::move(keys)), equation->value};
}

}  // namespace whowins::shape
