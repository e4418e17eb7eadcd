// Sums over the rest of the list become sums of counts, where isl shows that a term is the same for
// all the items of a class. What a summary does not tell, such as the value of a picked item, stays
// a hidden variable, of which the setting says only what is true of every list.
// Tested in tests/proof/lists_test.cpp.

#include "check/list_summary.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "rules/parser.hpp"

namespace whowins::check {
namespace {

Expr both(const Expr& a, const Expr& b) { return combined(Op::logical_and, a, b); }
Expr added(const Expr& a, const Expr& b) { return combined(Op::add, a, b); }
Expr at_least(const Expr& a, const Expr& b) { return combined(Op::greater_equal, a, b); }
Expr scaled(const Integer& factor, const Expr& a) {
  return combined(Op::multiply, rules::number(factor), a);
}

Expr total_of(const std::vector<Expr>& terms) {
  Expr total = rules::number(0);
  for (const Expr& one : terms) total = added(total, one);
  return total;
}

bool is_only(const IntegerSet& numbers, const Integer& value) {
  return numbers.is_subset_of(numbers.where({.zero = {term(0, 1, -value)}}));
}

/// A large factor slows isl many times, so it gives way to a weaker bound, or to none.
std::optional<Integer> small_bound(const IntegerSet& numbers, bool is_upper) {
  constexpr int large = 100;
  std::optional<Integer> end = is_upper ? numbers.highest(0) : numbers.lowest(0);
  if (!end || abs(*end) <= large) return end;
  if ((*end > 0) == is_upper) return std::nullopt;
  return is_upper ? -large : large;
}

/// That `sum` can be the sum of so many numbers from each of the sets.
Expr is_within_reach(const Expr& sum, const std::vector<std::pair<IntegerSet, Expr>>& groups) {
  Expr known = rules::number(1);
  for (const Op side : {Op::greater_equal, Op::less_equal}) {
    Expr bound = rules::number(0);
    Expr unbounded = bound;
    for (const auto& [numbers, count] : groups) {
      const std::optional<Integer> end = small_bound(numbers, side == Op::less_equal);
      (end ? bound : unbounded) = end ? added(bound, scaled(*end, count)) : added(unbounded, count);
    }
    known = both(known, combined(Op::logical_or, combined(Op::greater, unbounded, rules::number(0)),
                                 combined(side, sum, bound)));
  }
  return known;
}

}  // namespace

ListSummary::ListSummary(const LocalRules& local, const Classes& classes, Budget& budget)
    : local_(local), rules_(local.rules), modulus_(classes.modulus) {
  if (classes.counts.empty() || classes.counts.size() > most_classes || modulus_ < 1)
    throw Rejected(fmt::format("it needs from 1 to {} classes, and a modulus", most_classes));
  rules_.moves.clear();
  rules_.endings.clear();
  rules_.definitions.clear();
  rules_.coordinates.erase(rules_.coordinates.begin() +
                           static_cast<std::ptrdiff_t>(local.coordinate));
  const auto declare = [&](const std::string& name, const Expr& lowest) {
    const Slot slot = new_variable(rules_, name);
    rules_.coordinates.insert(
        rules_.coordinates.begin() + static_cast<std::ptrdiff_t>(rules_.named_coordinates()),
        {.name = name, .slot = slot, .lowest = lowest});
    const Expr read = rules::parse_expression(name, "certificate", rules_, budget);
    if (read->op != Op::variable || rules_.variable_names[read->slot] != name || read->slot != slot)
      throw Rejected(quote(name) + " is not a new name");
    return read;
  };
  for (const Classes::Count& count : classes.counts)
    whole_.counts.push_back(declare(count.name, rules::number(0)));
  if (!classes.sum.empty()) whole_.sum = declare(classes.sum, nullptr);
  game_ = read_linear_game(Subject(rules_, {}, budget), budget);
  const SetContext::Watch watch(game_.context(), budget);
  read_classes(classes, budget);
  for (std::size_t picks = 0; picks <= most_picks; ++picks) add_options(picks, {});
  read_game(budget);
}

void ListSummary::read_classes(const Classes& classes, Budget& budget) {
  const Slot each = local_.names.each;
  rules::Rules one_item;
  one_item.variable_names.resize(each + 1);
  one_item.variable_names[each] = classes.item;
  one_item.coordinates.push_back({.name = classes.item, .slot = each});
  const auto& taken = rules_.variable_names;
  if (std::ranges::count(taken, classes.item) > (classes.item == taken[each] ? 1 : 0) ||
      rules::parse_expression(classes.item, "certificate", one_item, budget)->slot != each ||
      classes.item.find_first_of(" (#") != std::string::npos) {
    throw Rejected(quote(classes.item) + " is not a new name");
  }
  rules::Declaration list = local_.list();
  for (Expr* end : {&list.lowest, &list.highest}) {
    if (*end && !rules::is_number(*end)) *end = nullptr;
  }
  const IntegerSet all = part_where(fits_as_item(list, rules::variable(each)), {each},
                                    IntegerSet::of(game_.domain.context(), 1, {}));
  IntegerSet left = all;
  for (const Classes::Count& count : classes.counts) {
    const Expr test = rules::parse_expression(count.condition, "certificate", one_item, budget);
    if (one_item.variable_names.size() > each + 1) throw Rejected("a class has a loop");
    const IntegerSet items = part_where(test, {each}, all);
    if (items.is_empty() || !items.is_subset_of(left))
      throw Rejected("the class " + quote(count.name) + " is empty, or overlaps another");
    left = left - items;
    conditions_.push_back(both(rules::number(1), test));
    items_.push_back(items);
    examples_.push_back(items.smallest_point().value()[0]);
    const Expr remainder = combined(Op::remainder, rules::variable(each), rules::number(modulus_));
    if (!is_only(values_over(remainder, each, items), examples_.back() % modulus_))
      throw Rejected("the class " + quote(count.name) + " has several remainders");
  }
  if (!left.is_empty()) throw Rejected("some item is in no class");
}

Expr ListSummary::is_of_class(std::size_t index, const Expr& item) const {
  return substitute(conditions_[index], {{local_.names.each, item}});
}

Expr ListSummary::is_possible(const Tally& tally) const {
  Expr known = rules::number(1);
  for (const Expr& count : tally.counts) known = both(known, at_least(count, rules::number(0)));
  if (!tally.sum) return known;
  std::vector<std::pair<IntegerSet, Expr>> groups;
  Expr excess = tally.sum;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    groups.emplace_back(items_[i], tally.counts[i]);
    excess = combined(Op::subtract, excess, scaled(examples_[i] % modulus_, tally.counts[i]));
  }
  known = both(known, is_within_reach(tally.sum, groups));
  if (modulus_ == 1) return known;
  return both(known, negation(combined(Op::remainder, excess, rules::number(modulus_))));
}

