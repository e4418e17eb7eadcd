// Expressions as formulas, for provers other than ours.
//
// A value is a sum of variables, and whatever is no sum gets a variable of its own. An operation
// that is not linear becomes a case for each value of one operand. Intervals suggest those values,
// and where they leave too many, the nearest are tried. That guess is not trusted: wherever it
// could miss, or the evaluator would stop, there is a failure for the prover to rule out. Tested
// against the evaluator in tests/present/smt_test.cpp.

#include "present/formula_reader.hpp"

#include <algorithm>
#include <set>

#include "rules/arithmetic.hpp"

namespace whowins::present {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;
using Range = FormulaReader::Range;

constexpr int most_values = 256;
/// A loop of so few passes is written out, which spares a quantifier.
constexpr int most_passes_written = 8;

bool is_within(const Range& range, int count) {
  return range.lowest && range.highest && *range.highest - *range.lowest < count;
}

/// All its values, or else some of those that are nearest to 0.
std::vector<Integer> likely_values(const Range& range) {
  if (!range.only.empty()) return range.only;
  Integer first = -most_values / 2;
  if (range.highest) first = std::min(first, *range.highest - most_values + 1);
  if (range.lowest) first = std::max(first, *range.lowest);
  std::vector<Integer> values{first};
  while (values.size() < most_values && (!range.highest || values.back() < *range.highest)) {
    values.push_back(values.back() + 1);
  }
  return values;
}

Range hull(Range a, const Range& b) {
  a.lowest = std::min(a.lowest, b.lowest);
  a.highest = a.highest && b.highest ? std::max(a.highest, b.highest) : std::nullopt;
  a.only.insert(a.only.end(), b.only.begin(), b.only.end());
  return a;
}

}  // namespace

FormulaReader::FormulaReader(const std::vector<std::string>& names, Budget& budget)
    : names_(names), budget_(budget), memory_(budget, "the script") {}

void FormulaReader::charge(std::size_t nodes) {
  const std::size_t bytes = nodes * (sizeof(Binder) + binders_.size() * sizeof(Integer));
  budget_.tick(static_cast<std::int64_t>(bytes / sizeof(Integer)));
  memory_.resize(bytes_ += static_cast<double>(bytes));
}

Formula FormulaReader::scope(Body body) {
  const std::size_t first = binders_.size();
  const auto outer = std::pair(ranges_, outermost_);
  outermost_ = outermost_.value_or(first);
  Formula inner = body();
  Formula whole{Formula::Kind::scope};
  for (std::size_t i = first; i < binders_.size(); ++i) {
    const bool is_idle =
        binders_[i].kind == Binder::Kind::condition && binders_[i].tests[0].is(true);
    if (!is_idle) whole.binders.push_back(std::move(binders_[i]));
  }
  binders_.resize(first);
  std::tie(ranges_, outermost_) = outer;
  for (; !whole.binders.empty() && whole.binders.back().kind == Binder::Kind::condition;
       whole.binders.pop_back()) {
    inner = std::move(whole.binders.back().tests[0]) & std::move(inner);
  }
  if (whole.binders.empty() || inner.is(false)) return inner;
  whole.parts.push_back(std::move(inner));
  return whole;
}

Affine FormulaReader::add(Binder binder, Range range) {
  charge(1 + binder.tests.size());
  binder.variable = binders_.size();
  binder.lowest = range.lowest;
  binders_.push_back(std::move(binder));
  ranges_.push_back(std::move(range));
  return term(binders_.size() - 1);
}

void FormulaReader::assume(const Formula& condition) {
  add({.kind = Binder::Kind::condition, .tests = {condition}}, {});
  narrow(condition);
}

