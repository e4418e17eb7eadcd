#pragma once

#include "check/local_rules.hpp"

namespace whowins::check {

/// The game on one item, for rules that play the items of a list side by side.
struct HeapGame {
  /// Throws `NotLinear` for other rules. List parameters may be symbolic.
  HeapGame(const LocalRules& local, Budget& budget);

  /// Under normal play, with the list's parameters and slots.
  rules::Rules rules;
  /// The value that stands for no heap at all, which no move leaves otherwise. Null if none is
  /// needed.
  Expr no_heap;
  bool is_misere;
  /// Where only an ending makes it misere: all heaps with no move must be shown to meet this.
  Expr must_be_spent;
  /// That of all the moves, if they have the same.
  LocalMove::Order order = LocalMove::Order::unknown;
};

}  // namespace whowins::check
