#pragma once

#include "emit/model.hpp"

/// A list in the position as a few numbers, so that a table can hold it. Each is given a model
/// whose moves test their own targets, and gives it anew unless the list is used in another way.
namespace whowins::emit {

/// A list that only loses items at its ends is two places in the start's list.
std::optional<Model> with_stretch(Model model, std::size_t coordinate, Budget& budget);
/// A list that only loses items, or gains ones that it lacks, is a bit for each.
std::optional<Model> with_mask(Model model, std::size_t coordinate, Budget& budget);

// These serve both.

/// A coordinate's first value, if only the start is asked about, all its parts have that value,
/// and no limit depends on the coordinate.
Expr fixed_start(const Model& model, std::size_t coordinate);
/// Writes out the `let` names for lists that are made from this one, and drops its sorting.
void expose_edits(Model& model, std::size_t coordinate);
/// Puts `numbers` in the place of a coordinate, with these values at the start. The moves have been
/// changed already.
void replace_coordinate(Model& model, std::size_t coordinate,
                        const std::vector<Declaration>& numbers, const std::vector<Expr>& first);
Declaration new_coordinate(Model& model, const Declaration& list, const std::string& prefix,
                           const Expr& lowest, const Expr& highest);

}  // namespace whowins::emit
