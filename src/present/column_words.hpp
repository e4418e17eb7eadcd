#pragma once

#include <optional>
#include <string>

#include "automata/automaton.hpp"

namespace whowins::present {

/// A condition, to follow "exactly when", on how many ones each column of bits holds, if one is
/// proved to say the same as `states`. `numbers` names the tracks: "a, b and c".
std::optional<std::string> column_words(const automata::Automaton& states,
                                        const std::string& numbers, Budget& budget);

}  // namespace whowins::present
