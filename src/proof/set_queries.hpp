#pragma once

#include "check/integer_set.hpp"

/// What guessing and answering ask of sets. The checker needs none of it.
namespace whowins::proof {

std::optional<Position> any_point(const check::IntegerSet& set);

/// The set must be finite.
Next for_each_point(const check::IntegerSet& set, FunctionRef<Next(const Position&)> visit);

/// Of a finite set. It takes a step for each line of points, in the direction that has fewest.
Integer count_points(const check::IntegerSet& set);

/// A simpler set that agrees with `set` inside `known`.
check::IntegerSet given(const check::IntegerSet& set, const check::IntegerSet& known);

/// The pieces with their `quotients` filled in, which may take more of them.
std::vector<check::Conjunction> explicit_pieces(const check::IntegerSet& set);

}  // namespace whowins::proof
