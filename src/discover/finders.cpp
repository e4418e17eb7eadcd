#include "discover/task.hpp"

namespace whowins::discover {

const std::vector<Finder>& finders() {
  static const std::vector<Finder> table{};
  return table;
}

}  // namespace whowins::discover
