// Tested through the kernels, in tests/kernel/list_kernels_test.cpp.
#include "shape/term_table.hpp"

#include "rules/evaluator.hpp"
#include "shape/linear_form.hpp"
#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Expr;
using rules::Node;
using rules::Op;

/// So few terms are quickly worked out each time.
constexpr std::int64_t few_terms = 8;

/// The length of the first data that `expr` reads at a place that depends on `slot`, or 0.
std::int64_t length_read(const Expr& expr, rules::Slot slot) {
  std::int64_t length = 0;
  any_node(expr, [&](const Node& node) {
    if (node.op == Op::item && node.operands[0]->op == Op::data && mentions(node.operands[1], slot))
      length = std::ssize(node.operands[0]->data.items());
    return length > 0;
  });
  return length;
}

}  // namespace

std::optional<TermTable> term_table(const Node& aggregate, const rules::Rules& rules,
                                    Budget& budget) {
  const rules::Clause& loop = aggregate.clauses[0];
  const std::vector<Expr>& operands = loop.expr->operands;
  const bool is_slice = loop.expr->op == Op::slice && operands[0]->op == Op::data;
  const bool is_range = loop.expr->op == Op::range && same_tree(operands[2], rules::number(1));
  if (loop.kind != rules::Clause::Kind::loop || (!is_slice && !is_range)) return std::nullopt;
  Node rest = aggregate;
  rest.clauses.erase(rest.clauses.begin());
  const Expr term = make(std::move(rest));
  // One more place serves a count from 1.
  const std::int64_t places =
      is_slice ? std::ssize(operands[0]->data.items()) : length_read(term, loop.slot) + 1;
  if (places <= few_terms || !reads_only(term, loop.slot)) return std::nullopt;
  const Expr first = operands[is_slice ? 1 : 0];
  const Expr last = is_range              ? operands[1]
                    : operands.size() > 2 ? operands[2]
                                          : rules::number(places - 1);
  const LinearForm span = LinearForm(last) - LinearForm(first);
  if (span.is_constant() && span.constant() < few_terms) return std::nullopt;

  constexpr std::int64_t steps_for_a_term = 200;
  Budget brief = budget.with_steps(steps_for_a_term * places);
  rules::Evaluator evaluator(rules, brief);
  Meter meter(budget, "the terms of a sum");
  std::vector<Datum> terms;
  std::int64_t start = 0;
  for (std::int64_t place = 0; place < places; ++place) {
    evaluator.set(loop.slot,
                  is_slice ? operands[0]->data[static_cast<std::size_t>(place)] : Datum(place));
    try {
      terms.emplace_back(evaluator.value(term));
    } catch (const Error& error) {
      budget.check();
      // A term that reads its neighbours fails near the ends.
      const bool is_at_the_start = terms.empty() && place < few_terms;
      if (error.kind() != Error::Kind::bad_input ||
          (!is_at_the_start && place < places - few_terms))
        return std::nullopt;
      if (!is_at_the_start) break;
      ++start;
    }
    meter.add(2 * sizeof(Datum));
  }
  return TermTable{Datum(std::move(terms)), start, first, last};
}

}  // namespace whowins::shape
