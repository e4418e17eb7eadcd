// Retrograde analysis on whole sets of states: layer t holds those where the game lasts exactly t
// turns. It finishes only when some bound holds for every game that is not drawn, but then it needs
// no guess, and takes loops and symbolic parameters in its stride. Tested in
// tests/proof/linear_test.cpp.

#include "discover/layers.hpp"

namespace whowins::discover {

using check::IntegerSet;

Layers find_layers(const check::LinearGame& game, std::size_t most, std::int64_t steps,
                   Budget& budget) {
  Layers layers;
  try {
    const check::SetContext::Watch watch(game.context(), budget, steps);
    IntegerSet open = game.domain;
    check::Layer layer{.won = game.over_won, .lost = game.over_lost};
    while (!layer.is_empty()) {
      if (layers.found.size() == most) return layers;
      open = (open - layer.won - layer.lost).simplified();
      layer = check::next_layer(game, layers.found.emplace_back(layer), open);
    }
    layers.is_complete = true;
  } catch (const OutOfSteps&) {
    budget.check();
  }
  return layers;
}

check::LinearSolution solution_by_layers(const check::LinearGame& game, const Layers& layers,
                                         const Names& names) {
  check::LinearSolution solution;
  IntegerSet open = game.domain;
  for (int turns = 0; const check::Layer& layer : layers.found) {
    for (const Outcome outcome : {Outcome::lose, Outcome::win}) {
      const IntegerSet& states = outcome == Outcome::lose ? layer.lost : layer.won;
      if (states.is_empty()) continue;
      solution.cases.push_back({condition_text(states, open, names), outcome, turns});
      open = (open - states).simplified();
    }
    ++turns;
  }
  solution.otherwise = open.is_empty() ? Outcome::unknown : Outcome::draw;
  return solution;
}

std::optional<IntegerSet> extrapolate_losses(const check::LinearGame& game, const Layers& layers) {
  std::vector<IntegerSet> losses;
  for (const check::Layer& layer : layers.found) {
    if (!layer.lost.is_empty()) losses.push_back(layer.lost);
  }
  if (losses.size() < 3) return std::nullopt;
  const std::size_t own = game.width();
  const Position from = losses[losses.size() - 2].smallest_point().value();
  const Position to = losses.back().smallest_point().value();
  // The variables are a state of the last layer, a later state, and the number of steps between.
  check::Conjunction repeat{.hidden = 1, .non_negative = {term(2 * own)}};
  for (std::size_t i = 0; i < own; ++i) {
    repeat.zero.push_back(term(i) + term(2 * own, to[i] - from[i]) - term(own + i));
  }
  IntegerSet all = losses.back().with_free(own, own).where(repeat).without(0, own) & game.domain;
  for (const IntegerSet& layer : losses) all = all | layer;
  return all;
}

}  // namespace whowins::discover