/// Visits each class, in and out of the subset, with `expr` as it is there and the number of items.
void ListSummary::for_each_group(
    const Tally& rest, const Expr& expr,
    FunctionRef<void(std::size_t, const Expr&, const Expr&)> visit) const {
  const Slot is_chosen = local_.names.is_chosen;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    if (rest.chosen.empty()) {
      visit(i, expr, rest.counts[i]);
      continue;
    }
    visit(i, substitute(expr, {{is_chosen, rules::number(1)}}), rest.chosen[i]);
    visit(i, substitute(expr, {{is_chosen, rules::number(0)}}),
          combined(Op::subtract, rest.counts[i], rest.chosen[i]));
  }
}

Expr ListSummary::counted(const Expr& expr, const Tally& rest) const {
  if (!local_.names.is_sum_of_rest(*expr))
    return folded(map_children(expr, [&](const Expr& child) { return counted(child, rest); }));
  const Slot each = local_.names.each;
  const Expr term = counted(expr->operands[0], rest);
  if (rest.sum && same_tree(term, rules::variable(each))) return rest.sum;
  Expr total = rules::number(0);
  for_each_group(rest, term, [&](std::size_t i, const Expr& own, const Expr& count) {
    const Expr value = substitute(own, {{each, rules::number(examples_[i])}});
    if (!is_only(values_over(combined(Op::subtract, own, value), each, items_[i]), 0))
      throw NotLinear(expr->place.describe("note", "this tells apart the items of a class"));
    total = added(total, combined(Op::multiply, value, count));
  });
  return total;
}

