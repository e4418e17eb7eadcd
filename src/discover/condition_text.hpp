#pragma once

#include <string>
#include <vector>

#include "proof/linear_solution.hpp"
#include "shape/integer_set.hpp"

namespace whowins::discover {

using Names = std::vector<std::string>;

/// A sum in the rule language, such as "2*x - y + 1".
std::string sum_text(const shape::Affine& sum, const Names& names);
/// The same, in brackets unless it is one name or number.
std::string factor_text(const shape::Affine& sum, const Names& names);

/// The union of `pieces`, whose hidden variables must have `quotients`, in the rule language.
proof::Alternatives condition_text(const std::vector<shape::Conjunction>& pieces,
                                   const Names& names);

/// A short condition that holds on `wanted`, and nowhere else in `care`.
proof::Alternatives condition_text(const shape::IntegerSet& wanted, const shape::IntegerSet& care,
                                   const Names& names);

}  // namespace whowins::discover
