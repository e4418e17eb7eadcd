#pragma once

#include <array>
#include <vector>

#include "check/precision.hpp"
#include "rules/expression.hpp"

namespace whowins::discover {

/// The least common multiple of `first` and the numbers by which the formulas take remainders, as
/// far as a precision allows.
int modulus_for(const std::vector<rules::Expr>& formulas, int first = 1);

/// The reaches worth trying at an effort of `Task`, the cheapest first.
std::vector<int> reaches_for(int effort);

/// What one try may take, by effort. There is none at the last.
constexpr std::array<std::int64_t, 2> steps_for_facts{200'000'000, 1'000'000'000};

}  // namespace whowins::discover
