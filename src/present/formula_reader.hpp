#pragma once

#include <map>
#include <utility>

#include "core/budget.hpp"
#include "present/formula.hpp"
#include "rules/rules.hpp"

namespace whowins::present {

/// Reads expressions of the rule language as formulas. It shares nothing with the checker's reader.
class FormulaReader {
 public:
  using Body = FunctionRef<Formula()>;
  using Value = FunctionRef<Affine()>;
  /// What is known of a value. An end that is missing is open.
  struct Range {
    std::optional<Integer> lowest{};
    std::optional<Integer> highest{};
    std::vector<Integer> only{};  // If not empty, it is one of these.
  };
  /// A quotient by a variable is followed from minus this up to this.
  static constexpr int most_quotient = 12;

  /// `names` are by slot, and must outlive this.
  FormulaReader(const std::vector<std::string>& names, Budget& budget);

  /// `body`, under the variables and conditions that are added while it runs.
  Formula scope(Body body);
  Affine add(Binder binder, Range range);
  Affine some(const std::string& name) { return add({.name = name}, {}); }
  void assume(const Formula& condition);
  void bind(rules::Slot slot, Affine sum) { slots_[slot] = std::move(sum); }
  [[nodiscard]] Range range_of(const Affine& sum) const;
  void know(std::size_t variable, Range range) { ranges_[variable] = std::move(range); }
  /// Counts so many more formulas against the budget.
  void charge(std::size_t nodes);

  Formula truth(const rules::Expr& expr);
  /// It may use new variables of the current scope, as may the next two.
  Affine value(const rules::Expr& expr);
  Affine divided(rules::Op op, const Affine& a, const Integer& divisor);
  Affine either(const Formula& test, Value then, Value otherwise);
  /// Whether `body` holds on some pass through the clauses.
  Formula on_some_pass(const std::vector<rules::Clause>& clauses, Body body, std::size_t from = 0);

  /// Where something read since the last call has no value, or one that its formula does not
  /// follow. The variables that were added outside any scope are free in it.
  Formula take_failures() { return std::exchange(failures_, {}); }

 private:
  void demand(Formula condition);
  void narrow(const Formula& condition);
  void given(const Formula& condition, FunctionRef<void()> read);
  Range passes_of(const rules::Expr& source);
  [[nodiscard]] std::optional<std::vector<Integer>> few_values(const Affine& sum) const;
  /// `branch(i)` where `tests[i]` holds. Just one of them must.
  Affine choose(std::vector<Formula> tests, FunctionRef<Affine(std::size_t)> branch);
  Affine by_cases(const Affine& sum, FunctionRef<Affine(const Integer&)> branch);
  Affine calculated(rules::Op op, const Affine& a, const Affine& b);
  Affine with_number(rules::Op op, const Affine& a, const Integer& b);
  Affine masked(const Affine& a, const Integer& mask);
  Affine extreme(const rules::Node& node);
  Affine total(const rules::Node& node, std::size_t from);
  Formula is_beyond(const Affine& sum, const rules::Expr& end, int sign);
  Formula is_in(const Affine& sum, const rules::Node& source);

  const std::vector<std::string>& names_;
  Budget& budget_;
  Reservation memory_;
  double bytes_ = 0;
  std::map<rules::Slot, Affine> slots_;
  std::vector<Binder> binders_;  // By variable.
  std::vector<Range> ranges_;    // Likewise.
  std::optional<std::size_t> outermost_;
  Formula failures_;
};

}  // namespace whowins::present
