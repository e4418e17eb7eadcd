#pragma once

#include "rules/rules.hpp"

namespace whowins::shape {

/// The same game, but a move that chooses an item of a `sorted` list tries only the first of equal
/// ones, where the others plainly lead to the same position.
rules::Rules without_equal_choices(rules::Rules rules);

}  // namespace whowins::shape
