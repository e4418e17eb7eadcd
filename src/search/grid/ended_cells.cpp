#include "search/grid/ended_cells.hpp"

#include "rules/evaluator.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

void add_alternatives(const rules::Expr& condition, std::vector<rules::Expr>& alternatives) {
  if (condition->op != rules::Op::logical_or) return alternatives.push_back(condition);
  for (const rules::Expr& operand : condition->operands) add_alternatives(operand, alternatives);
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
