#include "shape/trees.hpp"

#include <set>

namespace whowins::shape {

using rules::Expr;
using rules::Node;
using rules::Op;

Op opposite_of(Op comparison) {
  switch (comparison) {
    case Op::equal: return Op::not_equal;
    case Op::not_equal: return Op::equal;
    case Op::less: return Op::greater_equal;
    case Op::less_equal: return Op::greater;
    case Op::greater: return Op::less_equal;
    default: return Op::less;
  }
}

std::vector<Expr> chain_of(Op op, const Expr& expr) {
  if (expr->op != op) return {expr};
  std::vector<Expr> links = chain_of(op, expr->operands[0]);
  for (const Expr& link : chain_of(op, expr->operands[1])) links.push_back(link);
  return links;
}

bool reads_only(const Expr& expr, rules::Slot slot) {
  std::set<rules::Slot> own{slot};
  return !any_node(expr, [&](const Node& node) {
    for (const rules::Clause& clause : node.clauses) {
      if (clause.kind != rules::Clause::Kind::condition) own.insert(clause.slot);
    }
    return (node.op == Op::variable || node.op == Op::list_variable) && !own.contains(node.slot);
  });
}

Expr stretch_of(const Node& aggregate) {
  if (Expr whole = whole_list_of(aggregate)) return whole;
  const rules::Clause& loop = aggregate.clauses[0];
  const Node& term = *aggregate.operands[0];
  const std::vector<Expr>& range = loop.expr->operands;
  if (aggregate.clauses.size() > 1 || !is_loop(loop) || loop.expr->op != Op::range ||
      !same_tree(range[2], rules::number(1)) || term.op != Op::item ||
      !same_tree(term.operands[1], rules::variable(loop.slot)) ||
      mentions(term.operands[0], loop.slot)) {
    return nullptr;
  }
  return rules::make({.op = Op::slice,
                      .operands = {term.operands[0], range[0], range[1]},
                      .type = term.operands[0]->type});
}

}  // namespace whowins::shape
