#pragma once

#include <optional>

#include "rules/rules.hpp"
#include "search/request.hpp"

namespace whowins::problem {

/// An output often asks about every position, in order. Those are noted here without being stored,
/// and become one window of a request.
class BoxWalk {
 public:
  /// It takes no position unless those in range are just the cells of a box.
  explicit BoxWalk(const rules::Rules& bound);

  /// If false, the position may still be in range.
  [[nodiscard]] bool contains(const Position& position) const {
    return box_ && box_->contains(position);
  }
  /// True if this position, which is in range, is the next cell or an earlier one.
  bool take(const Position& position);
  /// Hands over the cells taken, and starts again.
  void move_to(search::Request& request);

 private:
  std::optional<search::Window> box_;
  Position next_;
  bool is_complete_ = false;
};

}  // namespace whowins::problem
