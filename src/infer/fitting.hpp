#pragma once

#include "infer/atoms.hpp"

/// Short expressions that are right on all the examples `within` a set.
namespace whowins::infer {

struct Fit {
  std::string text;
  int cost = 0;
};

/// A condition that holds just where `wanted` does, of at most so many atoms.
std::optional<Fit> fit_condition(const Atoms& atoms, const Mask& within, const Mask& wanted,
                                 int most_atoms, Budget& budget);

/// One term, or a sum of at most a few terms with small factors.
std::optional<Fit> fit_sum(const Lesson& lesson, const std::vector<Term>& terms, const Mask& within,
                           Budget& budget);

}  // namespace whowins::infer
