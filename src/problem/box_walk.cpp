// Tested in tests/problem/judge_test.cpp.
#include "problem/box_walk.hpp"

namespace whowins::problem {

BoxWalk::BoxWalk(const rules::Rules& bound) {
  search::Window box;
  for (const rules::Declaration& name : bound.coordinates) {
    if (name.is_list() || name.is_text || !name.lowest || !name.highest ||
        !is_number(name.lowest) || !is_number(name.highest)) {
      return;
    }
    box.lowest.push_back(name.lowest->value);
    box.highest.push_back(name.highest->value);
  }
  next_ = box.lowest;
  box_ = std::move(box);
}

bool BoxWalk::take(const Position& position) {
  if (!box_ || is_complete_) return is_complete_;
  if (position != next_) return position < next_;
  is_complete_ = !box_->advance(next_.data());
  return true;
}

void BoxWalk::move_to(search::Request& request) {
  constexpr std::int64_t few_cells = 8;
  if (!box_) return;
  if (is_complete_ && !request.window && box_->volume() > few_cells) {
    request.window = box_;
  } else {
    box_->for_each([&](const Position& cell) {
      if (!is_complete_ && cell == next_) return Next::stop;
      request.games.push_back({cell});
      return Next::proceed;
    });
  }
  next_ = box_->lowest;
  is_complete_ = false;
}

}  // namespace whowins::problem
