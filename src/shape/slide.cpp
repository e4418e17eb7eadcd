// Tested through the table engine, in tests/search/list_games_test.cpp.
#include "shape/slide.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"
#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::MoveRule;
using rules::Op;

/// With its `let` names written out. None if it is long.
std::optional<MoveRule> without_names(MoveRule move) {
  constexpr std::int64_t longest = 200;
  const auto is_long = [](const Expr& expr) { return expr->size > longest; };
  const auto is_name = [](const Clause& clause) { return clause.kind == Clause::Kind::binding; };
  while (std::ranges::none_of(move.expressions(), is_long)) {
    const auto name = std::ranges::find_if(move.clauses, is_name);
    if (name == move.clauses.end()) return move;
    const rules::Substitution value{{name->slot, name->expr}};
    move.clauses.erase(name);
    move.change_expressions([&](const Expr& expr) { return substitute(expr, value); });
  }
  return std::nullopt;
}

/// `sum(A[i..j])` as `sum(A[..j]) + sum(A[i..]) - sum(A)`, if the facts give `i <= j + 1`. Between
/// them, the two slices fail wherever the first does.
LinearForm with_ends_apart(const Expr& term, const std::vector<LinearForm>& facts) {
  const Expr slice = term->op == Op::sum_over ? stretch_of(*term) : nullptr;
  if (!slice || slice->op != Op::slice || slice->operands.size() < 3) return LinearForm(term);
  const std::vector<Expr>& parts = slice->operands;
  if (!implies(facts, LinearForm(parts[2]) - LinearForm(parts[1]) + 1)) return LinearForm(term);
  const auto sum_of = [&](std::vector<Expr> operands) {
    rules::Node sum = *term;
    sum.operands = {rules::variable(sum.clauses[0].slot)};
    sum.clauses[0].expr =
        rules::make({.op = Op::slice, .operands = std::move(operands), .type = slice->type});
    return LinearForm(make(std::move(sum)));
  };
  const Expr zero = rules::number(0);
  return sum_of({parts[0], zero, parts[2]}) + sum_of({parts[0], parts[1]}) -
         sum_of({parts[0], zero});
}

class SlideFinder {
 public:
  /// `place` is the choice's new name in terms of the old, in which its slope is 1 or -1.
  SlideFinder(const MoveRule& move, const Clause& loop, rules::Slot running,
              const LinearForm& place)
      : move_(move), loop_(loop), running_(running) {
    const Integer slope = *place.slope(loop.slot);
    const LinearForm rest = place.without(loop.slot);
    old_choice_ = ((LinearForm::of_variable(loop.slot) - rest) * slope).to_expr();
    first_ = (LinearForm(loop.expr->operands[0]) * slope + rest).to_expr();
    last_ = (LinearForm(loop.expr->operands[1]) * slope + rest).to_expr();
    if (slope < 0) std::swap(first_, last_);
  }

  std::optional<Slide> run(int way, const KnownBounds& known) {
    slide_.move = {.place = move_.place, .parts = {{}}, .clauses = {loop_}};
    for (const Clause& clause : move_.clauses) {
      if (is_loop(clause)) continue;
      for (const Expr& condition : chain_of(Op::logical_and, clause.expr)) {
        if (!take_condition(renamed(condition))) return std::nullopt;
      }
    }
    for (const Expr& target : move_.parts[0]) {
      if (mentions(slide_.move.parts[0].emplace_back(renamed(target)), running_))
        return std::nullopt;
    }
    if (!never_falls(LinearForm(first_) * way, running_, known) ||
        !never_falls(LinearForm(last_) * way, running_, known) || !take_gain()) {
      return std::nullopt;
    }
    slide_.move.clauses[0].expr = rules::make(
        {.op = Op::range, .operands = {first_, last_, rules::number(1)}, .type = loop_.expr->type});
    return std::move(slide_);
  }

 private:
  [[nodiscard]] Expr renamed(const Expr& expr) const {
    return simplify(substitute(expr, {{loop_.slot, old_choice_}}));
  }
  [[nodiscard]] bool mixes(const Expr& expr) const {
    return mentions(expr, loop_.slot) && mentions(expr, running_);
  }

  bool take_condition(const Expr& condition) {
    if (!mentions(condition, loop_.slot)) {
      slide_.guards.push_back(condition);
      return true;
    }
    if (!mixes(condition)) {
      slide_.move.clauses.push_back({Clause::Kind::condition, 0, condition});
      return true;
    }
    const auto slacks = as_inequalities(condition);
    if (!slacks || slacks->size() > 1) return false;
    const LinearForm rest = slacks->front().without(loop_.slot);
    const Integer slope = slacks->front().slope(loop_.slot).value_or(0);
    if (slope == 1) first_ = make(Op::max, {first_, (rest * -1).to_expr()});
    if (slope == -1) last_ = make(Op::min, {last_, rest.to_expr()});
    return abs(slope) == 1;
  }

  bool take_gain() {
    const LinearForm choice = LinearForm::of_variable(loop_.slot);
    const std::vector facts{choice - LinearForm(first_), LinearForm(last_) - choice};
    const LinearForm written(move_.gain ? renamed(move_.gain) : rules::number(0));
    LinearForm gain(written.constant());
    for (const auto& [term, factor] : written.terms())
      gain = gain + (mixes(term) ? with_ends_apart(term, facts) : LinearForm(term)) * factor;
    LinearForm own = gain;
    for (const auto& [term, factor] : gain.terms()) {
      if (mixes(term)) return false;
      if (mentions(term, loop_.slot)) own = own.without(term);
    }
    slide_.own_gain = own.to_expr();
    slide_.move.gain = (gain - own).to_expr();
    return true;
  }

  const MoveRule& move_;
  const Clause& loop_;
  rules::Slot running_;
  Expr old_choice_;
  Expr first_;
  Expr last_;
  Slide slide_;
};

}  // namespace

std::optional<Integer> Slide::most_choices(const KnownBounds& known) const {
  const std::vector<Expr>& ends = move.clauses[0].expr->operands;
  Bounds count;
  for (const Expr& first : chain_of(Op::max, ends[0])) {
    for (const Expr& last : chain_of(Op::min, ends[1])) {
      const LinearForm length = LinearForm(last) - LinearForm(first) + 1;
      count = overlap(count, {{}, bounds_of(length.to_expr(), known).high});
    }
  }
  return count.high;
}

std::optional<Slide> slide_of(const MoveRule& move, const rules::Rules& rules,
                              std::size_t coordinate, bool goes_up) {
  if (move.is_split() || std::ranges::count_if(move.clauses, is_loop) != 1) return std::nullopt;
  const std::optional<MoveRule> plain = without_names(move);
  if (!plain) return std::nullopt;
  const Clause& loop = *std::ranges::find_if(plain->clauses, is_loop);
  if (loop.expr->op != Op::range || !same_tree(loop.expr->operands[2], rules::number(1)))
    return std::nullopt;
  // A choice is named by where it leads, which is the same from every cell.
  LinearForm place(plain->parts[0][coordinate]);
  if (abs(place.slope(loop.slot).value_or(0)) != 1) place = LinearForm::of_variable(loop.slot);
  const KnownBounds known = declared_bounds(rules);
  for (const int sign : {1, -1}) {
    SlideFinder finder(*plain, loop, rules.coordinates[coordinate].slot, place * sign);
    if (auto slide = finder.run(goes_up ? 1 : -1, known)) return slide;
  }
  return std::nullopt;
}

}  // namespace whowins::shape
