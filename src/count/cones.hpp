#pragma once

#include <vector>

#include "core/affine.hpp"
#include "core/budget.hpp"

namespace whowins::count {

using Vector = std::vector<Integer>;

Integer dot(const Vector& a, const Vector& b);

/// The points `apex` plus any natural number of each edge, counted `sign` times.
struct Cone {
  int sign = 1;
  Vector apex;
  std::vector<Vector> edges;
};

/// Cones whose generating functions add up to that of the integer points at which no form is
/// negative. Those must be bounded, and each form must have `dimension` coefficients.
std::vector<Cone> cones_of(const std::vector<Affine>& non_negative, std::size_t dimension,
                           Budget& budget);

}  // namespace whowins::count
