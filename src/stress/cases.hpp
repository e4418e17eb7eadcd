#pragma once

#include "stress/oracle.hpp"

namespace whowins::stress {

struct Case {
  State state;
  Outcome outcome;
};

struct Suite {
  /// Smallest first, and all different. Fewer than were asked for only in small ranges, or where
  /// some are unsolved or too hard to find.
  std::vector<Case> cases;
  /// Every case up to this one is there.
  State last_of_the_small;
  /// The smallest case that was considered and could not be solved.
  std::optional<State> unsolved;
  /// The filter let far too few through, and the ranges may hold more.
  bool is_too_thin = false;
};

/// Small cases, and hard ones from the solution's own shape, with each outcome as well represented
/// as it can be. The neighbours of any `failures` are among them; with none, it first looks for
/// proofs.
Suite make_suite(const Space& space, Oracle& oracle, std::size_t count, const States& failures,
                 Random& random, const Budget& budget);

}  // namespace whowins::stress