void FormulaReader::narrow(const Formula& condition) {
  if (condition.kind == Formula::Kind::all) {
    for (const Formula& part : condition.parts) narrow(part);
  } else if (condition.kind == Formula::Kind::negation &&
             condition.parts[0].kind == Formula::Kind::any) {
    for (const Formula& part : condition.parts[0].parts) narrow(!part);
  } else if (condition.kind == Formula::Kind::zero) {
    narrow(at_most(condition.sums[0], {}) & at_most({}, condition.sums[0]));
  }
  if (condition.kind != Formula::Kind::non_negative) return;
  const Affine& sum = condition.sums[0];
  for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
    const Integer& factor = sum.coefficients[i];
    const auto rest = factor == 0 ? std::nullopt : range_of(sum - term(i, factor)).highest;
    if (!rest) continue;
    const Integer end = *rest / abs(factor);
    if (factor > 0) ranges_[i].lowest = std::max(ranges_[i].lowest.value_or(-end), -end);
    if (factor < 0) ranges_[i].highest = std::min(ranges_[i].highest.value_or(end), end);
  }
}

/// For what the evaluator reaches only under `condition`. Variables that `read` adds outlive it.
void FormulaReader::given(const Formula& condition, FunctionRef<void()> read) {
  const std::size_t first = binders_.size();
  const std::vector<Range> outer = ranges_;
  assume(condition);
  read();
  binders_[first].tests = {Formula::constant(true)};
  for (std::size_t i = first; i < binders_.size(); ++i) binders_[i].lowest.reset();
  if (binders_.size() == first + 1) binders_.pop_back();
  ranges_ = outer;
  ranges_.resize(binders_.size());
}

void FormulaReader::demand(Formula condition) {
  if (condition.is(true)) return;
  charge(binders_.size());
  const auto first = static_cast<std::ptrdiff_t>(outermost_.value_or(binders_.size()));
  failures_ = std::move(failures_) | Formula{.kind = Formula::Kind::scope,
                                             .parts = {!std::move(condition)},
                                             .binders = {binders_.begin() + first, binders_.end()}};
}

Range FormulaReader::range_of(const Affine& sum) const {
  Range range{sum.constant, sum.constant};
  for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
    const Integer& factor = sum.coefficients[i];
    if (factor == 0) continue;
    const auto extend = [&](std::optional<Integer>& end, const std::optional<Integer>& by) {
      end = end && by ? std::optional(*end + factor * *by) : std::nullopt;
    };
    extend(factor > 0 ? range.lowest : range.highest, ranges_[i].lowest);
    extend(factor > 0 ? range.highest : range.lowest, ranges_[i].highest);
  }
  return range;
}

/// From the first's least value to the last's greatest.
Range FormulaReader::passes_of(const Expr& source) {
  Range range;
  scope([&] {
    range.lowest = range_of(value(source->operands[0])).lowest;
    range.highest = range_of(value(source->operands[1])).highest;
    return Formula();
  });
  return range;
}

std::optional<std::vector<Integer>> FormulaReader::few_values(const Affine& sum) const {
  std::set<Integer> values{sum.constant};
  for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
    if (sum.coefficients[i] == 0) continue;
    if (ranges_[i].only.empty() && !is_within(ranges_[i], most_values)) return std::nullopt;
    std::set<Integer> sums;
    for (const Integer& own : likely_values(ranges_[i])) {
      for (const Integer& other : values) sums.insert(other + sum.coefficients[i] * own);
      if (sums.size() > most_values) return std::nullopt;
    }
    values = std::move(sums);
  }
  return std::vector(values.begin(), values.end());
}

Affine FormulaReader::choose(std::vector<Formula> tests, FunctionRef<Affine(std::size_t)> branch) {
  Binder cases{.kind = Binder::Kind::cases, .name = "case"};
  std::optional<Range> all;
  bool are_listed = true;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].is(true)) return branch(i);
    if (tests[i].is(false)) continue;
    given(tests[i], [&] {
      Range own = range_of(cases.sums.emplace_back(branch(i)));
      own.only = few_values(cases.sums.back()).value_or(own.only);
      are_listed = are_listed && !own.only.empty();
      all = all ? hull(std::move(*all), own) : own;
    });
    cases.tests.push_back(std::move(tests[i]));
  }
  if (!all) return {};
  if (!are_listed) all->only.clear();
  cases.tests.pop_back();
  return add(std::move(cases), std::move(*all));
}

Affine FormulaReader::either(const Formula& test, Value then, Value otherwise) {
  return choose({test, !test}, [&](std::size_t i) { return i == 0 ? then() : otherwise(); });
}

