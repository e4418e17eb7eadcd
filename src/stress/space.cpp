#include "stress/space.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "core/error.hpp"
#include "shape/bounds.hpp"
#include "shape/linear_form.hpp"

namespace whowins::stress {
namespace {

Integer weight_of(const State& state) {
  Integer weight;
  for (const Integer& value : state) weight += abs(value);
  return weight;
}

const solve::Axis* axis_named(const solve::Ranges& ranges, const std::string& name) {
  const auto found = std::ranges::find(ranges.axes, name, &solve::Axis::name);
  return found != ranges.axes.end() ? &*found : nullptr;
}

/// The fixed arguments, with the defaults that do not follow a range.
rules::Arguments fixed_with_defaults(const rules::Rules& unbound, const solve::Ranges& ranges,
                                     Budget& budget) {
  rules::Arguments fixed = ranges.fixed;
  for (;;) {
    const discover::Study subject(unbound, fixed, budget);
    const std::size_t before = fixed.size();
    for (const rules::Declaration& parameter : subject.rules().parameters) {
      const rules::Expr& value = parameter.default_value;
      if (value && rules::is_number(value) && axis_named(ranges, parameter.name) == nullptr) {
        fixed[parameter.name] = {value->value};
      }
    }
    if (fixed.size() == before) return fixed;
  }
}

constexpr auto may_fail = [](const rules::Node& node) {
  using rules::Op;
  switch (node.op) {
    case Op::number:
    case Op::variable:
    case Op::negate:
    case Op::abs:
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::min:
    case Op::max: return false;
    case Op::divide:
    case Op::remainder: return !rules::is_number(node.operands[1]) || node.operands[1]->value == 0;
    case Op::power: {
      constexpr int largest_safe = 8;
      const rules::Expr& exponent = node.operands[1];
      return !rules::is_number(exponent) || exponent->value < 0 || exponent->value > largest_safe;
    }
    default: return true;
  }
};

void add_conjuncts(const rules::Expr& condition, std::vector<rules::Expr>& parts) {
  if (condition->op != rules::Op::logical_and) return parts.push_back(condition);
  for (const rules::Expr& part : condition->operands) add_conjuncts(part, parts);
}

struct Limit {
  bool is_floor;
  rules::Expr value;
};

/// What `form >= 0` demands of one variable, given the others but the `open` ones. A term that uses
/// those, or that could fail without the conditions that guard it, is taken at its greatest.
std::optional<Limit> limit_on(rules::Slot slot, const shape::LinearForm& form,
                              std::span<const rules::Slot> open, const shape::KnownBounds& known) {
  const std::optional<Integer> slope = form.slope(slot);
  if (!slope || *slope == 0) return std::nullopt;
  const shape::LinearForm others = form.without(slot);
  shape::LinearForm rest = others;
  for (const shape::LinearForm::Term& term : others.terms()) {
    const auto is_used = [&](rules::Slot other) { return rules::mentions(term.first, other); };
    if (std::ranges::none_of(open, is_used) && !rules::any_node(term.first, may_fail)) continue;
    const shape::Bounds bounds = shape::bounds_of(term.first, known);
    const std::optional<Integer>& end = term.second > 0 ? bounds.high : bounds.low;
    if (!end) return std::nullopt;
    rest = rest.without(term.first) + *end * term.second;
  }
  const rules::Expr room =
      rules::make(rules::Op::divide, {rest.to_expr(), rules::number(abs(*slope))});
  return Limit{*slope > 0,
               rules::substitute(*slope > 0 ? rules::make(rules::Op::negate, {room}) : room, {})};
}

}  // namespace

bool is_smaller(const State& a, const State& b) {
  const auto order = weight_of(a) <=> weight_of(b);
  return order != 0 ? order < 0 : a < b;
}

Space::Space(const rules::Rules& unbound, const solve::Ranges& ranges, const ExamOptions& filter,
             Budget& budget)
    : subject_(std::make_shared<discover::Study>(
          unbound, fixed_with_defaults(unbound, ranges, budget), budget)),
      player_(ranges.player),
      where_(filter.where ? subject_->parse(*filter.where, "--where") : rules::number(1)),
      keeps_ended_(filter.keeps_ended) {
  if (ranges.ties) {
    where_ = rules::make(rules::Op::logical_and, {subject_->parse(*ranges.ties, "ranges"), where_});
  }
  const auto add = [&](const rules::Declaration& declared, Integer low, Integer high) {
    lowest_.push_back(std::move(low));
    highest_.push_back(std::move(high));
    floors_.emplace_back(declared.lowest ? 1 : 0, declared.lowest);
    ceilings_.emplace_back(declared.highest ? 1 : 0, declared.highest);
  };
  const rules::Rules& rules = subject_->rules();
  shape::KnownBounds known;
  for (const rules::Declaration& parameter : rules.parameters) {
    const solve::Axis* axis = axis_named(ranges, parameter.name);
    const shape::Bounds& values = known[parameter.slot] =
        axis != nullptr ? shape::Bounds{axis->first, axis->last}
                        : shape::bounds_of(parameter.default_value, known);
    if (!values.is_finite()) throw bad_input("{} needs a value or a range", parameter.name);
    add(parameter, *values.low, *values.high);
    if (axis != nullptr) continue;
    floors_.back().push_back(parameter.default_value);
    ceilings_.back().push_back(parameter.default_value);
  }
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    add(rules.coordinates[i], ranges.window.lowest[i], ranges.window.highest[i]);
  }
  add_conjuncts(where_, conditions_);
  learn_limits();
}

