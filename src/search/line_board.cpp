#include "search/line_board.hpp"

#include <algorithm>
#include <limits>

#include "shape/obstacle.hpp"

namespace whowins::search {

LineBoard::LineBoard(const rules::Rules& rules, const Window& start, const Budget& budget) {
  if (rules.coordinates.size() < 2)
    throw shape::Obstacle(rules.coordinates[0].place, "has only one coordinate");
  rays_ = shape::read_rays(rules);
  if (rays_.directions.empty()) throw shape::Obstacle("no move is any multiple of a direction");
  choose_axes(rules, start);
  for (std::vector<Vector>* list : {&rays_.directions, &rays_.jumps}) {
    for (Vector& vector : *list) {
      Vector turned;
      for (const Axis& axis : axes_) turned.push_back(axis.sign * vector[axis.coordinate]);
      all_vectors_.push_back(vector = turned);
    }
  }
  measure(start, budget);
}

// Each axis in turn must have an edge that no move goes away from, among the moves that no earlier
// axis has accounted for. Short axes come first, since they make the rows few.
void LineBoard::choose_axes(const rules::Rules& rules, const Window& start) {
  std::vector<Vector> open = rays_.directions;
  open.insert(open.end(), rays_.jumps.begin(), rays_.jumps.end());
  std::vector<std::pair<Integer, Axis>> choices;
  for (std::size_t i = 0; i < rays_.board.size(); ++i) {
    const auto& [low, high] = rays_.board[i];
    const std::int64_t across =
        low && high ? (*high - *low).word() : std::numeric_limits<std::int64_t>::max();
    if (low) choices.push_back({start.highest[i] - *low, {i, 1, *low, across}});
    if (high) choices.push_back({*high - start.lowest[i], {i, -1, *high, across}});
  }
  std::stable_sort(choices.begin(), choices.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  while (axes_.size() < rays_.board.size()) {
    const auto chosen = std::find_if(choices.begin(), choices.end(), [&](const auto& choice) {
      const Axis& axis = choice.second;
      return std::all_of(open.begin(), open.end(), [&](const Vector& vector) {
        return axis.sign * vector[axis.coordinate] >= 0;
      });
    });
    if (chosen == choices.end()) {
      throw shape::Obstacle(rules.coordinates[0].place,
                            "has no corner that all the moves head for");
    }
    const std::size_t coordinate = axes_.emplace_back(chosen->second).coordinate;
    std::erase_if(choices,
                  [&](const auto& choice) { return choice.second.coordinate == coordinate; });
    std::erase_if(open, [&](const Vector& vector) { return vector[coordinate] != 0; });
  }
}

// A move may go outward on an axis, but only by spending an earlier one.
void LineBoard::measure(const Window& start, const Budget& budget) {
  std::vector<Integer> far;
  double rows = 1;
  for (const Axis& axis : axes_) {
    const std::size_t here = far.size();
    const Integer& farthest = (axis.sign > 0 ? start.highest : start.lowest)[axis.coordinate];
    Integer reach = (farthest - axis.origin) * axis.sign;
    std::vector<Integer> gains(here);
    for (const Vector& vector : all_vectors_) {
      std::size_t lead = 0;
      while (vector[lead] == 0) ++lead;
      if (lead < here)
        gains[lead] = std::max(gains[lead], far[lead] * -vector[here] / vector[lead]);
    }
    for (const Integer& gain : gains) reach += gain;
    const bool is_bounded = axis.declared_far < std::numeric_limits<std::int64_t>::max();
    far.push_back(is_bounded ? std::min(reach, Integer(axis.declared_far)) : reach);
    if (far.size() < axes_.size()) rows *= far.back().to_double() + 1;
  }
  const Reservation must_fit(budget, "a sweep of the board",
                             sizeof(std::uint32_t) * rows + far.back().to_double() / 8);
  for (const Integer& end : far) {
    if (end > std::numeric_limits<std::int32_t>::max()) {
      throw OutOfMemory("a sweep reaches 2**31 on each axis; ask about a smaller case");
    }
    far_.push_back(end.word());
  }
}

Window LineBoard::window() const {
  Position corner(axes_.size());
  write_position({}, corner);
  Window whole{corner, corner};
  kernel::Words cell{};
  std::copy(far_.begin(), far_.end(), cell.begin());
  write_position(cell, corner);
  whole.include(corner);
  return whole;
}

std::optional<kernel::Words> LineBoard::cell_of(const Position& position) const {
  kernel::Words cell;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    cell[i] = ((position[axes_[i].coordinate] - axes_[i].origin) * axes_[i].sign).word();
    if (cell[i] < 0 || cell[i] > far_[i]) return std::nullopt;
  }
  return cell;
}

bool LineBoard::has_move(const kernel::Words& cell) const {
  return std::any_of(all_vectors_.begin(), all_vectors_.end(), [&](const Vector& vector) {
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      if (cell[i] < vector[i] || cell[i] - vector[i] > axes_[i].declared_far) return false;
    }
    return true;
  });
}

}  // namespace whowins::search
