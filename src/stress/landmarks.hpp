#pragma once

#include "automata/automaton.hpp"
#include "stress/space.hpp"

/// Points that a solution's own form singles out, between two corners.
namespace whowins::stress {

/// Members of `automaton`, with `origin` added, that go round one of its loops again and again.
/// The plainest loops come first, and of each the longest word that fits.
States round_the_loops(const automata::Automaton& automaton, const State& origin,
                       const State& lowest, const State& highest, std::size_t count,
                       Budget& budget);

/// Members of `region`, of every size, on each of its faces in turn.
States on_the_borders(const check::IntegerSet& region, const State& lowest, const State& highest,
                      std::size_t count, Random& random, Budget& budget);

}  // namespace whowins::stress
