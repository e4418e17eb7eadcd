#pragma once

#include <map>
#include <vector>

#include "problem/input.hpp"
#include "rules/evaluator.hpp"

namespace whowins::problem {

/// The values that the names of a problem have in one case, in an evaluator of the unbound rules.
class Names {
 public:
  Names(const rules::Rules& rules, Budget& budget);

  /// Forgets the values of a case, and keeps those of the header.
  void begin_case();
  /// Parameters that are not read get their defaults as soon as those can be worked out.
  void set(const rules::Field& field, const Datum& value);
  void set_all(const std::vector<rules::Field>& fields, const Record& record);
  [[nodiscard]] const Datum& value(rules::Slot slot) const { return *values_[slot]; }
  /// Whether each parameter and coordinate in `expr` has its value.
  [[nodiscard]] bool knows(const rules::Expr& expr) const;

  /// The same, but what it repeats in a loop for no reason, such as `sorted(A)`, is worked out.
  rules::Expr prepared(const rules::Expr& expr);

  rules::Evaluator evaluator;

 private:
  void keep(const rules::Declaration& declared, const Datum& value);
  void add_defaults();
  rules::Expr with_values(const rules::Expr& expr, bool of_the_case);

  const rules::Rules& rules_;
  Budget& budget_;
  std::vector<std::optional<Datum>> values_;
  std::vector<const rules::Declaration*> unread_;
  std::vector<rules::Slot> set_in_case_;
  std::map<rules::Expr, rules::Expr> by_header_;  // What all the cases share is prepared once.
  bool is_in_case_ = false;
};

/// The same error, with the place of the case in which it arose.
Error in_case(const Error& error, const Record& record, const std::string& source);

}  // namespace whowins::problem
