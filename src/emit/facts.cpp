// What is known of names and conditions. Numbers are in facts_of_numbers.cpp, and lists in
// facts_of_lists.cpp.
#include "emit/facts.hpp"

#include <fmt/format.h>

#include <utility>

namespace whowins::emit {
namespace {

/// Whether `difference OP 0` holds throughout.
bool always(Op comparison, const Range& difference) {
  switch (comparison) {
    case Op::equal: return difference == Range{};
    case Op::not_equal: return difference.low > 0 || difference.high < 0;
    case Op::less: return difference.high < 0;
    case Op::less_equal: return difference.high <= 0;
    case Op::greater: return difference.low > 0;
    default: return difference.low >= 0;
  }
}

}  // namespace

void Facts::forget_forms() {
  forms_.clear();
  shapes_.clear();
  keys_.clear();
}

void Facts::declare(Slot slot, const Shape& shape) {
  forget_forms();
  lets_.erase(slot);
  const std::size_t fresh = known_.add_unknown(shape.numbers);
  if (shape.lengths.empty()) {
    numbers_[slot] = term(fresh);
  } else {
    lists_[slot] = {shape, fmt::format("list{}", fresh)};
  }
}

Range Facts::between(const rules::Interval& ends, const Range& widest) {
  return meet(widest, {ends.lowest ? range(ends.lowest).low : widest.low,
                       ends.highest ? range(ends.highest).high : widest.high});
}

Shape Facts::shape(const Declaration& declared) {
  Shape bounds{between({declared.lowest, declared.highest},
                       declared.is_text ? Range{0, 255} : Range::of_bits(128))};
  for (const rules::Interval& ends : declared.lengths) {
    bounds.lengths.push_back(between(ends, {0, max_list_items}));
  }
  if (declared.columns.empty()) return bounds;
  Range columns = between(declared.columns[0], bounds.numbers);
  for (const rules::Interval& ends : declared.columns) {
    columns = hull(columns, between(ends, bounds.numbers));
  }
  bounds.numbers = columns;
  return bounds;
}

void Facts::declare(const Declaration& declared, const Shape& within) {
  Shape bounds = meet(shape(declared), within);
  bounds.origin = &declared;
  declare(declared.slot, bounds);
  const Expr size = declared.is_list() ? length_of(name_of(declared)) : name_of(declared);
  const rules::Interval ends =
      declared.is_list() ? declared.lengths[0] : rules::Interval{declared.lowest, declared.highest};
  if (ends.lowest) assume(at_most(ends.lowest, size));
  if (ends.highest) assume(at_most(size, ends.highest));
}

void Facts::enter(const Clause& clause) {
  if (clause.kind == Clause::Kind::condition) return assume(clause.expr);
  if (clause.kind == Clause::Kind::binding) {
    forget_forms();
    lets_[clause.slot] = clause.expr;
    if (clause.expr->op == Op::item) assume_of_item(clause.expr->operands[0], clause.expr);
    return;
  }
  const Expr source = resolved(clause.expr);
  const Shape list = shape(source);
  declare(clause.slot, list.item());
  if (list.lengths[0].high <= 0) known_.assume(Affine::number(-1));
  const Expr item = name_of(clause);
  if (list.lengths.size() > 1) return assume_of_item(source, item);
  set_as_item(form(item), list, nullptr);
  if (source->op == Op::range || source->op == Op::primes) {
    assume(at_most(source->operands[0], item));
    assume(at_most(item, source->operands[1]));
  } else if (source->op == Op::divisors) {
    assume(at_most(item, source->operands[0]));
  } else if (source->op == Op::list && !source->operands.empty()) {
    std::vector<Affine> cases;
    for (const Expr& operand : source->operands) cases.push_back(form(operand));
    known_.set_cases(numbers_[clause.slot].coefficients.size() - 1, std::move(cases));
  }
  assume_of_item(source, item);
}

void Facts::assume_of_item(const Expr& list, const Expr& item) {
  // A list's key may depend on the items of a comprehension in it, which would lead back here.
  const std::vector<Expr> facts = std::exchange(of_all_, {});
  std::vector<Expr> of_this_list;
  for (const Expr& all : facts) {
    if (key(all->clauses[0].expr) == key(list)) of_this_list.push_back(all);
  }
  of_all_ = facts;
  for (const Expr& all : of_this_list) {
    const Clause& loop = all->clauses[0];
    assume(substitute(substitute(all->operands[0], lets_of(all->clauses)), {{loop.slot, item}}));
  }
}

Facts Facts::given(const Expr& condition, bool holds) const {
  Facts inner = *this;
  inner.assume(condition, holds);
  return inner;
}

void Facts::assume_order(Op op, const Affine& difference) {
  if (op == Op::not_equal) {
    const Range range = known_.range(difference);
    if (range.low < 0 && range.high > 0) return;
    op = range.low >= 0 ? Op::greater : Op::less;
  }
  if (op != Op::less && op != Op::less_equal) known_.assume(difference - (op == Op::greater));
  if (op != Op::greater && op != Op::greater_equal) {
    known_.assume(-1 * difference - (op == Op::less));
  }
}

void Facts::assume(const Expr& written, bool holds) {
  const Expr condition = resolved(written);
  const Op op = condition->op;
  const std::vector<Expr>& operands = condition->operands;
  if (op == Op::logical_not) return assume(operands[0], !holds);
  if (op == Op::logical_and || op == Op::logical_or) {
    const bool needs_both = holds == (op == Op::logical_and);
    if (needs_both || truth(operands[1]) == !holds) assume(operands[0], holds);
    if (needs_both || truth(operands[0]) == !holds) assume(operands[1], holds);
    return;
  }
  const auto is_let = [](const Clause& clause) { return clause.kind == Clause::Kind::binding; };
  if (op == Op::all_over && holds && is_loop(condition->clauses[0]) &&
      std::all_of(condition->clauses.begin() + 1, condition->clauses.end(), is_let) &&
      lets_of(condition->clauses).size() + 1 == condition->clauses.size()) {
    of_all_.push_back(condition);
  }
  assume_order(holds ? Op::not_equal : Op::equal, form(condition));
  if (is_comparison(op)) {
    const Op order = holds ? op : opposite_of(op);
    const Affine left = form(operands[0]);
    assume_order(order, left - form(operands[1]));
    for (const Expr& side : operands) assume_of_power(resolved(side));
  } else if (op == Op::member && holds && operands[1]->op == Op::range) {
    assume(at_most(operands[1]->operands[0], operands[0]));
    assume(at_most(operands[0], operands[1]->operands[1]));
  }
  forget_forms();
  const Expr tested = is_comparison(op) ? operands[0] : condition;
  if (resolved(tested)->op == Op::bit_and || resolved(tested)->op == Op::remainder) {
    if (const auto is_set = truth(tested)) assume_bit(resolved(tested), *is_set);
    forget_forms();
  }
}

std::optional<bool> Facts::truth(const Expr& condition) {
  const Range value = range(condition);
  if (always(Op::not_equal, value)) return true;
  return value == Range{} ? std::optional(false) : std::nullopt;
}

Affine Facts::form(const Expr& written) {
  const Expr number = resolved(written);
  if (rules::is_number(number)) return Affine::number(number->value);
  if (number->op == Op::variable) {
    if (!numbers_.contains(number->slot)) declare(number->slot, {Range::of_bits(128)});
    return numbers_[number->slot];
  }
  if (const auto found = forms_.find(number); found != forms_.end()) return found->second;
  constexpr std::int64_t steps_for_a_form = 1000;
  budget_->tick(steps_for_a_form);
  if (!is_test(number->op)) return forms_[number] = form_of_arithmetic(number);

  const Op op = number->op;
  const std::vector<Expr>& operands = number->operands;
  std::optional<bool> value;
  if (is_comparison(op)) {
    const Affine left = form(operands[0]);
    const Range difference = known_.range(left - form(operands[1]));
    if (always(op, difference)) value = true;
    if (always(opposite_of(op), difference)) value = false;
  } else if (op == Op::logical_not) {
    if (const auto inner = truth(operands[0])) value = !*inner;
  } else if (op == Op::logical_and || op == Op::logical_or) {
    const std::optional<bool> first = truth(operands[0]);
    const std::optional<bool> second = truth(operands[1]);
    const bool decider = op == Op::logical_or;
    if (first == decider || second == decider) value = decider;
    if (first == !decider && second == !decider) value = !decider;
  }
  return forms_[number] = value ? Affine::number(*value) : unknown(key(number), {0, 1});
}

std::string Facts::key(const Expr& written) {
  const Expr value = resolved(written);
  if (value->op == Op::list_variable) {
    return lists_.contains(value->slot) ? lists_[value->slot].key : fmt::format("@{}", value->slot);
  }
  if (const auto found = keys_.find(value); found != keys_.end()) return found->second;
  const auto of_operand = [&](const Expr& operand) {
    if (operand->type.is_list()) return key(operand);
    const Affine sum = form(operand);
    std::string text = sum.constant.to_string();
    for (const int i : sum.variables()) {
      text += fmt::format("+{}*{}", sum.at(static_cast<std::size_t>(i)).to_string(), i);
    }
    return text;
  };
  if (value->op == Op::unpack)
    return key(op_of(Op::item, {value->operands[0], value->operands[1]}, value->type));
  std::string text = fmt::format("{}(", static_cast<int>(value->op));
  if (const Expr whole = is_aggregate(value->op) ? whole_list_of(*value) : nullptr;
      whole && value->operands.size() == 1) {
    text += key(whole);
  } else if (!value->clauses.empty() || value->operands.empty()) {
    text += fmt::format("{}", fmt::ptr(keyed_by_address_.emplace_back(value).get()));
  } else {
    for (const Expr& operand : value->operands) text += of_operand(operand) + ",";
  }
  // A number in its place keeps the keys of nested lists short.
  const auto [entry, is_new] = unknowns_.try_emplace("#" + text, unknowns_.size());
  return keys_[value] = fmt::format("#{}", entry->second);
}

Affine Facts::unknown(const std::string& key, const Range& range) {
  const auto [entry, is_new] = unknowns_.try_emplace(key);
  if (is_new) entry->second = known_.add_unknown({range.low, std::max(range.low, range.high)});
  known_.narrow(entry->second, range);
  return term(entry->second);
}

Affine Facts::either(const std::string& key, const Affine& a, const Affine& b) {
  if (a == b) return a;
  Affine value = unknown(key, hull(known_.range(a), known_.range(b)));
  known_.set_cases(value.coefficients.size() - 1, {a, b});
  return value;
}

void Facts::set_between(const Affine& unknown, const std::optional<Affine>& low,
                        const std::optional<Affine>& high) {
  if (low) known_.describe(unknown.coefficients.size() - 1, unknown - *low);
  if (high) known_.describe(unknown.coefficients.size() - 1, *high - unknown);
}

void Facts::set_between(const Affine& unknown, const rules::Interval& ends) {
  if (ends.lowest) set_between(unknown, form(ends.lowest), std::nullopt);
  if (ends.highest) set_between(unknown, std::nullopt, form(ends.highest));
}

void Facts::set_as_item(const Affine& unknown, const Shape& list, const Expr& place) {
  if (list.origin == nullptr) return;
  set_between(unknown, {list.origin->lowest, list.origin->highest});
  const std::vector<rules::Interval>& columns = list.origin->columns;
  if (place && rules::is_number(place) && 0 <= place->value && place->value < std::ssize(columns)) {
    set_between(unknown, columns[static_cast<std::size_t>(place->value.word())]);
  }
}

Expr Facts::resolved(Expr expr) const {
  while (is_name(expr) && lets_.contains(expr->slot)) expr = lets_.at(expr->slot);
  return expr;
}

void Facts::walk(const Expr& expr, FunctionRef<void(const Expr&, Facts&)> visit) {
  visit(expr, *this);
  std::optional<Facts> inner;
  if (!expr->clauses.empty()) inner = *this;
  for (const Clause& clause : expr->clauses) {
    inner->walk(clause.expr, visit);
    inner->enter(clause);
  }
  for (std::size_t i = 0; i < expr->operands.size(); ++i) {
    (inner && i == 0 ? *inner : *this).walk(expr->operands[i], visit);
  }
}

}  // namespace whowins::emit
