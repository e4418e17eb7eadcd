#include "search/request.hpp"

#include <algorithm>

namespace whowins::search {

bool Request::has_sums() const {
  return std::any_of(games.begin(), games.end(), [](const Parts& game) { return game.size() > 1; });
}

Next Request::for_each_position(FunctionRef<Next(const Position&)> visit) const {
  for (const Parts& game : games) {
    for (const Position& part : game) {
      if (visit(part) == Next::stop) return Next::stop;
    }
  }
  return window ? window->for_each(visit) : Next::proceed;
}

Window Request::hull() const {
  Window hull = window ? *window : Window{games.at(0).at(0), games[0][0]};
  for (const Parts& game : games) {
    for (const Position& part : game) hull.include(part);
  }
  return hull;
}

}  // namespace whowins::search
