#pragma once

#include <optional>
#include <string>

#include "check/checked.hpp"

namespace whowins::present {

/// One Graphviz graph of a proof's automata, without their dead states. None for another method.
std::optional<std::string> to_dot(const check::Checked& checked);

}  // namespace whowins::present
