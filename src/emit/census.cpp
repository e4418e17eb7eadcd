// A coordinate takes few values if no move changes it, if it is a list that only loses items, or
// if each move sets it from the variables of its own loops alone.
#include "emit/census.hpp"

#include <cmath>

#include "emit/bounds.hpp"

namespace whowins::emit {
namespace {

/// What a move does to a list, from the least that it can give to the most.
enum class Edit : std::uint8_t { none, trims, drops, changes, anything };

/// The first and the last place in the named list from which a join of its slices takes items, if
/// it takes them in order. Otherwise it may reach every order of the items.
std::optional<std::array<Expr, 2>> places_taken(const Expr& list, Slot slot, Facts& facts) {
  const std::vector<Expr>& operands = list->operands;
  if (list->op == Op::slice && is_name(operands[0], slot))
    return {{operands[1], operands.size() > 2 ? operands[2] : length_of(operands[0])}};
  if (list->op != Op::join) return std::nullopt;
  const auto first = places_taken(operands[0], slot, facts);
  const auto second = places_taken(operands[1], slot, facts);
  if (!first || !second || !facts.proves(op_of(Op::less, {(*first)[1], (*second)[0]})))
    return std::nullopt;
  return {{(*first)[0], (*second)[1]}};
}

Edit edit_of(const Expr& list, Slot slot, Facts& facts) {
  if (is_name(list, slot)) return Edit::none;
  const std::vector<Expr>& operands = list->operands;
  switch (list->op) {
    case Op::sorted: return edit_of(operands[0], slot, facts);
    case Op::slice: return std::max(Edit::trims, edit_of(operands[0], slot, facts));
    case Op::remove:
    case Op::without: return std::max(Edit::drops, edit_of(operands[0], slot, facts));
    case Op::replace: return std::max(Edit::changes, edit_of(operands[0], slot, facts));
    case Op::choice:
      return std::max(edit_of(operands[1], slot, facts), edit_of(operands[2], slot, facts));
    case Op::join: return places_taken(list, slot, facts) ? Edit::drops : Edit::anything;
    case Op::comprehension: {
      const Clause& loop = list->clauses[0];
      const Expr& term = operands[0];
      if (!is_loop(loop) || std::ranges::count_if(list->clauses, is_loop) > 1) break;
      if (is_name(term, loop.slot)) return std::max(Edit::drops, edit_of(loop.expr, slot, facts));
      if (term->op == Op::item && is_name(term->operands[0], slot) &&
          is_name(term->operands[1], loop.slot) && loop.expr->op == Op::range)
        return Edit::drops;
      break;
    }
    default: break;
  }
  return Edit::anything;
}

double multisets(double kinds, double items) {
  double count = 1;
  for (double i = 1; i <= std::min(kinds - 1, items) && std::isfinite(count); ++i) {
    count *= (kinds + items - i) / i;
  }
  return count;
}

/// The values within these bounds.
double values_in(const Shape& shape, bool is_sorted) {
  if (shape.lengths.empty()) return shape.numbers.size();
  const double kinds = values_in(shape.item(), false);
  const double length = shape.lengths[0].high.to_double();
  const bool is_exact = shape.lengths[0].size() == 1;
  if (is_sorted) return multisets(kinds + (is_exact ? 0 : 1), length);
  return std::pow(kinds, length) * (is_exact ? 1 : kinds > 1 ? kinds / (kinds - 1) : length + 1);
}

class Counter {
 public:
  Counter(const Model& model, const Facts& input)
      : model_(model),
        coordinates_(model.rules.coordinates),
        bounds_(closed_bounds(model, input)),
        asked_(asked_bounds(model, input)) {
    for (std::size_t i = 0; i < bounds_.size(); ++i)
      bounds_[i] = meet(bounds_[i], model.reached[i]);
    steps_ = steps_of(model, input, bounds_);
    for (const Step& step : steps_) {
      const rules::Substitution lets = lets_of(step.move->clauses);
      std::vector<Expr>& target = targets_.emplace_back();
      for (const Expr& value : *step.target) target.push_back(substitute(value, lets));
    }
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      Edit& edit = edits_.emplace_back();
      for (std::size_t s = 0; s < steps_.size(); ++s)
        edit = std::max(edit, edit_of(targets_[s][i], coordinates_[i].slot, steps_[s].facts));
    }
  }