Affine FormulaReader::by_cases(const Affine& sum, FunctionRef<Affine(const Integer&)> branch) {
  const auto few = few_values(sum);
  const std::vector<Integer> values = few ? *few : likely_values(range_of(sum));
  if (!few) demand(at_most({{}, values.front()}, sum) & at_most(sum, {{}, values.back()}));
  std::vector<Formula> tests;
  tests.reserve(values.size());
  for (const Integer& one : values) tests.push_back(equals(sum, {{}, one}));
  return choose(std::move(tests), [&](std::size_t i) { return branch(values[i]); });
}

Affine FormulaReader::divided(Op op, const Affine& a, const Integer& divisor) {
  if (divisor < 0) return (op == Op::divide ? 1 : -1) * divided(op, -1 * a, -divisor);
  if (divisor == 1) return op == Op::divide ? a : Affine();
  if (a.is_constant()) return {{}, rules::calculate(op, a.constant, divisor)};
  Range range = op == Op::divide ? range_of(a) : Range{0, divisor - 1};
  for (auto* end : {&range.lowest, &range.highest}) {
    if (*end && op == Op::divide) **end = **end / divisor;
  }
  const auto kind = op == Op::divide ? Binder::Kind::quotient : Binder::Kind::remainder;
  return add({kind, op == Op::divide ? "quotient" : "rest", {}, {a}, divisor}, std::move(range));
}

/// `a & mask`, as a sum over the mask's runs of ones.
Affine FormulaReader::masked(const Affine& a, const Integer& mask) {
  if (mask < 0) return a - masked(a, -mask - 1);
  Affine sum;
  for (Integer rest = mask; rest != 0;) {
    const Integer low = rest & -rest;
    const Integer run = rest - (rest & (rest + low));
    sum = sum + low * divided(Op::remainder, divided(Op::divide, a, low), run / low + 1);
    rest -= run;
  }
  return sum;
}

Affine FormulaReader::with_number(Op op, const Affine& a, const Integer& b) try {
  if (a.is_constant()) return {{}, rules::calculate(op, a.constant, b)};
  switch (op) {
    case Op::multiply: return b * a;
    case Op::divide:
    case Op::remainder: return b == 0 ? with_number(op, {}, 0) : divided(op, a, b);
    case Op::shift_left: return rules::calculate(op, 1, b) * a;
    case Op::shift_right: return divided(Op::divide, a, rules::calculate(Op::shift_left, 1, b));
    case Op::bit_and: return masked(a, b);
    case Op::bit_or: return a + b - masked(a, b);
    case Op::bit_xor: return a + b - 2 * masked(a, b);
    default: break;
  }
  if (op == Op::power && b == 1) return a;
  return by_cases(a, [&](const Integer& one) { return with_number(op, {{}, one}, b); });
} catch (const rules::Fault&) {
  demand(Formula::constant(false));
  return {};
}

Affine FormulaReader::calculated(Op op, const Affine& a, const Affine& b) {
  const auto by_second = [&](const Affine& first, const Affine& second) {
    return by_cases(second, [&](const Integer& one) { return with_number(op, first, one); });
  };
  const bool commutes = op == Op::multiply || (Op::bit_and <= op && op <= Op::bit_xor);
  if (commutes && a.is_constant()) return by_second(b, a);
  if (few_values(b)) return by_second(a, b);
  if (commutes && few_values(a)) return by_second(b, a);
  if (commutes) {
    const std::vector<Integer> tried = likely_values(range_of(b));
    return either(
        at_most({{}, tried.front()}, b) & at_most(b, {{}, tried.back()}),
        [&] { return by_second(a, b); }, [&] { return by_second(b, a); });
  }
  if (op != Op::divide && op != Op::remainder) return by_second(a, b);
  const int least = range_of(a).lowest >= 0 ? 0 : -most_quotient;
  demand(at_most(least * b, a) & below(a, most_quotient * b));
  std::vector<Formula> tests;
  for (int whole = least; whole < most_quotient; ++whole) {
    tests.push_back(at_most(whole * b, a) & below(a, (whole + 1) * b));
  }
  return choose(std::move(tests), [&](std::size_t i) {
    const int whole = least + static_cast<int>(i);
    return op == Op::divide ? Affine{{}, whole} : a - whole * b;
  });
}