/// Random values would hardly ever meet `x + y == 1000`, but can be chosen to.
void Space::learn_limits() {
  std::vector<shape::LinearForm> forms;
  for (const rules::Expr& condition : conditions_) {
    if (const auto more = shape::as_inequalities(condition)) {
      forms.insert(forms.end(), more->begin(), more->end());
    }
  }
  const rules::Rules& rules = subject_->rules();
  std::vector<rules::Slot> slots;
  shape::KnownBounds known;
  for (std::size_t i = 0; i < lowest_.size(); ++i) {
    slots.push_back(
        (i < parameters() ? rules.parameters[i] : rules.coordinates[i - parameters()]).slot);
    known[slots[i]] = {lowest_[i], highest_[i]};
  }
  // One value's bounds narrow another's, so there is a round for each.
  for (std::size_t turn = 0; turn < slots.size() * slots.size(); ++turn) {
    const std::size_t i = turn % slots.size();
    for (const shape::LinearForm& form : forms) {
      const std::optional<Limit> limit = limit_on(slots[i], form, slots, known);
      if (!limit || !rules::is_number(limit->value)) continue;
      const Integer end = std::clamp(limit->value->value, lowest_[i], highest_[i]);
      (limit->is_floor ? lowest_[i] : highest_[i]) = end;
      known[slots[i]] = {lowest_[i], highest_[i]};
    }
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    for (const shape::LinearForm& form : forms) {
      if (const auto limit = limit_on(slots[i], form, std::span(slots).subspan(i), known)) {
        (limit->is_floor ? floors_[i] : ceilings_[i]).push_back(limit->value);
      }
    }
  }
}

bool Space::has_ended(const State& state, Budget& budget) const {
  return std::ranges::any_of(subject_->rules().endings, [&](const rules::Ending& ending) {
    return subject_->value(ending.condition, state, budget) != 0;
  });
}

bool Space::is_wanted(const State& state, Budget& budget) const {
  return subject_->value(where_, state, budget) != 0 && (keeps_ended_ || !has_ended(state, budget));
}

State Space::parameters_of(const State& state) const {
  return {state.begin(), state.begin() + static_cast<std::ptrdiff_t>(parameters())};
}

Position Space::position_of(const State& state) const {
  return {state.begin() + static_cast<std::ptrdiff_t>(parameters()), state.end()};
}

rules::Arguments Space::arguments_of(const State& state) const {
  rules::Arguments arguments = subject_->arguments();
  for (std::size_t i = 0; i < parameters(); ++i) {
    arguments[subject_->rules().parameters[i].name] = {state[i]};
  }
  return arguments;
}

