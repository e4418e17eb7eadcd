#pragma once

#include "discover/task.hpp"

/// Proofs that rest on facts about values that are not linear: see check/facts.hpp.
namespace whowins::discover {

/// A formula, where the rules or its remainders by parameters are not linear.
Finding find_formula_by_facts(const Task& task, Budget& budget);

/// An automaton, where the rules are not linear.
Finding find_automaton_by_facts(const Task& task, Budget& budget);

}  // namespace whowins::discover
