#pragma once

#include <algorithm>
#include <vector>

#include "core/integer.hpp"

namespace whowins {

/// The sum of `constant` and each variable times its coefficient. Variables are numbered from 0,
/// and missing coefficients are 0.
struct Affine {
  std::vector<Integer> coefficients;
  Integer constant{};

  static Affine number(Integer value) { return {{}, std::move(value)}; }

  [[nodiscard]] Integer at(std::size_t variable) const {
    return variable < coefficients.size() ? coefficients[variable] : 0;
  }
  /// Those whose coefficient is not 0.
  [[nodiscard]] std::vector<int> variables() const {
    std::vector<int> used;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      if (coefficients[i] != 0) used.push_back(static_cast<int>(i));
    }
    return used;
  }
  [[nodiscard]] bool is_constant() const {
    return std::ranges::all_of(coefficients, [](const Integer& factor) { return factor == 0; });
  }
  /// With `meanings[i]` put in for each variable i.
  [[nodiscard]] Affine of(const std::vector<Affine>& meanings) const {
    Affine sum = number(constant);
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      if (coefficients[i] != 0) sum = sum + coefficients[i] * meanings.at(i);
    }
    return sum;
  }

  friend Affine operator+(Affine a, const Affine& b) {
    a.coefficients.resize(std::max(a.coefficients.size(), b.coefficients.size()));
    for (std::size_t i = 0; i < b.coefficients.size(); ++i) a.coefficients[i] += b.coefficients[i];
    a.constant += b.constant;
    return a;
  }
  friend Affine operator*(const Integer& factor, Affine a) {
    for (Integer& coefficient : a.coefficients) coefficient *= factor;
    a.constant *= factor;
    return a;
  }
  friend Affine operator-(Affine a, const Affine& b) { return std::move(a) + -1 * b; }
  friend Affine operator+(Affine a, const Integer& b) { return std::move(a) + number(b); }
  friend Affine operator-(Affine a, const Integer& b) { return std::move(a) + number(-b); }
  friend bool operator==(const Affine& a, const Affine& b) {
    return a.constant == b.constant && (a - b).is_constant();
  }
};

/// `factor` times one variable, plus `constant`.
inline Affine term(std::size_t variable, Integer factor = 1, Integer constant = 0) {
  Affine sum{std::vector<Integer>(variable + 1), std::move(constant)};
  sum.coefficients.back() = std::move(factor);
  return sum;
}

}  // namespace whowins
