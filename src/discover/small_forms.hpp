#pragma once

#include <vector>

#include "discover/sample_table.hpp"

namespace whowins::discover {

/// A coefficient for each axis of a table.
using Form = std::vector<int>;

/// At least `enough` forms where there are so many, the simplest first. Of the multiples of a form
/// there is only one.
std::vector<Form> small_forms(const SampleTable& table, std::size_t enough = 45);

int value_of(const Form& form, const SampleTable::Offsets& offsets);

/// The form over a state that has the same value as `form` has over its offsets.
Affine over_states(const Form& form, const SampleTable& table);

}  // namespace whowins::discover