Affine FormulaReader::extreme(const rules::Node& node) {
  const auto some_term = [&](FunctionRef<Formula(const Affine&)> test) {
    return on_some_pass(node.clauses, [&] { return test(value(node.operands[0])); });
  };
  const Formula has_terms = some_term([](const Affine&) { return Formula::constant(true); });
  demand(has_terms);
  const int sign = node.op == Op::min_over ? 1 : -1;
  Affine best = some("best");
  const Formula is_met = some_term([&](const Affine& one) { return equals(one, best); });
  assume((is_met | (equals(best, {}) & !has_terms)) &
         !some_term([&](const Affine& one) { return below(sign * one, sign * best); }));
  return best;
}

Affine FormulaReader::total(const rules::Node& node, std::size_t from) {
  if (from == node.clauses.size()) return value(node.operands[0]);
  const Clause& clause = node.clauses[from];
  const auto rest_if = [&](const Formula& test) {
    return either(test, [&] { return total(node, from + 1); }, [] { return Affine(); });
  };
  if (clause.kind == Clause::Kind::condition) return rest_if(truth(clause.expr));
  Affine sum;
  if (clause.expr->op != Op::range) {
    const bool is_list = clause.expr->op == Op::list;
    for (const Expr& item : is_list ? clause.expr->operands : std::vector{clause.expr}) {
      bind(clause.slot, value(item));
      sum = sum + total(node, from + 1);
    }
    return sum;
  }
  const std::vector<Integer> passes = likely_values(passes_of(clause.expr));
  demand(!scope([&] {
    const Affine one = some(names_[clause.slot]);
    return is_in(one, *clause.expr) &
           (below(one, {{}, passes[0]}) | below({{}, passes.back()}, one));
  }));
  for (const Integer& one : passes) {
    bind(clause.slot, {{}, one});
    sum = sum + rest_if(is_in({{}, one}, *clause.expr));
  }
  return sum;
}

Affine FormulaReader::value(const Expr& expr) {
  charge(1);
  const std::vector<Expr>& operands = expr->operands;
  const Op op = expr->op;
  const auto select = [&](const Formula& test, const Expr& then, const Expr& otherwise) {
    return either(test, [&] { return value(then); }, [&] { return value(otherwise); });
  };
  if (op == Op::number) return {{}, expr->value};
  if (op == Op::variable) return slots_.at(expr->slot);
  if (op == Op::choice) return select(truth(operands[0]), operands[1], operands[2]);
  if (op == Op::length) return {{}, std::ssize(operands[0]->operands)};
  if (op == Op::min_over || op == Op::max_over) return extreme(*expr);
  if (op == Op::sum_over) return total(*expr, 0);
  if (op == Op::item) {
    const std::vector<Expr>& items = operands[0]->operands;
    const Affine index = value(operands[1]);
    demand(at_most({}, index) & below(index, {{}, std::ssize(items)}));
    std::vector<Formula> tests;
    while (tests.size() < items.size()) tests.push_back(equals(index, {{}, std::ssize(tests)}));
    return choose(std::move(tests), [&](std::size_t i) { return value(items[i]); });
  }
  if (op >= Op::range) throw Unwritable(expr->place.describe("note", "this is not linear"));
  if (!rules::is_arithmetic(op) || rules::is_comparison(op) || op == Op::logical_not) {
    return select(truth(expr), rules::number(1), rules::number(0));
  }
  Affine a = value(operands[0]);
  Affine b = operands.size() > 1 ? value(operands[1]) : op == Op::abs ? -1 * a : Affine();
  if (op == Op::negate) return -1 * a;
  if (op == Op::add || op == Op::subtract) return op == Op::add ? a + b : a - b;
  if (op != Op::min && op != Op::max && op != Op::abs) return calculated(op, a, b);
  return either(
      op == Op::min ? at_most(a, b) : at_most(b, a), [&] { return a; }, [&] { return b; });
}