  double count(double questions, double volume) {
    std::vector<std::size_t> always_set;
    std::vector<double> anyhow;    // By coordinate: its values for any number of questions.
    std::vector<double> from_one;  // And for one.
    bool drops = false;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      anyhow.push_back(std::min(values_in(bounds_[i], coordinates_[i].is_sorted),
                                questions + choices({i}, true)));
      from_one.push_back(std::min({anyhow[i], 1 + choices({i}, true), by_edits(i)}));
      if (std::isfinite(choices({i}, false))) always_set.push_back(i);
      drops |= edits_[i] == Edit::drops;
    }
    const auto product = [&](const std::vector<double>& each, double first) {
      double together = 1;
      double others = 1;
      double lists = 1;
      for (std::size_t i = 0; i < each.size(); ++i) {
        (std::ranges::count(always_set, i) > 0 ? together : others) *= each[i];
        if (coordinates_[i].is_list()) lists *= each[i];
      }
      // The item that was taken last is not among those that are left.
      const double apart = drops && !always_set.empty() ? 0.5 : 1;
      return std::min(volume * lists,
                      others * std::min(together, first + apart * choices(always_set, false)));
    };
    const double turn = model_.rules.has_player && shows_the_turn() ? 0.5 : 1;
    return std::min(product(anyhow, questions), questions * product(from_one, 1) * turn);
  }

 private:
  /// Whether some coordinate changes by the same amount at every move.
  bool shows_the_turn() {
    for (std::size_t i = 0; i < model_.rules.named_coordinates() && !steps_.empty(); ++i) {
      Range all = steps_[0].change(coordinates_[i], i);
      for (Step& step : steps_) all = hull(all, step.change(coordinates_[i], i));
      if (all.low == all.high && all.low != 0) return true;
    }
    return false;
  }

  /// The ways in which moves set these coordinates, if they use only their own loops to do so.
  double choices(const std::vector<std::size_t>& group, bool may_stay) {
    double sum = 0;
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      std::set<Slot> names;
      for (const std::size_t i : group) {
        const Expr& value = targets_[s][i];
        if (may_stay && is_name(value, coordinates_[i].slot)) continue;
        if (coordinates_[i].is_list() && mentions(value, coordinates_[i].slot)) return HUGE_VAL;
        names.merge(free_names(value));
      }
      double ways = 1;
      for (const Slot slot : names) ways *= values_of_name(slot, steps_[s]);
      sum += ways;
    }
    return sum;
  }

  double values_of_name(Slot slot, Step& step) {
    if (model_.is_input(slot) || only_loses_items(slot)) return 1;
    for (const Clause& clause : step.move->clauses) {
      if (!is_loop(clause) || clause.slot != slot) continue;
      const double any = values_in(step.facts.shape(name_of(clause)), false);
      const bool is_listed = model_.is_fixed(clause.expr) ||
                             (is_name(clause.expr) && only_loses_items(clause.expr->slot));
      return is_listed ? std::min(any, step.facts.shape(clause.expr).lengths[0].high.to_double())
                       : any;
    }
    return HUGE_VAL;
  }

  [[nodiscard]] bool only_loses_items(Slot slot) const {
    const auto name = std::ranges::find(coordinates_, slot, &Declaration::slot);
    return name != coordinates_.end() && name->is_list() &&
           edits_[static_cast<std::size_t>(name - coordinates_.begin())] <= Edit::drops;
  }

  double by_edits(std::size_t i) {
    if (edits_[i] == Edit::none) return 1;
    if (!coordinates_[i].is_list()) return HUGE_VAL;
    const double length = asked_[i].lengths[0].high.to_double();
    if (bounds_[i].lengths[0].high > asked_[i].lengths[0].high) return HUGE_VAL;
    if (edits_[i] == Edit::trims) {
      const auto is_suffix = [&](const std::vector<Expr>& target) {
        return !any_node(target[i], [](const rules::Node& node) {
          return node.op == Op::slice && node.operands.size() > 2;
        });
      };
      return std::ranges::all_of(targets_, is_suffix) ? length + 1
                                                      : (length + 1) * (length + 2) / 2;
    }
    if (edits_[i] == Edit::drops) return std::pow(2, length);
    if (edits_[i] != Edit::changes || bounds_[i].lengths != asked_[i].lengths ||
        coordinates_[i].depth() > 1) {
      return HUGE_VAL;
    }
    std::optional<Range> written;
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      for (Expr list = targets_[s][i]; !is_name(list); list = list->operands[0]) {
        if (list->op == Op::sorted) continue;
        if (list->op != Op::replace) return HUGE_VAL;
        const Range value = steps_[s].facts.range(list->operands[2]);
        written = hull(written.value_or(value), value);
      }
    }
    return std::pow(1 + written.value_or(Range{}).size(), length);
  }

  const Model& model_;
  const std::vector<Declaration>& coordinates_;
  std::vector<Shape> bounds_;
  std::vector<Shape> asked_;
  std::vector<Step> steps_;
  std::vector<std::vector<Expr>> targets_;  // By step, with the `let` names written out.
  std::vector<Edit> edits_;
};

}  // namespace

double positions_by_shape(const Model& model, const Facts& input, double questions, double volume) {
  return Counter(model, input).count(questions, volume);
}

}  // namespace whowins::emit
