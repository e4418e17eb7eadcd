#include "search/region.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/kernels.hpp"
#include "shape/bounds.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using shape::Bounds;
using shape::KnownBounds;

KnownBounds known_in(const rules::Rules& rules, const Window& window) {
  KnownBounds known;
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    known[rules.coordinates[i].slot] = {window.lowest[i], window.highest[i]};
  }
  return known;
}

/// Bounds on each coordinate of the window and of the targets of its moves.
std::vector<Bounds> after_one_move(const rules::Rules& rules, const Window& window) {
  const KnownBounds known = known_in(rules, window);
  std::vector<Bounds> reach;
  reach.reserve(rules.coordinates.size());
  for (const rules::Declaration& coordinate : rules.coordinates)
    reach.push_back(known.at(coordinate.slot));
  for (const rules::MoveRule& move : rules.moves) {
    const KnownBounds inner = shape::with_clauses(move.clauses, known);
    for (const std::vector<rules::Expr>& part : move.parts) {
      for (std::size_t i = 0; i < part.size(); ++i) {
        reach[i] = hull(reach[i], shape::bounds_of(part[i], inner));
      }
    }
  }
  return reach;
}

/// Shrinks each side of `window` as far as interval arithmetic shows `condition` to fail outside.
Window where_it_may_hold(const rules::Expr& condition, const rules::Rules& rules, Window window) {
  const auto fails_in = [&](const Window& part) {
    return shape::bounds_of(condition, known_in(rules, part)) == Bounds::exactly(0);
  };
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    for (const bool from_below : {true, false}) {
      Integer& side = (from_below ? window.lowest : window.highest)[i];
      const int inward = from_below ? 1 : -1;
      for (Integer cut = window.highest[i] - window.lowest[i] + 1; cut > 0;) {
        Window slab = window;
        (from_below ? slab.highest : slab.lowest)[i] = side + (cut - 1) * inward;
        if (cut <= window.highest[i] - window.lowest[i] + 1 && fails_in(slab)) {
          side += cut * inward;
          if (window.lowest[i] > window.highest[i]) return window;
        } else {
          cut = cut / 2;
        }
      }
    }
  }
  return window;
}

void add_alternatives(const rules::Expr& condition, std::vector<rules::Expr>& alternatives) {
  if (condition->op != rules::Op::logical_or) return alternatives.push_back(condition);
  for (const rules::Expr& operand : condition->operands) add_alternatives(operand, alternatives);
}

}  // namespace

Window likely_reach(const rules::Rules& rules, const Window& start) {
  Integer spread;  // A coordinate that keeps growing is guessed to be fed by the others.
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    spread += std::max(abs(start.lowest[i]), abs(start.highest[i]));
  }
  Window window = start;
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Bounds> reach = after_one_move(rules, window);
    const bool still_growing = round % 2 == 1;
    KnownBounds known;
    for (std::size_t i = 0; i < reach.size(); ++i) {
      const Bounds declared = shape::bounds_of(rules.coordinates[i], known);
      const Integer floor = declared.low.value_or(std::min(-spread, window.lowest[i]));
      const Integer ceiling = declared.high.value_or(std::max(spread, window.highest[i]));
      Integer& low = window.lowest[i];
      Integer& high = window.highest[i];
      if (!reach[i].low || *reach[i].low < low) {
        low = still_growing || !reach[i].low ? floor : std::max(floor, *reach[i].low);
      }
      if (!reach[i].high || *reach[i].high > high) {
        high = still_growing || !reach[i].high ? ceiling : std::min(ceiling, *reach[i].high);
      }
      known[rules.coordinates[i].slot] = {low, high};
    }
  }
  window.include(start.lowest);
  window.include(start.highest);
  return window;
}

Box box_of(const Window& window, double bytes_per_cell, std::int64_t most_cells,
           const Budget& budget) {
  const Integer cells = window.volume();
  const Reservation must_fit(budget, "a table of all the positions",
                             cells.to_double() * bytes_per_cell);
  if (cells > most_cells)
    throw OutOfMemory("there are too many positions for one table; ask about a smaller case");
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

std::vector<EndedCell> ended_cells(const rules::Rules& rules, const Window& window,
                                   Budget& budget) {
  Integer cells_left = 1 << 16;
  for (std::size_t i = 0; i < window.lowest.size(); ++i) {
    cells_left += (window.highest[i] - window.lowest[i]) * (window.lowest.size() > 1 ? 2 : 0);
  }
  std::vector<EndedCell> cells;
  rules::Evaluator evaluator(rules, budget);
  Reservation memory(budget, "the positions where the game is over");
  for (const rules::Ending& ending : rules.endings) {
    if (ending.outcome == Outcome::draw) throw shape::Obstacle(ending.place, "ends in a draw");
    std::vector<rules::Expr> alternatives;
    add_alternatives(ending.condition, alternatives);
    for (const rules::Expr& condition : alternatives) {
      budget.tick(1000 * condition->size);
      const Window part = where_it_may_hold(condition, rules, window);
      cells_left -= part.volume();
      if (cells_left < 0) {
        throw shape::Obstacle(ending.place, "can end the game far from the corner");
      }
      constexpr double bytes_per_cell = 150;
      memory.resize(bytes_per_cell *
                    (static_cast<double>(cells.size()) + part.volume().to_double()));
      part.for_each([&](const Position& position) {
        if (const auto outcome = evaluator.ending(position)) cells.push_back({position, *outcome});
        return Next::proceed;
      });
    }
  }
  return cells;
}

}  // namespace whowins::search
