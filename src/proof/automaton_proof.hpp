#pragma once

#include <memory>
#include <optional>

#include "proof/automaton_reading.hpp"

namespace whowins::proof {

/// An unchecked proof. The automata number their variables as `NaturalGame` does.
std::unique_ptr<Proof> automaton_proof(const SharedSubject& subject, AutomaticSolution solution,
                                       std::optional<Reading> reading);

std::unique_ptr<Proof> read_automaton_proof(const SharedSubject& subject, Value value,
                                            const Json& body, Budget& budget);

}  // namespace whowins::proof
