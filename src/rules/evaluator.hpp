#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::rules {

using MoveVisitor = FunctionRef<Next(const Parts&)>;

/// What the rules mean, read straight off their tree in exact integers. Everything faster is
/// tested against this. The rules must have no unbound parameter, and must outlive it.
/// A failed calculation throws an `Error` that names the line and the position.
/// A visitor must not use the evaluator that is calling it.
class Evaluator {
 public:
  Evaluator(const Rules& rules, Budget& budget);

  /// Whether every coordinate lies in its declared range.
  bool in_range(const Position& position) { return !first_out_of_range(position); }
  std::optional<std::size_t> first_out_of_range(const Position& position);

  /// The outcome for the player to move, if an ending holds here.
  std::optional<Outcome> ending(const Position& position);

  /// Visits the moves in the order written, repeats included. It does not look at the endings.
  void for_each_move(const Position& position, MoveVisitor visit);
  /// The same for one statement, with the targets that are out of range too.
  void for_each_target(const MoveRule& rule, const Position& position,
                       FunctionRef<Next(const Parts&, bool in_range)> visit);

  /// The value of `expr` at `position`, which may leave out later coordinates that it does not use.
  Integer value(const Expr& expr, const Position& position = {});

 private:
  void stand_at(const Position& position);
  Integer evaluate(const Node& node);
  bool holds(const Expr& condition) { return evaluate(*condition) != 0; }
  Integer aggregate(const Node& node);
  bool contains(const Node& source, const Integer& item);
  Next run_clauses(const std::vector<Clause>& clauses, std::size_t index, FunctionRef<Next()> body);
  Next for_each_value(const Node& source, FunctionRef<Next(const Integer&)> visit);
  Integer step_of(const Node& range);
  [[noreturn]] void fail(const Node& node, std::string_view cause) const;

  const Rules& rules_;
  Budget& budget_;
  std::vector<Integer> variables_;
  std::vector<Integer> spare_variables_;  // For checking a target while a move's loops are open.
  std::size_t coordinates_set_ = 0;
  Parts parts_;
};

}  // namespace whowins::rules