/// The rest, once the move has changed or dropped each of its items. It `fits` if all are in range.
ListSummary::Tally ListSummary::after_change(const LocalMove& move, const Tally& rest,
                                             Option& option, Expr& fits) {
  const Expr value = counted(move.rest.value, rest);
  const Expr is_kept = counted(move.rest.is_kept, rest);
  for (const Clause& clause : move.clauses) {
    // The player would choose that after the list had decided where the items go.
    if (clause.kind == Clause::Kind::loop &&
        (mentions(value, clause.slot) || mentions(is_kept, clause.slot))) {
      cannot_follow(*clause.expr);
    }
  }
  const Slot each = local_.names.each;
  const Expr zero = rules::number(0);
  const auto hide = [&] {
    return rules::variable(option.hidden.emplace_back(new_variable(rules_, "hidden")));
  };
  // An item's fate is its new class, or else one of these two.
  const std::size_t dropped = items_.size();
  const std::size_t misfit = dropped + 1;
  const auto fate_of = [](std::size_t index) { return rules::number(static_cast<int>(index)); };
  Expr fate = zero;
  for (std::size_t i = 1; i < dropped; ++i) fate = either(is_of_class(i, value), fate_of(i), fate);
  fate = either(is_kept, either(fits_as_item(local_.list(), value), fate, fate_of(misfit)),
                fate_of(dropped));
  std::vector<Expr> arrivals(misfit + 1, zero);
  for_each_group(rest, fate, [&](std::size_t i, const Expr& own, const Expr& count) {
    const IntegerSet fates = values_over(own, each, items_[i]);
    Expr left = count;
    for (std::size_t to = 0; to <= misfit; ++to) {
      if (fates.after({fate_of(to)->value}).is_empty()) continue;
      const Expr moved = fates.highest(0) == fate_of(to)->value ? left : hide();
      option.setting = both(option.setting, at_least(moved, zero));
      arrivals[to] = added(arrivals[to], moved);
      left = combined(Op::subtract, left, moved);
    }
  });
  fits = combined(Op::equal, arrivals[misfit], zero);
  arrivals.resize(dropped);
  if (!rest.sum) return {arrivals};
  std::vector<std::pair<IntegerSet, Expr>> changes;
  const Expr change = combined(Op::subtract, either(is_kept, value, zero), rules::variable(each));
  for_each_group(rest, change, [&](std::size_t i, const Expr& own, const Expr& count) {
    changes.emplace_back(values_over(own, each, items_[i]), count);
  });
  Tally after{arrivals, hide()};
  option.setting = both(
      both(option.setting, is_within_reach(combined(Op::subtract, after.sum, rest.sum), changes)),
      either(fits, is_possible(after), rules::number(1)));
  return after;
}

void ListSummary::add_move(const LocalMove& move, Tally rest, Option& option) {
  for (std::size_t i = 0; move.has_subset && i < items_.size(); ++i) {
    const Expr chosen = rules::variable(option.chosen.emplace_back(new_variable(rules_, "chosen")));
    rest.chosen.push_back(chosen);
    option.setting = both(option.setting, lies_between({rules::number(0), rest.counts[i]}, chosen));
  }
  rules::MoveRule rule{move.place, {{}}, move.clauses};
  for (Clause& clause : rule.clauses) clause.expr = counted(clause.expr, rest);
  Expr fits = rules::number(1);
  Tally after = local_.leaves_the_rest(move) ? rest : after_change(move, rest, option, fits);
  const Expr zero = rules::number(0);
  for (const Entry& entry : move.added) {
    const Expr value = counted(entry.value, rest);
    const Expr is_kept = counted(entry.is_kept, rest);
    fits = both(fits, either(is_kept, fits_as_item(local_.list(), value), rules::number(1)));
    for (std::size_t i = 0; i < items_.size(); ++i)
      after.counts[i] = added(after.counts[i], both(is_kept, is_of_class(i, value)));
    if (after.sum) after.sum = added(after.sum, either(is_kept, value, zero));
  }
  rule.clauses.push_back(provided(fits));
  std::vector<Expr>& target = rule.parts[0];
  for (const Expr& other : move.others) target.push_back(counted(other, rest));
  if (after.sum) after.counts.push_back(after.sum);
  target.insert(target.end() - (rules_.has_player ? 1 : 0), after.counts.begin(),
                after.counts.end());
  option.moves.push_back(std::move(rule));
}

