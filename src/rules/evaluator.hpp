#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "rules/arithmetic.hpp"
#include "rules/extent.hpp"
#include "rules/rules.hpp"

namespace whowins::rules {

using MoveVisitor = FunctionRef<Next(const Parts&)>;

/// What the evaluator throws for a `SizeFault`.
class BeyondEvaluator : public Error {
 public:
  explicit BeyondEvaluator(const Error& error) : Error(error) {}
};

/// What the rules mean, read straight off their tree in exact integers. Everything faster is
/// tested against this. Each parameter must be bound or `set`, and the rules must outlive it.
/// A failed calculation throws an `Error` that names the line and the position.
/// A visitor must not use the evaluator that is calling it, but for `gain` and `has_cancelled`.
class Evaluator {
 public:
  /// A move lists at most so many copies of a part. Beyond that, pairs of them are left out.
  static constexpr std::int64_t most_copies = 100;
  /// The value of a `total` or a result, given those of a result's operands. It may throw `Fault`.
  using Oracle = std::function<Datum(const Node&, std::span<const Datum>)>;

  Evaluator(const Rules& rules, Budget& budget);

  /// For the statements of a problem, whose names are not bound.
  void set(Slot slot, const Datum& value);
  void consult(Oracle oracle) { oracle_ = std::move(oracle); }
  /// For a caller that needs only the xor of the parts: every pair but one is left out.
  void cancel_pairs() { copies_kept_ = 2; }

  /// Whether every coordinate lies in its declared range.
  bool in_range(const Position& position) { return !first_out_of_range(position); }
  std::optional<std::size_t> first_out_of_range(const Position& position);
  /// With the names at their present values.
  Extent extent_of(const Declaration& declared);

  /// The outcome for the player to move, if an ending holds here.
  std::optional<Outcome> ending(const Position& position);
  /// Once `ending` has found one in rules with scores, what that player collects.
  [[nodiscard]] const Integer& final_score() const { return final_score_; }

  /// Visits the moves in the order written, repeats included. It does not look at the endings.
  void for_each_move(const Position& position, MoveVisitor visit);
  /// The same for one statement, with the targets that are out of range too.
  void for_each_target(const MoveRule& rule, const Position& position,
                       FunctionRef<Next(const Parts&, bool in_range)> visit);
  /// Of the move being visited.
  [[nodiscard]] const Integer& gain() const { return gain_; }
  [[nodiscard]] bool has_cancelled() const { return has_cancelled_; }

  /// The value of `expr` at `position`, which may leave out later coordinates that it does not use.
  Integer value(const Expr& expr, const Position& position = {});
  /// The same for a value of any type.
  Datum datum(const Expr& expr, const Position& position = {});
  /// Calls `body` for each choice that the clauses allow. It may ask for values with no position.
  void for_each_choice(const std::vector<Clause>& clauses, FunctionRef<Next()> body);

 private:
  void stand_at(const Position& position);
  std::optional<std::size_t> first_misfit(std::size_t count);
  bool add_part(const std::vector<Expr>& target, const Integer& count, bool may_be_move);
  Integer evaluate(const Node& node);
  Datum evaluate_any(const Node& node) {
    return node.type.is_list() ? evaluate_list(node) : evaluate(node);
  }
  Datum evaluate_list(const Node& node);
  Datum evaluate_either(const Node& node);
  bool holds(const Expr& condition) { return evaluate(*condition) != 0; }
  Datum aggregate(const Node& node);
  bool contains(const Node& source, const Datum& item);
  Next run_clauses(const std::vector<Clause>& clauses, std::size_t index, FunctionRef<Next()> body);
  Next for_each_value(const Node& source, FunctionRef<Next(const Datum&)> visit);
  Next for_each_number(const Node& source, FunctionRef<Next(const Datum&)> visit);
  Integer step_of(const Node& range);
  [[nodiscard]] Error error_at(const Node& node, std::string_view cause) const;
  [[noreturn]] void fail(const Node& node, std::string_view cause) const {
    throw error_at(node, cause);
  }
  [[noreturn]] void fail(const Node& node, const Fault& fault) const;

  const Rules& rules_;
  Budget& budget_;
  std::vector<Datum> variables_;
  std::vector<Datum> spare_variables_;  // For checking a target while a move's loops are open.
  std::size_t coordinates_set_ = 0;
  Parts parts_;
  std::size_t part_count_ = 0;
  Integer gain_;
  Integer final_score_;
  std::int64_t copies_kept_ = most_copies;
  bool has_cancelled_ = false;
  Oracle oracle_;
};

}  // namespace whowins::rules
