#pragma once

#include <optional>

#include "discover/natural_table.hpp"
#include "discover/sample_table.hpp"

/// Tables to learn automata from, made by the search engines.
namespace whowins::discover {

/// The part of `table` from its centre upward, which must be the `least` state.
NaturalTable as_natural(const SampleTable& table, check::Value value, const check::State& least);

/// The lost cells of a box of about so many `rows`, if an engine can list them without visiting the
/// rest. That is how a game of two heaps gets a side of 100,000.
std::optional<NaturalTable> list_lost(const Study& subject, const check::NaturalGame& game,
                                      std::int64_t rows, Budget& budget);

}  // namespace whowins::discover