/// For each choice of classes for so many picks that begins with these, in rising order.
void ListSummary::add_options(std::size_t picks, std::vector<std::size_t> classes) {
  if (std::ranges::count(local_.moves, picks, &LocalMove::picks) == 0) return;
  if (classes.size() < picks) {
    for (classes.push_back(classes.empty() ? 0 : classes.back()); classes.back() < items_.size();
         ++classes.back()) {
      add_options(picks, classes);
    }
    return;
  }
  Option start{.classes = classes, .setting = rules::number(0)};
  std::vector<Expr> picked;
  Tally rest = whole_;
  for (std::size_t i = 0; i < picks; ++i) {
    picked.push_back(rules::variable(start.hidden.emplace_back(local_.names.picked.at(i))));
    rest.counts[classes[i]] = combined(Op::subtract, rest.counts[classes[i]], rules::number(1));
    if (rest.sum) rest.sum = combined(Op::subtract, rest.sum, picked[i]);
  }
  do {
    Expr in_this_order = rules::number(1);
    for (std::size_t i = 0; i < picks; ++i) {
      in_this_order = both(both(in_this_order, fits_as_item(local_.list(), picked[i])),
                           is_of_class(classes[i], picked[i]));
      if (i > 0 && local_.list().is_sorted)
        in_this_order = both(in_this_order, at_least(picked[i], picked[i - 1]));
    }
    start.setting = combined(Op::logical_or, start.setting, in_this_order);
  } while (std::ranges::next_permutation(classes).found);
  start.setting = both(start.setting, is_possible(rest));
  Option plain = start;
  for (const LocalMove& move : local_.moves) {
    if (move.picks != picks) continue;
    const bool is_plain = !move.has_subset && local_.leaves_the_rest(move);
    add_move(move, rest, is_plain ? plain : options_.emplace_back(start));
  }
  if (!plain.moves.empty()) options_.push_back(std::move(plain));
}

void ListSummary::read_game(Budget& budget) {
  subject_ = std::make_shared<Subject>(rules_, rules::Arguments{}, budget);
  const Expr length = total_of(whole_.counts);
  const IntegerSet in_range =
      part_where(both(is_possible(whole_), lies_between(local_.list().lengths[0], length)),
                 game_.slots, game_.domain);
  game_.domain = !local_.length
                     ? in_range
                     : part_where(combined(Op::equal, length, rules::variable(*local_.length)),
                                  game_.slots, in_range);
  game_.over_lost = game_.over_won = game_.over_drawn = game_.domain.none();
  const auto over = [&](Outcome outcome) -> IntegerSet& {
    return outcome == Outcome::lose  ? game_.over_lost
           : outcome == Outcome::win ? game_.over_won
                                     : game_.over_drawn;
  };
  IntegerSet open = game_.domain;
  for (const rules::Ending& ending : local_.endings) {
    const IntegerSet ended = part_where(counted(ending.condition), game_.slots, open);
    over(ending.outcome) = over(ending.outcome) | ended;
    open = (open - ended).simplified();
  }
  const std::size_t width = game_.width();
  for (const Option& option : options_) {
    std::vector<Slot> slots = game_.slots;
    slots.insert(slots.end(), option.chosen.begin(), option.chosen.end());
    slots.insert(slots.end(), option.hidden.begin(), option.hidden.end());
    const std::size_t more = slots.size() - width;
    const IntegerSet setting = part_where(option.setting, slots, open.with_free(width, more));
    IntegerSet moves = setting.none().with_free(slots.size(), game_.coordinates);
    for (const rules::MoveRule& move : option.moves)
      moves = moves | values_of(move.parts[0], move.clauses, slots, setting);
    moves = (moves & in_range.with_free(game_.parameters, game_.coordinates + more)).simplified();
    relations_.emplace_back(setting, moves);
    game_.moves = game_.moves | moves.without(width, more).simplified();
  }
  if (local_.length &&
      !game_.moves.is_subset_of(game_.domain.with_free(game_.parameters, game_.coordinates))) {
    throw Rejected("a move changes the length");
  }
  game_.playing = game_.moves.without(width, game_.coordinates).simplified();
  IntegerSet& stuck = over(rules_.stuck_outcome());
  stuck = (stuck | (open - game_.playing)).simplified();
}

IntegerSet ListSummary::not_sure_to_reach(const IntegerSet& targets, IntegerSet wanted) const {
  const std::size_t width = game_.width();
  const std::size_t further = targets.variables() - width;
  for (std::size_t i = 0; i < options_.size() && !wanted.is_empty(); ++i) {
    const auto& [setting, moves] = relations_[i];
    const std::size_t chosen = options_[i].chosen.size();
    const std::size_t hidden = options_[i].hidden.size();
    const std::size_t all = width + chosen + hidden;
    const IntegerSet cases =
        setting.with_free(all, further) & wanted.with_free(width, chosen + hidden);
    const IntegerSet met = (moves.with_free(moves.variables(), further) &
                            targets.with_free(game_.parameters, all - game_.parameters))
                               .without(all, game_.coordinates)
                               .simplified();
    const IntegerSet sure = cases.without(width + chosen, hidden).simplified() -
                            (cases - met).without(width + chosen, hidden).simplified();
    wanted = (wanted - sure.without(width, chosen).simplified()).simplified();
  }
  return wanted;
}

}  // namespace whowins::check
