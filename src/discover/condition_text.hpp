#pragma once

#include <string>
#include <vector>

#include "check/integer_set.hpp"
#include "check/linear_solution.hpp"
#include "present/sum_text.hpp"

namespace whowins::discover {

using Names = std::vector<std::string>;

using present::sum_text;
/// A sum in the rule language, in brackets unless it is one name or number.
std::string factor_text(const Affine& sum, const Names& names);

/// The union of `pieces`, whose hidden variables must have `quotients`, in the rule language.
check::Alternatives condition_text(const std::vector<check::Conjunction>& pieces,
                                   const Names& names);

/// A short condition that holds on `wanted`, and nowhere else in `care`.
check::Alternatives condition_text(const check::IntegerSet& wanted, const check::IntegerSet& care,
                                   const Names& names);

}  // namespace whowins::discover
