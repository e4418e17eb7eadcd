// Tested through the sieve, in tests/search/engines_test.cpp.
#include "search/grid/mirror.hpp"

#include <algorithm>

#include "search/reach.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

Position mirrored(const Position& position) { return {-position[0]}; }
Window mirrored(const Window& window) {
  return {mirrored(window.highest), mirrored(window.lowest)};
}

rules::Rules mirrored(rules::Rules rules, const Integer& top) {
  rules::Declaration& heap = rules.coordinates[0];
  const auto negative = [](const rules::Expr& expr) { return make(rules::Op::negate, {expr}); };
  const rules::Substitution flip{{heap.slot, negative(rules::variable(heap.slot))}};
  heap.highest = heap.lowest ? rules::number(-heap.lowest->value) : nullptr;
  heap.lowest = rules::number(-top);
  for (rules::Ending& ending : rules.endings) ending.condition = substitute(ending.condition, flip);
  for (rules::MoveRule& move : rules.moves) {
    for (rules::Clause& clause : move.clauses) clause.expr = substitute(clause.expr, flip);
    for (std::vector<rules::Expr>& part : move.parts) part[0] = negative(substitute(part[0], flip));
  }
  return rules;
}

class Mirrored : public Searcher {
 public:
  Mirrored(StartSearcher* engine, const Problem& problem, const Integer& top, Budget& budget)
      : Searcher(problem.rules, budget),
        inner_rules_(mirrored(rules_, top)),
        request_{.window = mirrored(problem.hull), .needs = problem.request.needs},
        problem_(inner_rules_, request_),
        inner_(engine(problem_, budget)) {}

  State advance() override { return inner_->advance(); }
  [[nodiscard]] plan::Forecast forecast() const override { return inner_->forecast(); }

  Verdict verdict(const Position& position) override { return inner_->verdict(mirrored(position)); }

  bool for_each_lost(const Window& window, FunctionRef<void(const Position&)> visit) override {
    inner_->continue_with(budget_);
    return inner_->for_each_lost(mirrored(window),
                                 [&](const Position& cell) { visit(mirrored(cell)); });
  }

  std::optional<Integer> count(const Window& window, Outcome outcome) override {
    return inner_->count(mirrored(window), outcome);
  }

 private:
  rules::Rules inner_rules_;
  Request request_;
  Problem problem_;
  std::unique_ptr<Searcher> inner_;
};

}  // namespace

std::unique_ptr<Searcher> start_mirrored(StartSearcher* engine, const Problem& problem,
                                         Budget& budget) {
  const rules::Rules& rules = problem.rules;
  const Window& start = problem.hull;
  const rules::Expr& declared = rules.coordinates[0].highest;
  const std::optional<Integer> top = declared ? declared->value : finish_line(rules, start, 0);
  if (!top) throw shape::Obstacle(rules.coordinates[0].place, "has no largest heap");
  return std::make_unique<Mirrored>(engine, problem, std::max(*top, start.highest[0]), budget);
}

}  // namespace whowins::search
