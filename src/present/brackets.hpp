#pragma once

#include <string>

namespace whowins::present {

/// `statement`, with a claim as its user `typed` it wherever it is the whole of a formula, if it
/// lost some brackets when it was `printed`.
std::string with_brackets_kept(const std::string& statement, const std::string& printed,
                               const std::string& typed);

}  // namespace whowins::present
