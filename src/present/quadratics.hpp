#pragma once

#include <optional>
#include <string>

#include "check/subject.hpp"

namespace whowins::present {

/// A comparison that comes down to the sign of A u² + B u v + C v², as a condition with no product
/// but under an `isqrt`. It splits `min`, `max`, `abs` and `? :` into cases. Null for anything
/// else.
rules::Expr without_quadratic(const rules::Node& comparison);

/// For a formula that holds `A max(x, y)² + B x y + C min(x, y)² < 0`, of numbers that are not
/// negative: a sentence on the ratio that this bounds.
std::optional<std::string> ratio_words(const rules::Expr& formula, const check::Subject& subject,
                                       const check::State& least);

}  // namespace whowins::present
