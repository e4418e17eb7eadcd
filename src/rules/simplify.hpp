#pragma once

#include <set>

#include "core/budget.hpp"
#include "rules/rules.hpp"

/// Rewrites that take lists out of rules without changing their moves, so that every method that
/// reads plain rules can read them.
namespace whowins::rules {

/// Whether it uses a result, a total, or a name that is neither `known` nor that of its own clause.
bool has_names_beside(const Expr& expr, std::set<Slot> known);

/// Works out the operations on lists that use no variable, such as `sorted(A)` once A has its
/// value. One that fails or takes over a second is kept, and fails only if it is reached.
Expr with_lists_worked_out(const Expr& expr, const Rules& rules, Budget& budget);

/// Writes short lists of a fixed length as their items: `[x, y] == [1, 2]`, and
/// `for [a, b] in [[1, 2], [2, 1]]`. It may add variables to `rules`.
void take_tuples_apart(Rules& rules);

}  // namespace whowins::rules
