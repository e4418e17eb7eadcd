#pragma once

#include <optional>
#include <set>
#include <vector>

#include "check/subject.hpp"

namespace whowins::proof {

/// The places where some expressions over a state may change their minds, however far from 0.
class Landmarks {
 public:
  Landmarks(const check::Subject& subject, Budget& budget) : subject_(subject), budget_(budget) {}

  /// Notes its numbers and comparisons. It may be null, and may use the names of a loop.
  void read(const rules::Expr& expr);
  /// The same for all of the subject's rules.
  void read_rules();
  void add(const Integer& number) { numbers_.insert(number); }

  /// `from` with one variable changed: to each number, and to where each comparison turns.
  /// They need not be in range.
  void for_each_near(const check::State& from, std::size_t variable,
                     FunctionRef<void(const check::State&)> visit);

  /// The same state, with each variable in turn brought into its declared range.
  check::State fitted(check::State state);

 private:
  /// None where it has no value.
  std::optional<Integer> value_at(const rules::Expr& expr, const check::State& state);
  std::optional<check::State> turn_of(const rules::Expr& test, check::State from,
                                      std::size_t variable, int sign);

  const check::Subject& subject_;
  Budget& budget_;
  std::set<Integer> numbers_;
  std::vector<rules::Expr> tests_;
};

}  // namespace whowins::proof
