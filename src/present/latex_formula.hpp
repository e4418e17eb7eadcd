#pragma once

#include <string>
#include <string_view>

#include "rules/rules.hpp"

namespace whowins::present {

/// For math mode, with amsmath.
std::string latex_of(const rules::Expr& expr, const rules::Rules& rules);
/// A name from the rules, for math mode.
std::string latex_name(std::string_view name);
/// Any ASCII text, so that LaTeX takes none of it for a command.
std::string latex_text(std::string_view text);

}  // namespace whowins::present
