#pragma once

#include <optional>

#include "automata/automaton.hpp"
#include "rules/expression.hpp"

namespace whowins::present {

/// The absolute value of `multiplier`, times √`radicand`, over `divisor`.
struct Surd {
  rules::Expr multiplier;
  Integer radicand;
  Integer divisor;

  /// The root of `square`, if that is a number times an expression squared, perhaps over a number:
  /// `5*n*n`, `2*(x - y)**2` or `n*n / 2`. Its `isqrt` is the floor of the result.
  static std::optional<Surd> root_of(const rules::Expr& square);

  /// √`radicand`, if that is whole.
  [[nodiscard]] std::optional<Integer> whole_root() const;
  /// For an irrational one: the numeration with the fewest digits in which it can be read.
  [[nodiscard]] std::optional<automata::Numeration> numeration() const;
  /// For an irrational one: `result` is its floor, where the multiplier is `number`. None if it
  /// cannot be read in this numeration.
  std::optional<automata::Automaton> floor(automata::Variable number, automata::Variable result,
                                           automata::Numeration numeration, Budget& budget) const;
};

}  // namespace whowins::present
