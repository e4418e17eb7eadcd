#pragma once

#include "rules/bind.hpp"
#include "rules/evaluator.hpp"

namespace whowins::solve {

struct Start {
  /// There may be none. The first player is to move.
  Parts parts{};
  /// Whether pairs of equal parts were left out, which keeps only the Grundy value.
  bool has_cancelled = false;
};

/// Whether the rules have a `start` that the parameters alone decide.
bool has_own_start(const rules::Rules& rules);

/// `evaluator` has a value for each name that `rule` uses. Throws if a part is out of range.
Start start_by(const rules::MoveRule& rule, const rules::Rules& rules, rules::Evaluator& evaluator,
               Budget& budget);
/// For a query, which needs at least one part.
Parts start_for(const rules::Rules& unbound, const rules::Arguments& arguments, Budget& budget);

}  // namespace whowins::solve
