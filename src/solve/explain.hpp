#pragma once

#include <string>
#include <vector>

#include "rules/bind.hpp"

/// Help with rules that may not say what their author meant.
namespace whowins::solve {

/// Lines that tell whether the game is over here, its first moves, and its first dropped targets.
/// `rules` is bound.
std::vector<std::string> explain_position(const rules::Rules& rules, const Position& position,
                                          Budget& budget);

/// The parser's warnings, and one for each move that is dropped as out of range where it would
/// have passed a limit that an ending sets. Those are found by a brief look at small positions, if
/// `arguments` suffice.
std::vector<std::string> warnings_for(const rules::Rules& unbound,
                                      const rules::Arguments& arguments, const Budget& budget);

}  // namespace whowins::solve
