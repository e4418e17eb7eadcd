#pragma once

#include "count/tally.hpp"

namespace whowins::count {

/// Whether it uses a result, such as `loses(n)`.
bool asks(const rules::Expr& expr);
/// Whether a `Region` can take it, once each `let` is written out.
bool is_countable(const rules::Clause& clause);

/// Adds the conditions and loops of `sum` to `clauses`, with each `let` written out, and returns
/// its term.
rules::Expr open_sum(const rules::Expr& sum, std::vector<rules::Clause>& clauses, Budget& budget);

/// The game that an expression of a problem's `output` asks about.
struct Asking {
  const rules::Rules& rules;
  /// It is called only where a proof is needed.
  FunctionRef<const proof::Proof&()> proof;
};

/// The portions of the sum of `term`, which may hold further sums, over the `clauses`.
void for_each_portion(const std::vector<rules::Clause>& clauses, const rules::Expr& term,
                      const Asking& game, Budget& budget, PortionVisitor visit);

}  // namespace whowins::count
