#pragma once

#include <optional>
#include <vector>

#include "core/box.hpp"
#include "core/position.hpp"

namespace whowins::search {

/// What is wanted beside the outcome.
struct Needs {
  bool move = false;
  bool all_moves = false;
  bool turns = false;
  bool grundy = false;
  bool score = false;  // Rules with scores always have it, and no other measure.
};

/// Moves may leave it.
using Window = BoxOf<Integer>;

/// What an engine is asked to solve, all in one go so that work is shared.
struct Request {
  /// Each is one position, or a sum. All lie in the declared ranges.
  std::vector<Parts> games{};
  /// Its cells outside the declared ranges are skipped.
  std::optional<Window> window{};
  Needs needs{};

  [[nodiscard]] bool has_sums() const;
  /// Each part of each game, and then each cell of the window, in range or not.
  Next for_each_position(FunctionRef<Next(const Position&)> visit) const;
  /// The smallest window around all of it, which must not be empty.
  [[nodiscard]] Window hull() const;
};

}  // namespace whowins::search
