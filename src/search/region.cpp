#include "search/region.hpp"

#include <algorithm>

#include "shape/obstacle.hpp"

namespace whowins::search {

using shape::Bounds;
using shape::KnownBounds;

Box box_of(const Window& window, double bytes_per_cell, std::int64_t cell_limit,
           const Budget& budget) {
  const Integer cells = window.volume();
  const Reservation must_fit(budget, "a table of all the positions",
                             cells.to_double() * bytes_per_cell);
  if (cells > cell_limit)
    throw TooLarge("there are too many positions for one table; ask about a smaller case");
  constexpr std::int64_t widest = 62;
  std::vector<std::int64_t> lowest;
  std::vector<std::int64_t> highest;
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    if (window.lowest[i].bit_length() > widest || window.highest[i].bit_length() > widest) {
      throw shape::Obstacle("a value needs more than 62 bits");
    }
    lowest.push_back(window.lowest[i].word());
    highest.push_back(window.highest[i].word());
  }
  return {std::move(lowest), highest};
}

bool has_small_numbers(const Window& window) {
  return std::all_of(window.lowest.begin(), window.lowest.end(),
                     [](const Integer& value) { return value.bit_length() < 62; });
}

KnownBounds known_in(const rules::Rules& rules, const Window& window) {
  KnownBounds known;
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    known[rules.coordinates[i].slot] = {window.lowest[i], window.highest[i]};
  }
  return known;
}

Window where_it_may_hold(const rules::Expr& condition, const rules::Rules& rules, Window window) {
  const auto fails_in = [&](const Window& part) {
    return shape::bounds_of(condition, known_in(rules, part)) == Bounds::exactly(0);
  };
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    for (const bool from_below : {true, false}) {
      Integer& side = (from_below ? window.lowest : window.highest)[i];
      const int inward = from_below ? 1 : -1;
      // Some conditions can be decided only a cell at a time, so the slabs cut off are counted.
      int slabs_left = 100;
      for (Integer cut = window.highest[i] - window.lowest[i] + 1; cut > 0 && slabs_left > 0;) {
        Window slab = window;
        (from_below ? slab.highest : slab.lowest)[i] = side + (cut - 1) * inward;
        if (cut <= window.highest[i] - window.lowest[i] + 1 && fails_in(slab)) {
          side += cut * inward;
          --slabs_left;
          if (window.lowest[i] > window.highest[i]) return window;
        } else {
          cut = cut.is_word() ? cut / 2 : Integer(std::int64_t{1} << 62);
        }
      }
    }
  }
  return window;
}

}  // namespace whowins::search
