#pragma once

#include <optional>

#include "check/certificate.hpp"

namespace whowins::proof {

/// What a certificate says of single states, read off it directly: by the evaluator, an automaton
/// or a table. Both arguments must outlive this.
class Labels {
 public:
  Labels(check::Subject& subject, const check::Certificate& certificate, Budget& budget);

  /// For a state in the declared ranges, of any size. What it does not say stays unknown.
  Verdict at(const check::State& state, Budget& budget) const;
  /// Set for a linear solution.
  [[nodiscard]] const std::optional<check::Formulas>& formulas() const { return formulas_; }

 private:
  Verdict at(const check::LinearSolution&, const check::State&, Budget&) const;

  const check::Subject& subject_;
  const check::Solution& solution_;
  std::optional<check::Formulas> formulas_;
};

}  // namespace whowins::proof
