#pragma once

#include "check/periodic_table.hpp"
#include "discover/sample_table.hpp"
#include "discover/task.hpp"

namespace whowins::discover {

/// For one heap, perhaps with `player`, and for all games with splits.
Finding find_period(const Task& task, Budget& budget);
/// For a heap beside bounded coordinates, where other methods often have simpler words.
Finding find_period_with_phases(const Task& task, Budget& budget);
/// For one heap that moves cut up: it goes on for as long as the budget does.
Finding find_long_period(const Task& task, Budget& budget);

/// A period that a table of one coordinate shows many times over, with no proof.
std::optional<check::PeriodicTable> guess_period(const SampleTable& sample, check::Value value);

}  // namespace whowins::discover
