#include "discover/automaton_finder.hpp"
#include "discover/linear_finder.hpp"
#include "discover/period_finder.hpp"
#include "discover/task.hpp"

namespace whowins::discover {

std::span<const Finder> finders() {
  static constexpr Finder table[]{
      {"period", find_period},
      {"linear", find_linear_proof},
      {"remainder by parameters", find_symbolic_remainder},
      {"period with phases", find_period_with_phases},
      {"automaton", find_automaton},
      {"long period", find_long_period},
  };
  return table;
}

}  // namespace whowins::discover
