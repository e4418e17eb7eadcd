#pragma once

#include <optional>

#include "check/automatic_solution.hpp"
#include "discover/natural_table.hpp"

namespace whowins::discover {

/// Where the order of three or more heaps makes no difference: a linear formula for those that are
/// in rising order, which takes far fewer pieces than one for every order.
std::optional<check::Reading> guess_sorted(const NaturalTable& table, const check::State& least,
                                           Study& subject, Budget& budget);

}  // namespace whowins::discover
