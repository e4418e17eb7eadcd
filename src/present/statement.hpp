#pragma once

#include <string>

#include "check/checked.hpp"

/// Solutions for a person to read: lines, with no newline after the last.
namespace whowins::present {

/// It is true of any certificate that passes, also one that no finder would write. Throws
/// `check::Rejected` if the certificate's `reading` does not say what its automaton does.
std::string statement_of(const check::Checked& checked, Budget& budget);

/// The same words for a guess. `names` are those of the coordinates.
std::string statement_of(const check::LinearSolution& solution);
std::string statement_of(const check::PeriodicTable& table, const std::vector<std::string>& names);

/// As one expression, with a separator such as " or ".
std::string joined(const check::Alternatives& alternatives, const std::string& separator);

}  // namespace whowins::present
