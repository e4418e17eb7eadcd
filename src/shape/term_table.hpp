#pragma once

#include <optional>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::shape {

/// An aggregate as that of the places from `first` to `last` of a list that begins at `start`.
struct TermTable {
  Datum terms;
  std::int64_t start;
  rules::Expr first;
  rules::Expr last;
};

/// For a `sum`, `min` or `max` over a stretch of some data, whose terms depend on nothing else, as
/// in `sum(S[i] == '1' for i in l..r)`. Where a stretch leaves the table, the terms are not known.
std::optional<TermTable> term_table(const rules::Node& aggregate, const rules::Rules& rules,
                                    Budget& budget);

}  // namespace whowins::shape
