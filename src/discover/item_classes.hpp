#pragma once

#include "check/list_summary.hpp"

namespace whowins::discover {

/// Ways to sort the items into classes, fewest first. Each tells apart what the rules and `more`, a
/// list of expressions from `LocalRules::read`, test of one item. They name a sum if those use it.
std::vector<check::Classes> item_classes(const check::LocalRules& local,
                                         const std::vector<rules::Expr>& more, Budget& budget);

/// With a name for the sum of the items.
check::Classes with_sum(check::Classes classes, const check::LocalRules& local);

}  // namespace whowins::discover
