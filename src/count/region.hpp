#pragma once

#include <vector>

#include "check/integer_set.hpp"
#include "rules/rules.hpp"

namespace whowins::count {

/// `for slot in first..last`.
rules::Clause loop_over(rules::Slot slot, rules::Expr first, rules::Expr last);
/// That `value` lies in the declared range.
rules::Expr lies_in(const rules::Declaration& declared, const rules::Expr& value);

/// The passes through some loops, as the points of a set. Its methods throw `check::NotLinear`,
/// also where the evaluator could fail. Its work is charged to the budget, which must outlive it.
class Region {
 public:
  /// The clauses are conditions, and loops over ranges. They use no name but their own.
  Region(const std::vector<rules::Clause>& clauses, Budget& budget);

  /// Its variables are those of the loops, and then any that `with` has added.
  [[nodiscard]] const check::IntegerSet& points() const { return points_; }
  [[nodiscard]] const std::vector<rules::Slot>& slots() const { return slots_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

  /// The part where a condition on the loops' names holds.
  [[nodiscard]] Region where(const rules::Expr& condition) const;
  /// The same passes, each followed by these values.
  [[nodiscard]] Region with(const std::vector<rules::Expr>& values) const;
  /// The same loops, with other points.
  [[nodiscard]] Region at(check::IntegerSet points) const;

  /// Pieces that do not overlap, with a quotient for each hidden variable.
  [[nodiscard]] std::vector<check::Conjunction> pieces() const;

 private:
  [[nodiscard]] rules::Expr readable(const rules::Expr& expr) const;

  Budget* budget_;
  check::IntegerSet::Context context_;
  std::shared_ptr<const check::SetContext::Watch> watch_;
  std::vector<rules::Slot> slots_;
  check::IntegerSet points_;
};

}  // namespace whowins::count
