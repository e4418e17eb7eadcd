#pragma once

#include "emit/model.hpp"

namespace whowins::emit {

/// The tests that put `value` in the range of a coordinate, with `earlier` for the coordinates.
std::vector<Expr> range_tests(Model& model, const Declaration& coordinate, const Expr& value,
                              const rules::Substitution& earlier);

/// The moves, each with those tests of its targets that are not proved. Notes the `passed_ends`.
std::vector<rules::MoveRule> tested_moves(Model& model, Budget& budget);

}  // namespace whowins::emit
