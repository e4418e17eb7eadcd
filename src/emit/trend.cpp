#include "emit/trend.hpp"

#include "shape/linear_form.hpp"

namespace whowins::emit {

bool goes_one_way(const Expr& expr, int way, Slot slot, Facts& facts) {
  return never_falls(shape::LinearForm(expr) * way, slot,
                     [&](const Expr& part, int least) { return facts.range(part).low >= least; });
}

bool stays_false(const Expr& condition, Slot slot, Facts& facts) {
  const auto slacks = shape::as_inequalities(condition);
  return slacks && slacks->size() == 1 && slacks->front().mentions(slot) &&
         goes_one_way(slacks->front().to_expr(), -1, slot, facts);
}

}  // namespace whowins::emit
