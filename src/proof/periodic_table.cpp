#include "proof/periodic_table.hpp"

#include <numeric>

namespace whowins::proof {

std::optional<Strip> Strip::of(const shape::LinearGame& game, std::size_t heap, int direction) {
  if (game.parameters > 0) return std::nullopt;
  Strip strip{heap, direction};
  Integer phases = 1;
  for (std::size_t i = 0; i < game.coordinates; ++i) {
    const std::optional<Integer> first =
        i == heap && direction < 0 ? game.domain.highest(i) : game.domain.lowest(i);
    const std::optional<Integer> last = i == heap ? first : game.domain.highest(i);
    if (!first || !last) return std::nullopt;
    const Integer size = *last - *first + 1;
    phases *= size;
    if (phases > most_phases) return std::nullopt;
    strip.corner.push_back(*first);
    strip.sizes.push_back(size.word());
  }
  return strip;
}

std::int64_t Strip::phases() const {
  return std::reduce(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies());
}

std::int64_t Strip::phase_of(const Position& position) const {
  std::int64_t phase = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (i != heap) phase = phase * sizes[i] + (position[i] - corner[i]).word();
  }
  return phase;
}

Position Strip::position_at(std::int64_t cell) const {
  Position position = corner;
  for (std::size_t i = sizes.size(); i-- > 0; cell /= sizes[i]) position[i] += cell % sizes[i];
  position[heap] = heap_at(cell);
  return position;
}

shape::Affine Strip::row_form(std::size_t first) const {
  return shape::term(first + heap, direction, corner[heap] * -direction);
}

std::int64_t PeriodicTable::cell_of(const Position& position) const {
  Integer row = strip.row_of(position[strip.heap]);
  if (row >= rows()) row = (row - start) % period + start;
  return row.word() * strip.phases() + strip.phase_of(position);
}

Outcome PeriodicTable::outcome_of(Label label) const {
  if (label == outside) return Outcome::unknown;
  if (value == Value::outcome) return static_cast<Outcome>(label);
  return label == 0 ? Outcome::lose : Outcome::win;
}

}  // namespace whowins::proof
