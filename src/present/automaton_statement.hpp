#pragma once

#include <string>

#include "present/automaton_reading.hpp"

namespace whowins::present {

/// `solution` in the words of `reading`. Throws `Rejected` unless they are proved to say the same.
std::string statement_of(const check::AutomaticSolution& solution, const check::Reading& reading,
                         const check::AutomaticGame& game, const check::Subject& subject,
                         Budget& budget);
/// The bare automata, for when no reading fits.
std::string statement_of(const check::AutomaticSolution& solution, const check::NaturalGame& game,
                         const check::Subject& subject, Budget& budget);

/// "x, y - 1": the numbers that the automata read.
std::string track_names(const check::State& origin, const check::Subject& subject);

}  // namespace whowins::present
