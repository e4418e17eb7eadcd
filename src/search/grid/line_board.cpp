#include "search/grid/line_board.hpp"

#include <algorithm>
#include <limits>

#include "shape/obstacle.hpp"

namespace whowins::search {

LineBoard::LineBoard(const rules::Rules& rules, const Window& start, const Budget& budget) {
  if (rules.coordinates.size() < 2)
    throw shape::Obstacle(rules.coordinates[0].place, "has only one coordinate");
  rays_ = shape::read_rays(rules, start.highest);
  if (rays_.directions.empty()) throw shape::Obstacle("no move is any multiple of a direction");
  choose_axes(rules, start);
  for (std::vector<Vector>* list : {&rays_.directions, &rays_.jumps}) {
    for (Vector& vector : *list) {
      Vector turned;
      for (const Axis& axis : axes_) turned.push_back(axis.sign * vector[axis.coordinate]);
      vector = turned;
      all_vectors_.push_back(turned);
      goes_outward_ |= *std::min_element(turned.begin(), turned.end()) < 0;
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
    const std::int64_t across = low && high ? (*high - *low).word() : no_far_edge;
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

// A move may go outward on an axis, but only by spending an earlier one. That may be spent several
// times over if it is refilled in turn, so its declared range does not limit what it can give.
std::vector<Integer> LineBoard::reach_of(std::vector<Integer> cell) const {
  for (std::size_t here = 1; here < cell.size(); ++here) {
    for (std::size_t lead = 0; lead < here; ++lead) {
      Integer gain;
      for (const Vector& vector : all_vectors_) {
        if (vector[here] < 0 && leading_axis(vector) == lead)
          gain = std::max(gain, cell[lead] * -vector[here] / vector[lead]);
      }
      cell[here] += gain;
    }
  }
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (axes_[i].declared_far < no_far_edge)
      cell[i] = std::min(cell[i], Integer(axes_[i].declared_far));
  }
  return cell;
}

bool LineBoard::holds_all_play_from(const kernel::Words& cell) const {
  if (!goes_outward_) return true;
  const std::vector<Integer> reach = reach_of({cell.begin(), cell.begin() + std::ssize(axes_)});
  return std::equal(reach.begin(), reach.end(), far_.begin(),
                    [](const Integer& needed, std::int64_t had) { return needed <= had; });
}

void LineBoard::measure(const Window& start, const Budget& budget) {
  std::vector<Integer> far;
  far.reserve(axes_.size());
  for (const Axis& axis : axes_) {
    const Integer& farthest = (axis.sign > 0 ? start.highest : start.lowest)[axis.coordinate];
    far.push_back((farthest - axis.origin) * axis.sign);
  }
  far = reach_of(std::move(far));
  double rows = 1;
  for (std::size_t i = 0; i + 1 < far.size(); ++i) rows *= far[i].to_double() + 1;
  const Reservation must_fit(budget, "a sweep of the board",
                             sizeof(std::uint32_t) * rows + far.back().to_double() / 8);
  for (const Integer& end : far) {
    if (end > std::numeric_limits<std::int32_t>::max()) {
      throw TooLarge("a sweep reaches 2**31 on each axis; ask about a smaller case");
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
