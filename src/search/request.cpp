#include "search/request.hpp"

#include <algorithm>

namespace whowins::search {

Integer Window::volume() const {
  Integer cells = 1;
  for (std::size_t i = 0; i < lowest.size(); ++i) {
    cells *= std::max(highest[i] - lowest[i] + 1, Integer(0));
  }
  return cells;
}

bool Window::contains(const Position& position) const {
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (position[i] < lowest[i] || position[i] > highest[i]) return false;
  }
  return true;
}

void Window::include(const Position& position) {
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (position[i] < lowest[i]) lowest[i] = position[i];
    if (position[i] > highest[i]) highest[i] = position[i];
  }
}

Next Window::for_each(FunctionRef<Next(const Position&)> visit) const {
  if (volume() == 0) return Next::proceed;
  for (Position cell = lowest; visit(cell) == Next::proceed;) {
    std::size_t i = cell.size();
    for (; i > 0 && cell[i - 1] == highest[i - 1]; --i) cell[i - 1] = lowest[i - 1];
    if (i == 0) return Next::proceed;
    cell[i - 1] += 1;
  }
  return Next::stop;
}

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
