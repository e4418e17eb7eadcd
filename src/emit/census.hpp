#pragma once

#include "emit/estimate.hpp"

/// How many positions play reaches.
namespace whowins::emit {

/// A bound from the shape of the moves, for so many questions. `volume` counts the ways to choose
/// the coordinates that are numbers.
double positions_by_shape(const Model& model, const Facts& input, double questions, double volume);

struct Census {
  double positions = 0;
  double moves = 0;
  /// Some of the positions, as `load_of` takes them.
  std::vector<std::vector<Integer>> samples{};
};

/// The most that the start reaches, for extreme and random inputs, by a short search. None if that
/// search does not finish.
std::optional<Census> census_by_trial(const Model& model, const Facts& input, Budget& budget);

}  // namespace whowins::emit
