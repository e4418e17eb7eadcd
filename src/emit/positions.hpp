#pragma once

#include "emit/grid.hpp"
#include "emit/method.hpp"

/// What the searches of reached positions share.
namespace whowins::emit {

/// Defines `Position`, `Move`, `ending_of(position)` and `list_moves(position, moves)`. A move has
/// the position that it leads `to`, and with scores a `gain`. Where Grundy values meet splits, a
/// move is a run of entries: each part with its `copies`, and then one with none.
std::string define_positions(const Task& task, Writer& writer);

/// Defines `nodes`, a vector of `Node`, and `number_of(position)`, a place in it. Without a grid,
/// positions are hashed.
MethodText define_numbering(const Task& task, Grid* grid, Writer& writer);

/// Each defines `Node`, and after the numbering `Value search(const Position&)`.
struct SearchText {
  std::string node;
  std::string search;
};
SearchText memo_text(const Task& task);
SearchText retrograde_text(const Task& task);

}  // namespace whowins::emit
