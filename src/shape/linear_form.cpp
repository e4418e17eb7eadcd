// Just enough algebra to see through the spelling of a move. Implication is Fourier-Motzkin
// elimination on the negated goal, which takes microseconds where isl would add milliseconds to
// every start. Tested in tests/shape/shapes_test.cpp.
#include "shape/linear_form.hpp"

#include <algorithm>

#include "shape/obstacle.hpp"

namespace whowins::shape {
namespace {

using rules::Expr;
using rules::Op;

bool is_division_by_constant(const LinearForm::Term& term) {
  const auto& [atom, coefficient] = term;
  return atom->op == Op::divide && abs(coefficient) == 1 && rules::is_number(atom->operands[1]) &&
         atom->operands[1]->value > 0;
}

/// For a `min` or `max` in `form`, the form with each operand in its place.
std::pair<LinearForm, LinearForm> branches(const LinearForm& form, const LinearForm::Term& term) {
  const auto with = [&](std::size_t i) {
    return form.without(term.first) + LinearForm(term.first->operands[i]) * term.second;
  };
  return {with(0), with(1)};
}

/// Dividing by the coefficients' common factor rounds the constant down, as integers allow.
LinearForm tightened(const LinearForm& form) {
  Integer factor;
  for (const auto& term : form.terms()) factor = gcd(factor, term.second);
  return factor > 1 ? form.divided(factor) : form;
}

bool is_contradictory(std::vector<LinearForm> forms) {
  constexpr std::size_t most_forms = 400;
  while (!forms.empty() && forms.size() <= most_forms) {
    const auto is_false = [](const LinearForm& form) {
      return form.is_constant() && form.constant() < 0;
    };
    if (std::any_of(forms.begin(), forms.end(), is_false)) return true;
    std::erase_if(forms, [](const LinearForm& form) { return form.is_constant(); });
    if (forms.empty()) break;
    const Expr atom = forms.back().terms().front().first;
    std::vector<LinearForm> rest;
    for (const LinearForm& lower : forms) {
      const Integer up = lower.coefficient(atom);
      if (up == 0) rest.push_back(lower);
      for (const LinearForm& upper : forms) {
        const Integer down = up > 0 ? upper.coefficient(atom) : 0;
        if (down < 0) rest.push_back(tightened(lower * -down + upper * up));
      }
    }
    forms = std::move(rest);
  }
  return false;
}

void take_apart_into(const LinearForm& form, std::vector<LinearForm>& pieces);
bool implies_within(const std::vector<LinearForm>& facts, const LinearForm& goal, int& effort);

/// Proves `goal` with each value of a `min`, `max` or `? :` in it, where that is the one chosen.
bool implies_by_cases(const std::vector<LinearForm>& facts, const LinearForm& goal,
                      const LinearForm::Term& term, int& effort) {
  const Expr& atom = term.first;
  const std::vector<Expr>& operands = atom->operands;
  const Expr test = atom->op == Op::choice
                        ? operands[0]
                        : make(atom->op == Op::min ? Op::less : Op::greater, operands);
  const auto forms = as_inequalities(test);
  for (const bool holds : {true, false}) {
    std::vector<LinearForm> known = facts;
    if (forms && forms->size() == 1)
      take_apart_into(holds ? forms->front() : forms->front() * -1 + -1, known);
    const LinearForm value(operands[operands.size() - (holds ? 2 : 1)]);
    if (!implies_within(known, goal.without(atom) + value * term.second, effort)) return false;
  }
  return true;
}

bool implies_within(const std::vector<LinearForm>& facts, const LinearForm& goal, int& effort) {
  for (const LinearForm& piece : take_apart(goal)) {
    if (--effort < 0) return false;
    const auto choice =
        std::find_if(piece.terms().begin(), piece.terms().end(), [](const auto& term) {
          const Op op = term.first->op;
          return op == Op::min || op == Op::max || op == Op::choice;
        });
    if (choice != piece.terms().end()) {
      if (!implies_by_cases(facts, piece, *choice, effort)) return false;
      continue;
    }
    std::vector<LinearForm> forms = facts;
    forms.push_back(tightened(piece * -1 + -1));
    if (!is_contradictory(std::move(forms))) return false;
  }
  return true;
}

void take_apart_into(const LinearForm& form, std::vector<LinearForm>& pieces) {
  constexpr std::size_t most_pieces = 64;
  constexpr std::size_t most_terms = 8;
  for (const LinearForm::Term& term : form.terms()) {
    if (pieces.size() > most_pieces || form.terms().size() > most_terms) break;
    const auto& [atom, coefficient] = term;
    if (atom->op == (coefficient > 0 ? Op::min : Op::max)) {
      const auto [first, second] = branches(form, term);
      take_apart_into(first, pieces);
      return take_apart_into(second, pieces);
    }
    if (is_division_by_constant(term)) {
      const Integer& divisor = atom->operands[1]->value;
      const LinearForm scaled =
          form.without(atom) * divisor + LinearForm(atom->operands[0]) * coefficient;
      return take_apart_into(coefficient > 0 ? scaled : scaled + (divisor - 1), pieces);
    }
  }
  pieces.push_back(tightened(form));
}

}  // namespace

LinearForm::LinearForm(const Expr& expr) {
  const auto operand = [&](std::size_t i) { return LinearForm(expr->operands[i]); };
  switch (expr->op) {
    case Op::number: constant_ = expr->value; return;
    case Op::negate: *this = operand(0) * -1; return;
    case Op::add: *this = operand(0) + operand(1); return;
    case Op::subtract: *this = operand(0) - operand(1); return;
    case Op::multiply: {
      const LinearForm a = operand(0);
      const LinearForm b = operand(1);
      if (a.is_constant() || b.is_constant()) {
        *this = a.is_constant() ? b * a.constant_ : a * b.constant_;
      } else {
        terms_.emplace_back(make(Op::multiply, {a.to_expr(), b.to_expr()}, expr->place), 1);
      }
      return;
    }
    default:
      terms_.emplace_back(map_children(expr, [](const Expr& child) { return simplify(child); }), 1);
  }
}

bool LinearForm::mentions(rules::Slot slot) const {
  return std::any_of(terms_.begin(), terms_.end(),
                     [&](const Term& term) { return rules::mentions(term.first, slot); });
}

Integer LinearForm::coefficient(const Expr& atom) const {
  for (const auto& [known, factor] : terms_) {
    if (same_tree(known, atom)) return factor;
  }
  return 0;
}

std::optional<Integer> LinearForm::slope(rules::Slot slot) const {
  if (without(slot).mentions(slot)) return std::nullopt;
  return coefficient(rules::variable(slot));
}

LinearForm LinearForm::without(const Expr& atom) const {
  LinearForm rest = *this;
  std::erase_if(rest.terms_, [&](const Term& term) { return same_tree(term.first, atom); });
  return rest;
}

LinearForm LinearForm::divided(const Integer& divisor) const {
  LinearForm result(constant_ / divisor);
  for (const auto& [atom, factor] : terms_) {
    if (factor / divisor != 0) result.terms_.emplace_back(atom, factor / divisor);
  }
  return result;
}

Expr LinearForm::to_expr() const {
  Expr sum = constant_ != 0 || terms_.empty() ? rules::number(constant_) : nullptr;
  for (const auto& [atom, factor] : terms_) {
    const Integer shown = sum ? abs(factor) : factor;
    const Expr term = shown == 1 ? atom : make(Op::multiply, {atom, rules::number(shown)});
    sum = sum ? make(factor > 0 ? Op::add : Op::subtract, {sum, term}) : term;
  }
  return sum;
}

LinearForm operator+(LinearForm a, const LinearForm& b) {
  a.constant_ += b.constant_;
  for (const LinearForm::Term& term : b.terms_) {
    const auto like = std::find_if(a.terms_.begin(), a.terms_.end(), [&](const auto& known) {
      return same_tree(known.first, term.first);
    });
    if (like == a.terms_.end()) {
      a.terms_.push_back(term);
    } else {
      like->second += term.second;
      if (like->second == 0) a.terms_.erase(like);
    }
  }
  return a;
}

LinearForm operator*(LinearForm a, const Integer& factor) {
  if (factor == 0) return {};
  a.constant_ *= factor;
  for (LinearForm::Term& term : a.terms_) term.second *= factor;
  return a;
}

bool operator==(const LinearForm& a, const LinearForm& b) {
  const LinearForm difference = a - b;
  return difference.is_constant() && difference.constant() == 0;
}

Expr simplify(const Expr& expr) { return LinearForm(expr).to_expr(); }

std::optional<std::vector<LinearForm>> as_inequalities(const Expr& condition) {
  if (!rules::is_comparison(condition->op)) return std::nullopt;
  const LinearForm excess = LinearForm(condition->operands[0]) - LinearForm(condition->operands[1]);
  switch (condition->op) {
    case Op::equal: return {{excess, excess * -1}};
    case Op::greater_equal: return {{excess}};
    case Op::greater: return {{excess + -1}};
    case Op::less_equal: return {{excess * -1}};
    case Op::less: return {{excess * -1 + -1}};
    default: return std::nullopt;
  }
}

std::vector<LinearForm> take_apart(const LinearForm& at_least_zero) {
  std::vector<LinearForm> pieces;
  take_apart_into(at_least_zero, pieces);
  return pieces;
}

bool implies(const std::vector<LinearForm>& facts, const LinearForm& goal) {
  std::vector<LinearForm> plain;
  for (const LinearForm& fact : facts) take_apart_into(fact, plain);
  int effort = 200;
  return implies_within(plain, goal, effort);
}

bool never_falls(const LinearForm& form, rules::Slot slot, const KnownBounds& known) {
  return never_falls(form, slot, [&](const Expr& expr, int least) {
    return bounds_of(expr, known).low >= std::optional<Integer>(least);
  });
}

bool never_falls(const LinearForm& form, rules::Slot slot,
                 FunctionRef<bool(const Expr&, int)> is_at_least) {
  std::vector<LinearForm::Term> bends;
  for (const LinearForm::Term& term : form.terms()) {
    if (term.first->op != Op::variable && mentions(term.first, slot)) bends.push_back(term);
  }
  if (bends.size() == 1 && (bends[0].first->op == Op::min || bends[0].first->op == Op::max)) {
    // So that the variable cancels in `n - max(0, n - 3)`.
    const auto [first, second] = branches(form, bends[0]);
    return never_falls(first, slot, is_at_least) && never_falls(second, slot, is_at_least);
  }
  const auto rises = [&](const LinearForm::Term& term) {
    const std::vector<Expr>& operands = term.first->operands;
    const auto follows = [&](std::size_t i, int way = 1) {
      return never_falls(LinearForm(operands[i]) * (term.second > 0 ? way : -way), slot,
                         is_at_least);
    };
    const auto at_least = [&](std::size_t i, int least) { return is_at_least(operands[i], least); };
    switch (term.first->op) {
      case Op::isqrt:
      case Op::bitlength: return follows(0);
      case Op::min:
      case Op::max: return follows(0) && follows(1);
      case Op::divide:
      case Op::shift_right:
        return follows(0) && at_least(1, 1) &&
               (!mentions(operands[1], slot) || (at_least(0, 0) && follows(1, -1)));
      case Op::multiply:
      case Op::shift_left:
      case Op::power:
        return at_least(0, term.first->op == Op::power && mentions(operands[1], slot) ? 1 : 0) &&
               at_least(1, 0) && follows(0) && follows(1);
      default: return false;
    }
  };
  return form.coefficient(rules::variable(slot)) >= 0 && std::ranges::all_of(bends, rises);
}

}  // namespace whowins::shape
