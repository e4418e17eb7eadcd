#pragma once

#include <map>

#include "automata/automaton.hpp"

namespace whowins::automata {

/// A constant plus multiples of variables.
struct Linear {
  std::map<Variable, Integer> factors{};  // None is zero.
  Integer constant{};

  static Linear of(Variable variable) { return {{{variable, 1}}, 0}; }
  static Linear number(Integer value) { return {{}, std::move(value)}; }

  friend Linear operator+(Linear a, const Linear& b);
  friend Linear operator*(const Integer& factor, const Linear& a);
  friend Linear operator-(Linear a, const Linear& b) { return std::move(a) + -1 * b; }
  friend Linear operator+(Linear a, const Integer& b) { return std::move(a) + number(b); }
  bool operator==(const Linear&) const = default;
};

// The constant may have any size. Large factors make large automata, and are refused.
Automaton is_zero(const Linear& sum, Numeration numeration, Budget& budget);
Automaton is_at_least_zero(const Linear& sum, Numeration numeration, Budget& budget);

}  // namespace whowins::automata
