#include "discover/automaton_finder.hpp"
#include "discover/linear_finder.hpp"
#include "discover/task.hpp"

namespace whowins::discover {

const std::vector<Finder>& finders() {
  static const std::vector<Finder> table{
      find_linear_proof,
      find_automaton,
  };
  return table;
}

}  // namespace whowins::discover
