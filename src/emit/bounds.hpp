#pragma once

#include "emit/model.hpp"

/// How far play can go from the positions that a problem asks about.
namespace whowins::emit {

/// One part of one move by one player, and what is known as it is made.
struct Step {
  Facts facts;
  const rules::MoveRule* move;
  const std::vector<Expr>* target;

  /// How much a coordinate rises; for a list, its length.
  Range change(const Declaration& coordinate, std::size_t index);
};

/// From any position within `bounds`.
std::vector<Step> steps_of(const Model& model, const Facts& input,
                           const std::vector<Shape>& bounds);

/// Bounds on the coordinates of the start, and of the positions that `output` names.
std::vector<Shape> asked_bounds(const Model& model, const Facts& input);
/// Wider bounds that no move leaves.
std::vector<Shape> closed_bounds(const Model& model, const Facts& input);
/// Sets `longest_play`, `reached` and `score`.
void bound_play(Model& model, Budget& budget);

/// A bound on `end` in terms of the input alone, wherever the coordinates are in their ranges. Null
/// if it finds none.
Expr outer_end(const Model& model, const Expr& end, bool is_high);

}  // namespace whowins::emit
