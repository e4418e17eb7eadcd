#pragma once

#include "check/linear_game.hpp"

/// What must hold of a linear solution. All the sets are parts of the game's domain, and the game
/// has no splits.
namespace whowins::check {

/// The states whose claimed outcome does not follow from the rules and those of their targets.
/// If there are none and play always ends, the claim is true.
IntegerSet outcome_faults(const LinearGame& game, const IntegerSet& lost, const IntegerSet& drawn);

/// The same for Grundy values. `values` holds each state followed by its one claimed value.
IntegerSet grundy_faults(const LinearGame& game, const IntegerSet& values);

/// The lost states whose rank is negative, or from which some move has no reply that reaches a lost
/// state of lower rank. If there are none, the winner can end the game even where play can loop.
/// `ranks` holds each lost state followed by its one rank.
IntegerSet rank_faults(const LinearGame& game, const IntegerSet& ranks);

/// The states that are won, and lost, in exactly some number of turns.
struct Layer {
  IntegerSet won;
  IntegerSet lost;

  [[nodiscard]] bool is_empty() const { return won.is_empty() && lost.is_empty(); }
};

/// The layer after `last`. `open` is the domain without `last` and the layers before it.
Layer next_layer(const LinearGame& game, const Layer& last, const IntegerSet& open);

}  // namespace whowins::check
