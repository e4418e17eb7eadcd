#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "kernel/kernels.hpp"
#include "search/request.hpp"
#include "shape/rays.hpp"

namespace whowins::search {

inline std::size_t leading_axis(const shape::Rays::Vector& vector) {
  return static_cast<std::size_t>(
      std::find_if(vector.begin(), vector.end(), [](std::int64_t step) { return step != 0; }) -
      vector.begin());
}

/// The part of a game of rays that a request can reach, turned and mirrored so that it starts at
/// 0 on every axis and every move goes to an earlier cell in the order of the rows.
class LineBoard {
 public:
  using Vector = shape::Rays::Vector;

  /// Throws `shape::Obstacle` if there is no such order.
  LineBoard(const rules::Rules& rules, const Window& start, const Budget& budget);

  /// The directions and jumps on these axes.
  [[nodiscard]] const shape::Rays& rays() const { return rays_; }
  /// The last cell on each axis.
  [[nodiscard]] const Vector& far() const { return far_; }
  /// All the cells, as positions.
  [[nodiscard]] Window window() const;

  [[nodiscard]] std::optional<kernel::Words> cell_of(const Position& position) const;
  void write_position(const kernel::Words& cell, Position& position) const {
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      position[axes_[i].coordinate] = axes_[i].origin + axes_[i].sign * cell[i];
    }
  }
  /// Where moves go outward, the board has cells from which play could leave it.
  [[nodiscard]] bool holds_all_play_from(const kernel::Words& cell) const;
  [[nodiscard]] bool has_move(const kernel::Words& cell) const;

 private:
  static constexpr std::int64_t no_far_edge = std::numeric_limits<std::int64_t>::max();

  struct Axis {
    std::size_t coordinate;
    std::int64_t sign;
    Integer origin;
    std::int64_t declared_far;
  };

  void choose_axes(const rules::Rules& rules, const Window& start);
  [[nodiscard]] std::vector<Integer> reach_of(std::vector<Integer> cell) const;
  void measure(const Window& start, const Budget& budget);

  shape::Rays rays_;
  std::vector<Vector> all_vectors_;
  std::vector<Axis> axes_;
  Vector far_;
  bool goes_outward_ = false;
};

}  // namespace whowins::search
