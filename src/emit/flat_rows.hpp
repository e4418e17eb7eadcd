#pragma once

#include "emit/model.hpp"

namespace whowins::emit {

/// See `Model::flat_rows`.
std::map<Slot, int> flat_rows_of(const Model& model);

}  // namespace whowins::emit
