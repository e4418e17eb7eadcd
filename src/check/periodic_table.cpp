#include "check/periodic_table.hpp"

#include <numeric>

namespace whowins::check {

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

Affine Strip::row_form(std::size_t first) const {
  return term(first + heap, direction, corner[heap] * -direction);
}

std::int64_t PeriodicTable::cell_of(const Position& position) const {
  Integer row = strip.row_of(position[strip.heap]);
  if (row >= rows()) row = (row - start) % period + start;
  return row.word() * strip.phases() + strip.phase_of(position);
}

Outcome PeriodicTable::outcome_of(Label label) const {
  if (label == outside) return Outcome::unknown;
  if (labelled == Value::outcome) return static_cast<Outcome>(label);
  return label == 0 ? Outcome::lose : Outcome::win;
}

}  // namespace whowins::check