/// Whether `sum` is at least `end`, or with a `sign` of -1, at most.
Formula FormulaReader::is_beyond(const Affine& sum, const Expr& end, int sign) {
  if (end->op == (sign > 0 ? Op::max : Op::min)) {
    return is_beyond(sum, end->operands[0], sign) & is_beyond(sum, end->operands[1], sign);
  }
  return scope([&] { return at_most(sign * value(end), sign * sum); });
}

Formula FormulaReader::is_in(const Affine& sum, const rules::Node& source) {
  const std::vector<Expr>& operands = source.operands;
  Formula found;
  if (source.op == Op::list) {
    for (const Expr& item : operands) {
      found = std::move(found) | scope([&] { return equals(sum, value(item)); });
    }
    return found;
  }
  if (source.op != Op::range) throw Unwritable(source.place.describe("note", "this is not linear"));
  found = is_beyond(sum, operands[0], 1) & is_beyond(sum, operands[1], -1);
  if (rules::is_number(operands[2]) && operands[2]->value == 1) return found;
  return std::move(found) & scope([&] {
           const Affine past = sum - value(operands[0]);
           const Affine step = value(operands[2]);
           demand(below({}, step));
           const auto rest = [&](const Integer& one) {
             return with_number(Op::remainder, past, one);
           };
           return equals(by_cases(step, rest), {});
         });
}

Formula FormulaReader::on_some_pass(const std::vector<Clause>& clauses, Body body,
                                    std::size_t from) {
  if (from == clauses.size()) return scope(body);
  const Clause& clause = clauses[from];
  const auto rest_if = [&](const Formula& test) {
    assume(test);
    return test.is(false) ? test : on_some_pass(clauses, body, from + 1);
  };
  if (clause.kind == Clause::Kind::condition) {
    return scope([&] { return rest_if(truth(clause.expr)); });
  }
  Formula found;
  const auto pass = [&](Value read) {
    found = std::move(found) | scope([&] {
              const Affine one = read();
              bind(clause.slot, one);
              const bool is_range = clause.expr->op == Op::range;
              return rest_if(is_range ? is_in(one, *clause.expr) : Formula::constant(true));
            });
  };
  if (clause.expr->op != Op::range) {
    const bool is_list = clause.expr->op == Op::list;
    for (const Expr& item : is_list ? clause.expr->operands : std::vector{clause.expr}) {
      pass([&] { return value(item); });
    }
  } else if (const Range range = passes_of(clause.expr); is_within(range, most_passes_written)) {
    for (const Integer& one : likely_values(range)) pass([&] { return Affine{{}, one}; });
  } else {
    pass([&] { return add({.name = names_[clause.slot]}, range); });
  }
  return found;
}

Formula FormulaReader::truth(const Expr& expr) {
  const std::vector<Expr>& operands = expr->operands;
  const Op op = expr->op;
  if (op == Op::logical_not) return !truth(operands[0]);
  if (op == Op::logical_and || op == Op::logical_or) {
    Formula first = truth(operands[0]);
    Formula second;
    given(op == Op::logical_and ? first : !first, [&] { second = truth(operands[1]); });
    return op == Op::logical_and ? std::move(first) & second : std::move(first) | second;
  }
  if (op == Op::any_over) return on_some_pass(expr->clauses, [&] { return truth(operands[0]); });
  if (op == Op::all_over) return !on_some_pass(expr->clauses, [&] { return !truth(operands[0]); });
  return scope([&] {
    if (op == Op::member) return is_in(value(operands[0]), *operands[1]);
    if (!rules::is_comparison(op)) return !equals(value(expr), {});
    const Affine a = value(operands[0]);
    const Affine b = value(operands[1]);
    if (op == Op::equal || op == Op::not_equal)
      return op == Op::equal ? equals(a, b) : !equals(a, b);
    if (op == Op::less || op == Op::greater) return op == Op::less ? below(a, b) : below(b, a);
    return op == Op::less_equal ? at_most(a, b) : at_most(b, a);
  });
}

}  // namespace whowins::present
