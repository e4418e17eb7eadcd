#include "discover/automaton_finder.hpp"
#include "discover/linear_finder.hpp"
#include "discover/period_finder.hpp"
#include "discover/task.hpp"

namespace whowins::discover {

const std::vector<Finder>& finders() {
  static const std::vector<Finder> table{
      find_period,    find_linear_proof, find_symbolic_remainder, find_period_with_phases,
      find_automaton,
  };
  return table;
}

}  // namespace whowins::discover
