#pragma once

#include <string>

#include "check/subject.hpp"

namespace whowins::present {

/// A `theorem` environment that says `statement` of `scope`, with its formulas typeset.
std::string to_latex(const std::string& scope, const std::string& statement,
                     check::Subject& subject);

}  // namespace whowins::present
