#pragma once

#include <optional>
#include <vector>

#include "discover/condition_text.hpp"
#include "proof/linear_conditions.hpp"

namespace whowins::discover {

/// The first layers of a game, from layer 0 on.
struct Layers {
  std::vector<proof::Layer> found;
  /// Whether all the other states are drawn.
  bool is_complete = false;
};

/// It stops early, with what it has, after `operations` of isl's steps.
Layers find_layers(const shape::LinearGame& game, std::size_t most, std::uint64_t operations,
                   Budget& budget);

/// For complete layers.
proof::LinearSolution solution_by_layers(const shape::LinearGame& game, const Layers& layers,
                                         const Names& names);

/// A guess at all the lost states: those of the layers, with the last repeated for ever by the step
/// between the last two. It finds periods too long for any table.
std::optional<shape::IntegerSet> extrapolate_losses(const shape::LinearGame& game,
                                                    const Layers& layers);

}  // namespace whowins::discover
