// Tested in tests/shape/shapes_test.cpp.
#include "shape/cases.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::MoveRule;
using rules::Op;

/// Where `condition` holds, a node equals `value`.
struct Case {
  Expr condition;
  Expr value;
};

class CaseFinder {
 public:
  CaseFinder(const MoveRule& move, rules::Slot counter, const KnownBounds& known)
      : move_(move), counter_(counter), known_(with_clauses(move.clauses, known)) {}

  std::vector<MoveRule> run() {
    for (std::size_t i = 0; i < move_.clauses.size(); ++i) {
      const Clause& clause = move_.clauses[i];
      if (clause.kind == Clause::Kind::condition && find(clause.expr, false)) return moves_from(i);
    }
    for (const std::vector<Expr>& part : move_.parts) {
      const auto has_cases = [&](const Expr& coordinate) { return find(coordinate, true); };
      if (std::any_of(part.begin(), part.end(), has_cases)) return moves_from(move_.clauses.size());
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_straight(const Expr& a, const Expr& b = rules::number(0)) const {
    return (LinearForm(a) - LinearForm(b)).slope(counter_).value_or(0) != 0;
  }

  /// Only sums and comparisons are entered, since every part of those is always evaluated.
  bool find(const Expr& expr, bool is_target) {
    const std::vector<Expr>& operands = expr->operands;
    if (!mentions(expr, counter_)) return false;
    const auto split = [&](const Expr& test, const Expr& then, const Expr& otherwise) {
      cases_ = {{test, then}, {make(Op::logical_not, {test}), otherwise}};
    };
    const Op op = expr->op;
    if (op == Op::not_equal && is_straight(operands[0], operands[1])) {
      split(make(Op::less, operands), rules::number(1), make(Op::greater, operands));
    } else if (op == Op::abs && is_straight(operands[0])) {
      split(make(Op::less, {operands[0], rules::number(0)}), make(Op::negate, operands),
            operands[0]);
    } else if (is_target && (op == Op::min || op == Op::max) &&
               is_straight(operands[0], operands[1])) {
      split(make(op == Op::min ? Op::less : Op::greater, operands), operands[0], operands[1]);
    } else if (is_target && op == Op::choice) {
      split(operands[0], operands[1], operands[2]);
    } else if (is_target && op == Op::remainder && is_straight(operands[0])) {
      add_laps(operands[0], operands[1]);
    } else if (rules::is_arithmetic(op)) {
      return std::any_of(operands.begin(), operands.end(),
                         [&](const Expr& operand) { return find(operand, is_target); });
    }
    node_ = expr;
    return !cases_.empty();
  }

  void add_laps(const Expr& dividend, const Expr& divisor) {
    constexpr std::int64_t most_laps = 4;
    if (!rules::is_number(divisor) || divisor->value < 1) return;
    const Bounds laps = bounds_of(make(Op::divide, {dividend, divisor}), known_);
    if (!laps.is_finite() || *laps.high - *laps.low >= most_laps) return;
    for (Integer lap = *laps.low; lap <= *laps.high; lap += 1) {
      const Expr rest = make(Op::subtract, {dividend, rules::number(lap * divisor->value)});
      const Expr is_natural = make(Op::greater_equal, {rest, rules::number(0)});
      cases_.push_back(
          {make(Op::logical_and, {is_natural, make(Op::less, {rest, divisor})}), rest});
    }
  }

  [[nodiscard]] Expr replaced(const Expr& expr, const Expr& value) const {
    if (same_tree(expr, node_)) return value;
    return map_children(expr, [&](const Expr& child) { return replaced(child, value); });
  }

  /// One move for each case, whose condition goes in before the clause at `index`.
  [[nodiscard]] std::vector<MoveRule> moves_from(std::size_t index) const {
    std::vector<MoveRule> moves;
    for (const auto& [condition, value] : cases_) {
      MoveRule& move = moves.emplace_back(move_);
      const auto first = move.clauses.begin() + static_cast<std::ptrdiff_t>(index);
      std::for_each(first, move.clauses.end(), [&, &value = value](Clause& clause) {
        clause.expr = replaced(clause.expr, value);
      });
      for (std::vector<Expr>& part : move.parts) {
        for (Expr& coordinate : part) coordinate = replaced(coordinate, value);
      }
      move.clauses.insert(first, {Clause::Kind::condition, 0, condition});
    }
    return moves;
  }

  const MoveRule& move_;
  rules::Slot counter_;
  KnownBounds known_;
  Expr node_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<MoveRule> straight_cases(const MoveRule& flat, const KnownBounds& known) {
  std::vector<rules::Slot> counters;
  for (const Clause& clause : flat.clauses) {
    if (clause.kind == Clause::Kind::loop) counters.push_back(clause.slot);
  }
  if (counters.size() != 1) return {};
  return CaseFinder(flat, counters[0], known).run();
}

}  // namespace whowins::shape
