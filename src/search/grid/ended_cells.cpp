#include "search/grid/ended_cells.hpp"

#include <algorithm>

#include "kernel/kernels.hpp"
#include "shape/listing.hpp"
#include "shape/obstacle.hpp"
#include "shape/trees.hpp"

namespace whowins::search {
namespace {

constexpr double bytes_for_an_ended_cell = 150;

void add_listed(const shape::Listing& listing, const rules::Rules& rules, const Window& window,
                std::vector<EndedCell>& cells, Reservation& memory, Budget& budget) {
  constexpr std::int64_t steps_for_a_cell = 100;
  kernel::ValueKernel ending_at(rules, {kernel::ending_expression(rules)}, budget);
  rules::Evaluator evaluator(rules, budget);
  std::int64_t choices = 0;
  evaluator.for_each_choice(listing.clauses, [&] {
    budget.tick(steps_for_a_cell);
    if (++choices > max_list_items) throw shape::Obstacle("an ending lists too many positions");
    Position position;
    for (const rules::Expr& value : listing.coordinates) position.push_back(evaluator.value(value));
    if (!window.contains(position)) return Next::proceed;
    const auto outcome =
        static_cast<Outcome>(*ending_at.run(kernel::require_words(position).data()));
    if (outcome == Outcome::unknown) return Next::proceed;
    if (cells.size() == cells.capacity())
      memory.resize(2 * bytes_for_an_ended_cell * static_cast<double>(cells.size()));
    cells.push_back({std::move(position), outcome});
    return Next::proceed;
  });
}

}  // namespace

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
    for (const rules::Expr& condition : shape::chain_of(rules::Op::logical_or, ending.condition)) {
      budget.tick(1000 * condition->size);
      const Window part = where_it_may_hold(condition, rules, window);
      const auto listing = shape::listing_in(condition, rules);
      if (listing && (part.volume() > cells_left || listing->is_data)) {
        add_listed(*listing, rules, part, cells, memory, budget);
        continue;
      }
      cells_left -= part.volume();
      if (cells_left < 0) {
        throw shape::Obstacle(ending.place, "can end the game far from the corner");
      }
      memory.resize(bytes_for_an_ended_cell *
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
