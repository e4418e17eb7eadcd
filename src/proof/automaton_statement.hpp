#pragma once

#include <string>

#include "proof/automaton_reading.hpp"

namespace whowins::proof {

/// `solution` in the words of `reading`. Throws `Rejected` unless they are proved to say the same.
std::string statement_of(const AutomaticSolution& solution, const Reading& reading,
                         const AutomaticGame& game, const Subject& subject, Budget& budget);
/// The bare automata, for when no reading fits.
std::string statement_of(const AutomaticSolution& solution, const NaturalGame& game,
                         const Subject& subject, Budget& budget);

/// "x, y - 1": the numbers that the automata read.
std::string track_names(const NaturalGame& game, const Subject& subject);

}  // namespace whowins::proof
