#pragma once

#include "emit/bounds.hpp"

/// Proofs that play ends.
namespace whowins::emit {

/// One loop of a table.
struct Axis {
  std::size_t coordinate;
  bool is_rising;  // The loop's own direction, which is against that of the moves.
};

/// Loops over all the coordinates, outermost first, that come to every target before its source.
std::optional<std::vector<Axis>> table_order(const Model& model, const std::vector<Step>& steps);

/// Whether no position can come again. It also looks at lists, at sums of coordinates, and at
/// conditions such as `A[j] > A[i]`.
bool is_free_of_loops(const Model& model, const std::vector<Step>& steps);

/// A bound on the moves in a play that repeats no position.
Integer longest_play_of(const Model& model, std::vector<Step>& steps);

}  // namespace whowins::emit
