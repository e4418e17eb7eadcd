#pragma once

#include <optional>
#include <string>

#include "check/subject.hpp"

namespace whowins::present {

/// "n is odd, or is 2 to an odd power", for a formula over one name whose alternatives all have
/// such words, and which speaks of powers.
std::optional<std::string> power_words(const rules::Expr& formula, const check::Subject& subject);

}  // namespace whowins::present
