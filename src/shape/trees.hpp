#pragma once

#include "rules/expression.hpp"

/// Small readings of expressions and clauses.
namespace whowins::shape {

inline bool is_loop(const rules::Clause& clause) {
  return clause.kind == rules::Clause::Kind::loop;
}
rules::Op opposite_of(rules::Op comparison);
/// The operands of a chain of one operation, such as `a and b and c`.
std::vector<rules::Expr> chain_of(rules::Op op, const rules::Expr& expr);
/// Whether it uses no name but this one, and those of its own clauses.
bool reads_only(const rules::Expr& expr, rules::Slot slot);
/// The list, if this is an aggregate of its items as they are: `A[l..r]` for `A[i] for i in l..r`.
rules::Expr stretch_of(const rules::Node& aggregate);

}  // namespace whowins::shape
