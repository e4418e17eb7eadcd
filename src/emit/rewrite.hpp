#pragma once

#include "emit/model.hpp"

/// Rewrites that change no result, and leave fewer forms for the rest to know.
namespace whowins::emit {

/// `neighbours` becomes a loop with a test, and a loop over a comprehension its clauses.
Expr simplified(const Expr& expr, Model& model);
/// The same for the clauses of moves. A move `for` each of a few written rows becomes one move
/// each.
std::vector<rules::MoveRule> simplified(const std::vector<rules::MoveRule>& moves);

/// In a sorted list that must have repeats, a move is tried for only the first of equal items.
void skip_equal_items(Model& model);

/// Names before a move's loops what is slow, cannot fail, and is the same in all their rounds.
void hoist_invariants(Model& model, Budget& budget);

/// Like `Facts::proves`, but it also looks inside `all(...)`.
bool is_implied(const Expr& test, Facts& facts);

}  // namespace whowins::emit
