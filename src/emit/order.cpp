// A lexicographic ranking, found greedily: take a measure that no move raises, set aside the moves
// that lower it, and go on with the others, knowing that they leave it alone.
#include "emit/order.hpp"

namespace whowins::emit {
namespace {

/// The change of a number that is worked out from the position.
Expr change_in(const Expr& measure, const Model& model, const Step& step) {
  rules::Substitution next;
  for (std::size_t i = 0; i < step.target->size(); ++i) {
    next[model.rules.coordinates[i].slot] = (*step.target)[i];
  }
  return minus(substitute(measure, next), measure);
}

/// Its axes number the measures. With `uses_all` it goes on when no move is left.
std::optional<std::vector<Axis>> ranking(const Model& model, std::vector<Step> steps,
                                         const std::vector<Expr>& measures, bool uses_all) {
  std::vector<Axis> axes;
  std::vector<bool> is_used(measures.size());
  for (std::size_t i = 0; i < measures.size() && (uses_all || !steps.empty());) {
    Range all;
    for (Step& step : steps) {
      if (!is_used[i]) all = hull(all, step.facts.range(change_in(measures[i], model, step)));
    }
    if (is_used[i] || (all.low < 0 && all.high > 0)) {
      ++i;
      continue;
    }
    for (Step& step : steps) step.facts.assume(change_in(measures[i], model, step), false);
    std::erase_if(steps, [](const Step& step) { return step.facts.is_impossible(); });
    axes.push_back({i, all.high <= 0});
    is_used[i] = true;
    i = 0;
  }
  return steps.empty() ? std::optional(axes) : std::nullopt;
}

std::vector<Expr> sizes_of_coordinates(const Model& model) {
  std::vector<Expr> sizes;
  sizes.reserve(model.rules.coordinates.size());
  for (const Declaration& name : model.rules.coordinates) {
    sizes.push_back(name.is_list() ? length_of(name_of(name)) : name_of(name));
  }
  return sizes;
}

Expr sum_of_items(const Expr& list, Slot item) {
  const Clause loop{Clause::Kind::loop, item, list};
  return rules::make({.op = Op::sum_over, .operands = {name_of(loop)}, .clauses = {loop}});
}

}  // namespace

std::optional<std::vector<Axis>> table_order(const Model& model, const std::vector<Step>& steps) {
  if (model.rules.has_list_coordinates()) return std::nullopt;
  return ranking(model, steps, sizes_of_coordinates(model), true);
}

bool is_free_of_loops(const Model& model, const std::vector<Step>& steps) {
  std::vector<Expr> measures = sizes_of_coordinates(model);
  const std::size_t named = model.rules.named_coordinates();
  Expr all = rules::number(0);
  Expr all_items = all;
  for (std::size_t i = 0; i < named; ++i) {
    const Declaration& name = model.rules.coordinates[i];
    const Expr size = measures[i];
    all = op_of(Op::add, {all, size});
    for (std::size_t j = 0; j < i; ++j) {
      measures.push_back(minus(size, measures[j]));
      measures.push_back(op_of(Op::add, {size, measures[j]}));
      measures.push_back(op_of(Op::add, {measures.back(), size}));
      measures.push_back(op_of(Op::add, {measures[measures.size() - 2], measures[j]}));
    }
    if (name.depth() != 1) continue;
    measures.push_back(sum_of_items(name_of(name), model.spare_name));
    all_items = op_of(Op::add, {all_items, measures.back()});
  }
  measures.insert(measures.end(), {all, all_items});
  const std::set<Slot> position = model.coordinate_slots();
  const auto is_known = [&](Slot slot) { return position.contains(slot) || model.is_input(slot); };
  for (const rules::MoveRule& move : model.rules.moves) {
    for (const Clause& clause : move.clauses) {
      if (!is_comparison(clause.expr->op)) continue;
      for (const Expr& side : clause.expr->operands) {
        if (!is_name(side) && mentions_any(side, position) &&
            std::ranges::all_of(free_names(side), is_known)) {
          measures.push_back(side);
        }
      }
    }
  }
  return ranking(model, steps, measures, false).has_value();
}

Integer longest_play_of(const Model& model, std::vector<Step>& steps) {
  const std::vector<Declaration>& coordinates = model.rules.coordinates;
  const auto width = [&](std::size_t i) {
    const Range& range =
        coordinates[i].is_list() ? model.closed[i].lengths[0] : model.closed[i].numbers;
    return range.high - range.low;
  };
  // Where each move shifts a coordinate that only ever goes one way, their widths add up.
  Integer sum;
  std::vector<Step> idle = steps;
  const std::vector<Expr> sizes = sizes_of_coordinates(model);
  std::optional<Integer> best;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    Range changes;
    bool always_changes = true;
    for (Step& step : steps) {
      const Range change = step.change(coordinates[i], i);
      changes = hull(changes, change);
      always_changes &= change.low > 0 || change.high < 0;
    }
    if (changes.low < 0 && changes.high > 0) continue;
    if (always_changes) best = std::min(best.value_or(width(i)), width(i));
    sum += width(i);
    for (Step& step : idle) step.facts.assume(change_in(sizes[i], model, step), false);
  }
  if (std::ranges::all_of(idle, [](const Step& step) { return step.facts.is_impossible(); })) {
    return std::min(best.value_or(sum), sum);
  }
  Expr all = rules::number(0);
  Integer widths;
  for (std::size_t i = 0; i < model.rules.named_coordinates(); ++i) {
    all = op_of(Op::add, {all, sizes[i]});
    widths += width(i);
  }
  if (ranking(model, steps, {all}, false)) return widths;
  Integer positions = model.rules.has_list_coordinates() ? two_to(64) : 1;
  for (std::size_t i = 0; i < coordinates.size(); ++i) positions *= width(i) + 1;
  return positions;
}

}  // namespace whowins::emit
