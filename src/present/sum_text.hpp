#pragma once

#include <string>
#include <vector>

#include "core/affine.hpp"

namespace whowins::present {

/// A sum in the rule language, such as "2*x - y + 1".
std::string sum_text(const Affine& sum, const std::vector<std::string>& names);

/// That `sum` is 0, or with `or_more` at least 0, with no variable subtracted: "x + 1 > 2*y".
std::string comparison_text(const Affine& sum, bool or_more, const std::vector<std::string>& names);

}  // namespace whowins::present
