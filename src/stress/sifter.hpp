#pragma once

#include "stress/space.hpp"

namespace whowins::stress {

struct Sifted {
  /// From the corner of the ranges that is nearest to 0.
  States near{};
  /// Others, from all over the ranges, in random order.
  States far{};
  /// Whether the two hold every wanted state.
  bool is_complete = false;
};

/// Finds the states that pass a filter, even one in millions: `count` or more, unless there are no
/// more or the time runs out. The far ones keep to `most_sets` sets of parameters.
Sifted sift(const Space& space, std::size_t count, std::size_t most_sets, Random& random,
            Budget budget);

}  // namespace whowins::stress
