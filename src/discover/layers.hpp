#pragma once

#include <optional>
#include <vector>

#include "check/linear_conditions.hpp"
#include "discover/condition_text.hpp"

namespace whowins::discover {

/// The first layers of a game, from layer 0 on.
struct Layers {
  std::vector<check::Layer> found;
  /// Whether all the other states are drawn.
  bool is_complete = false;
};

/// It stops early, with what it has, after so many `steps`.
Layers find_layers(const check::LinearGame& game, std::size_t most, std::int64_t steps,
                   Budget& budget);

/// For complete layers.
check::LinearSolution solution_by_layers(const check::LinearGame& game, const Layers& layers,
                                         const Names& names);

/// A guess at all the lost states: those of the layers, with the last repeated for ever by the step
/// between the last two. It finds periods too long for any table.
std::optional<check::IntegerSet> extrapolate_losses(const check::LinearGame& game,
                                                    const Layers& layers);

}  // namespace whowins::discover
