#pragma once

#include "emit/estimate.hpp"

/// How many positions play reaches.
namespace whowins::emit {

/// A bound from the shape of the moves, for so many questions. `volume` counts the ways to choose
/// the coordinates that are numbers.
double positions_by_shape(const Model& model, const Facts& input, double questions, double volume);

/// What the searches for one whole input come to.
struct Census {
  double searches = 0;
  double positions = 0;
  double moves = 0;
  /// The moves that are followed: a win looks no further.
  double lookups = 0;
  /// The most at one time: of positions, and of moves that wait their turn.
  double held = 0;
  double waiting = 0;
  /// In a position, on average.
  double numbers = 0;
  /// Some of the positions, as `load_of` takes them.
  std::vector<std::vector<Integer>> samples{};
};

/// The most, over extreme and random inputs at the limits. None if a search of one takes too long.
std::optional<Census> census_by_trial(const Model& model, bool stops_at_a_win, Budget& budget);

}  // namespace whowins::emit