int Space::player_of(const State& state) const {
  return subject_->rules().has_player ? static_cast<int>(state.back().word()) : player_;
}

std::pair<Integer, Integer> Space::limits_of(std::size_t i,
                                             FunctionRef<Integer(const rules::Expr&)> value) const {
  Integer low = lowest_[i];
  Integer high = highest_[i];
  for (const rules::Expr& floor : floors_[i]) low = std::max(low, value(floor));
  for (const rules::Expr& ceiling : ceilings_[i]) high = std::min(high, value(ceiling));
  return {low, high};
}

std::optional<State> Space::complete(State state, Chooser chosen, Budget& budget) const {
  const auto value = [&](const rules::Expr& expr) {
    budget.tick();
    return rules::is_number(expr) ? expr->value : subject_->value(expr, state, budget);
  };
  for (std::size_t i = state.size(); i < lowest_.size(); ++i) {
    const auto [low, high] = limits_of(i, value);
    if (low > high) return std::nullopt;
    state.push_back(std::clamp(chosen(i, low, high), low, high));
  }
  for (const rules::Expr& assumption : subject_->assumptions()) {
    if (value(assumption) == 0) return std::nullopt;
  }
  return state;
}

std::optional<State> Space::fit(const State& wanted, Budget& budget) const {
  return complete(
      {}, [&](std::size_t i, const Integer&, const Integer&) { return wanted[i]; }, budget);
}

Integer Space::choose(const Integer& low, const Integer& high, Spread spread, Random& random) {
  const bool counts_up = spread == Spread::any_length ? random.below(4) > 0 : random.below(3) == 0;
  if (spread == Spread::even) return random.between(low, high);
  const Integer offset = spread == Spread::any_length ? random.of_any_length(high - low)
                                                      : Integer(random.below(3) == 0 ? 1 : 0);
  if (spread == Spread::ends) return counts_up ? low + offset : high - offset;
  if (low < 0 && high > 0) return counts_up ? offset : -offset;
  return counts_up ? low + offset : high - offset;
}

std::optional<State> Space::pick(State start, Spread spread, Random& random, Budget& budget) const {
  const auto chosen = [&](std::size_t, const Integer& low, const Integer& high) {
    return choose(low, high, spread, random);
  };
  return complete(std::move(start), chosen, budget);
}

States Space::smallest(State from, std::size_t count, Budget& budget) const {
  const auto step_from = [&](State state, std::size_t i, const Integer& step) {
    state[i] += step;
    return fit(state, budget);
  };
  if (auto origin = fit(State(from.size()), budget)) from = std::min(from, *origin, is_smaller);
  for (bool moved = true; std::exchange(moved, false);) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      for (Integer step = abs(from[i]); step > 0; step = step / 2) {
        const auto next = step_from(from, i, from[i] > 0 ? -step : step);
        if (!next || !is_smaller(*next, from)) continue;
        from = *next;
        moved = true;
      }
    }
  }

  States found;
  std::set<State> seen{from};
  std::set<std::pair<Integer, State>> waiting{{weight_of(from), from}};
  while (!waiting.empty() && found.size() < count) {
    found.push_back(std::move(waiting.extract(waiting.begin()).value().second));
    for (std::size_t i = 0; i < from.size(); ++i) {
      for (const int step : {1, -1}) {
        const auto next = step_from(found.back(), i, step);
        if (next && seen.insert(*next).second) waiting.emplace(weight_of(*next), *next);
      }
    }
  }
  std::sort(found.begin(), found.end(), is_smaller);
  return found;
}

Space Space::cut_to(const State& state) const {
  Integer furthest;
  for (const Integer& value : state) furthest = std::max(furthest, abs(value));
  Space part = *this;
  for (Integer& low : part.lowest_) low = std::max(low, -furthest);
  for (Integer& high : part.highest_) high = std::min(high, furthest);
  return part;
}

}  // namespace whowins::stress
