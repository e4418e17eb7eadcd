#include "discover/automaton_finder.hpp"
#include "discover/enclosed_finder.hpp"
#include "discover/linear_finder.hpp"
#include "discover/period_finder.hpp"
#include "discover/task.hpp"
#include "discover/value_finder.hpp"

namespace whowins::discover {

std::span<const Finder> finders() {
  static constexpr Finder table[]{
      {"period", find_period},
      {"linear", find_linear_proof, false, true},
      {"remainder by parameters", find_symbolic_remainder},
      {"period with phases", find_period_with_phases},
      {"formula by facts", find_formula_by_facts},
      {"values in bits", find_values_in_bits, true},
      {"automaton", find_automaton, true},
      {"automaton by facts", find_automaton_by_facts, true},
      {"long period", find_long_period},
  };
  return table;
}

}  // namespace whowins::discover
