// An expression becomes a list of cases, one for each state: an automaton that says when the case
// applies, and a linear sum that gives the value there. What is not linear, such as a quotient or
// an xor, gets a helper variable that the automaton ties to the state.
//
// Helpers are natural numbers. A negative value v is held as -v - 1, which is v with every bit
// flipped, so bit operations need only know the signs. Tested against the evaluator in
// tests/proof/automaton_test.cpp.
#include "present/automatic_expression.hpp"

#include <algorithm>

#include "automata/logic.hpp"
#include "present/digit_patterns.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
using automata::Variable;
using rules::Expr;
using rules::Op;

constexpr int max_shift = 16;
constexpr int max_popcount_modulus = 16;

class Translator {
 public:
  struct Case {
    Automaton when;
    Affine value;
  };
  using Cases = std::vector<Case>;

  Translator(const check::AutomaticGame& game, Variable first_helper, Budget& budget)
      : game_(game),
        budget_(budget),
        always_(everything(automata::Alphabet(game.numeration(), {}), budget)),
        next_helper_(first_helper) {}

  Automaton truth(const Expr& expr) {
    const auto& operands = expr->operands;
    switch (expr->op) {
      case Op::logical_not: return complement(truth(operands[0]), budget_);
      case Op::logical_and: return both(truth(operands[0]), truth(operands[1]), budget_);
      case Op::logical_or: return either(truth(operands[0]), truth(operands[1]), budget_);
      case Op::member: return is_member(operands[0], operands[1]);
      case Op::equal: return where(operands[0], operands[1], 0, automata::is_zero);
      case Op::not_equal: return complement(truth(rules::make(Op::equal, operands)), budget_);
      case Op::less: return where(operands[1], operands[0], 1, automata::is_at_least_zero);
      case Op::less_equal: return where(operands[1], operands[0], 0, automata::is_at_least_zero);
      case Op::greater: return where(operands[0], operands[1], 1, automata::is_at_least_zero);
      case Op::greater_equal: return where(operands[0], operands[1], 0, automata::is_at_least_zero);
      default: return truth(rules::make(Op::not_equal, {expr, rules::number(0)}));
    }
  }

  Automaton graph(const Expr& expr, Variable result) {
    Automaton all = nothing(always_.alphabet(), budget_);
    for (const Case& one : cases(expr)) {
      all = either(all, keeping({result}, {one.when, zero(one.value - term(result))}), budget_);
    }
    return all;
  }

 private:
  using Test = Automaton (*)(const Affine&, automata::Numeration, Budget&);

  [[noreturn]] static void refuse() {
    throw check::NotLinear("an automaton cannot follow this expression");
  }
  static const Integer& constant(const Affine& sum) {
    if (!sum.is_constant()) refuse();
    return sum.constant;
  }
  static Affine flipped(const Affine& sum, bool flip = true) { return flip ? -1 * sum + -1 : sum; }
  static void add(Cases& list, Automaton when, Affine value) {
    if (!when.is_empty()) list.push_back({std::move(when), std::move(value)});
  }

  Automaton zero(const Affine& sum) { return is_zero(sum, game_.numeration(), budget_); }
  Automaton at_least_zero(const Affine& sum) {
    return is_at_least_zero(sum, game_.numeration(), budget_);
  }
  /// All the conditions, over the state and `kept` alone.
  Automaton keeping(const std::vector<Variable>& kept, std::vector<Automaton> conditions) {
    std::vector<Variable> hidden;
    for (const Automaton& condition : conditions) {
      for (const Variable variable : condition.variables()) {
        const bool is_kept = std::find(kept.begin(), kept.end(), variable) != kept.end();
        if (variable >= game_.natural().width() && !is_kept) hidden.push_back(variable);
      }
    }
    return exists(std::move(hidden), std::move(conditions), budget_);
  }

  /// Where `test` holds of a - b - margin.
  Automaton where(const Expr& a, const Expr& b, int margin, Test test) {
    Automaton all = nothing(always_.alphabet(), budget_);
    for_each_pair(compared(a, b), compared(b, a), [&](const Case& left, const Case& right) {
      const Automaton holds = test(left.value - right.value + -margin, game_.numeration(), budget_);
      all = either(all, keeping({}, {holds, left.when, right.when}), budget_);
    });
    return all;
  }

  Automaton is_member(const Expr& item, const Expr& source) {
    const auto& parts = source->operands;
    if (source->op == Op::range && rules::is_number(parts[2]) && parts[2]->value > 0) {
      const Expr off_step =
          rules::make(Op::remainder, {rules::make(Op::subtract, {item, parts[0]}), parts[2]});
      return without(both(truth(rules::make(Op::less_equal, {parts[0], item})),
                          truth(rules::make(Op::less_equal, {item, parts[1]})), budget_),
                     truth(off_step), budget_);
    }
    if (source->op != Op::list) refuse();
    Automaton any = nothing(always_.alphabet(), budget_);
    for (const Expr& part : parts) {
      any = either(any, truth(rules::make(Op::equal, {item, part})), budget_);
    }
    return any;
  }

  static void for_each_pair(const Cases& lefts, const Cases& rights,
                            FunctionRef<void(const Case&, const Case&)> visit) {
    for (const Case& left : lefts) {
      for (const Case& right : rights) visit(left, right);
    }
  }

  /// To a comparison with a number, all larger counts of ones are alike.
  Cases compared(const Expr& expr, const Expr& other) {
    if (expr->op != Op::popcount || !rules::is_number(other)) return cases(expr);
    if (other->value < 0 || other->value > max_popcount_modulus) refuse();
    const int above = static_cast<int>(other->value.word()) + 1;
    return by_ones(expr->operands[0], above + 1, [&](int count, Variable number) {
      return automata::has_ones(count, count == above, number, budget_);
    });
  }

  Cases cases(const Expr& expr) {
    const auto& operands = expr->operands;
    const Op op = expr->op;
    if (op == Op::number) return {{always_, Affine::number(expr->value)}};
    if (op == Op::variable) return {{always_, variable(expr->slot)}};
    if (op == Op::negate) return cases(rules::make(Op::subtract, {rules::number(0), operands[0]}));
    if (op == Op::choice) return choose(truth(operands[0]), operands[1], operands[2]);
    if (op == Op::logical_not || op == Op::logical_and || op == Op::logical_or ||
        op == Op::member || rules::is_comparison(op)) {
      return choose(truth(expr), rules::number(1), rules::number(0));
    }
    if (op == Op::abs) {
      return cases(rules::make(Op::max, {operands[0], rules::make(Op::negate, operands)}));
    }
    if (!rules::is_arithmetic(op) || operands.size() != 2) refuse();
    if (operands[0]->op == Op::popcount && rules::is_number(operands[1])) {
      const Expr& counted = operands[0]->operands[0];
      if (op == Op::remainder) return ones_modulo(counted, operands[1]->value);
      if (op == Op::bit_and && operands[1]->value == 1) return ones_modulo(counted, 2);
    }
    Cases result;
    for_each_pair(cases(operands[0]), cases(operands[1]),
                  [&](const Case& a, const Case& b) { calculate(op, a, b, result); });
    return result;
  }

  [[nodiscard]] Affine variable(rules::Slot slot) const {
    const auto& slots = game_.natural().linear().slots;
    const auto found = std::find(slots.begin(), slots.end(), slot);
    if (found == slots.end()) refuse();
    const auto index = static_cast<Variable>(found - slots.begin());
    return term(index) + game_.natural().least()[index];
  }

  Cases choose(const Automaton& condition, const Expr& then, const Expr& otherwise) {
    Cases result;
    for (const Case& one : cases(then)) add(result, both(one.when, condition, budget_), one.value);
    for (const Case& one : cases(otherwise)) {
      add(result, without(one.when, condition, budget_), one.value);
    }
    return result;
  }

  void calculate(Op op, const Case& a, const Case& b, Cases& result) {
    if (op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor) return bits(op, a, b, result);
    const Automaton when = both(a.when, b.when, budget_);
    if (when.is_empty()) return;
    switch (op) {
      case Op::add: return add(result, when, a.value + b.value);
      case Op::subtract: return add(result, when, a.value - b.value);
      case Op::multiply:
        return add(
            result, when,
            a.value.is_constant() ? a.value.constant * b.value : constant(b.value) * a.value);
      case Op::divide:
      case Op::remainder: return divide(op, {when, a.value}, constant(b.value), result);
      case Op::shift_left: return add(result, when, power_of_two(b.value) * a.value);
      case Op::shift_right:
        return divide(Op::divide, {when, a.value}, power_of_two(b.value), result);
      case Op::min:
      case Op::max: {
        const Automaton first = at_least_zero((op == Op::max ? 1 : -1) * (a.value - b.value));
        add(result, both(when, first, budget_), a.value);
        return add(result, without(when, first, budget_), b.value);
      }
      default: refuse();
    }
  }

  static Integer power_of_two(const Affine& exponent) {
    if (constant(exponent) < 0 || constant(exponent) > max_shift) refuse();
    return std::int64_t{1} << constant(exponent).word();
  }

  void divide(Op op, const Case& dividend, const Integer& divisor, Cases& result) {
    if (divisor == 0) refuse();
    const int sign = divisor > 0 ? 1 : -1;
    const Variable quotient = next_helper_++;
    const Variable rest = next_helper_++;
    const Automaton small = at_least_zero(Affine::number(abs(divisor) - 1) - term(rest));
    for (const bool negative : {false, true}) {
      const Affine times = flipped(term(quotient), negative);
      const Affine remainder = sign * term(rest);
      const Automaton exact = zero(divisor * times + remainder - dividend.value);
      add(result, keeping({op == Op::divide ? quotient : rest}, {exact, small, dividend.when}),
          op == Op::divide ? times : remainder);
    }
  }

  /// Where the value has this sign, with it or its flipped bits in `helper`.
  Automaton held_in(Variable helper, const Case& one, bool negative) {
    if (game_.numeration() != automata::Numeration::base(2)) refuse();
    return keeping({helper}, {one.when, zero(flipped(term(helper), negative) - one.value)});
  }

  void bits(Op op, const Case& a, const Case& b, Cases& result) {
    const auto apply = [op](bool p, bool q) {
      return op == Op::bit_and ? p && q : op == Op::bit_or ? p || q : p != q;
    };
    const Variable left = next_helper_++;
    const Variable right = next_helper_++;
    const Variable out = next_helper_++;
    for (const bool left_negative : {false, true}) {
      const Automaton has_left = held_in(left, a, left_negative);
      for (const bool right_negative : {false, true}) {
        const Automaton has_right = held_in(right, b, right_negative);
        if (has_left.is_empty() || has_right.is_empty()) continue;
        const bool negative = apply(left_negative, right_negative);
        const Automaton operation = automata::bitwise(
            [&](bool p, bool q) {
              return apply(p != left_negative, q != right_negative) != negative;
            },
            left, right, out, budget_);
        add(result, keeping({out}, {operation, has_left, has_right}), flipped(term(out), negative));
      }
    }
  }

  Cases ones_modulo(const Expr& counted, const Integer& modulus) {
    if (modulus < 1 || modulus > max_popcount_modulus) refuse();
    const auto count = static_cast<int>(modulus.word());
    return by_ones(counted, count, [&](int rest, Variable number) {
      return automata::ones_leave(rest, count, number, budget_);
    });
  }

  /// A case for each value below `count`, where the bits of `counted` pass its test.
  Cases by_ones(const Expr& counted, int count, FunctionRef<Automaton(int, Variable)> test) {
    const Variable helper = next_helper_++;
    Cases result;
    for (const Case& one : cases(counted)) {
      if (!both(held_in(helper, one, true), game_.domain(), budget_).is_empty()) refuse();
      const Automaton held = held_in(helper, one, false);
      for (int rest = 0; rest < count; ++rest) {
        add(result, keeping({}, {held, test(rest, helper)}), Affine::number(rest));
      }
    }
    return result;
  }

  const check::AutomaticGame& game_;
  Budget& budget_;
  Automaton always_;
  Variable next_helper_;
};

}  // namespace

Automaton states_where(const Expr& condition, const check::AutomaticGame& game, Budget& budget) {
  return both(game.domain(), Translator(game, game.natural().width(), budget).truth(condition),
              budget);
}

Automaton graph_of(const Expr& expr, Variable result, const check::AutomaticGame& game,
                   Budget& budget) {
  const Automaton graph = Translator(game, result + 1, budget).graph(expr, result);
  const Automaton any_value = everything(automata::Alphabet(game.numeration(), {result}), budget);
  return both(both(game.domain(), graph, budget), any_value, budget);
}

std::optional<check::State> smallest_state(const Automaton& states,
                                           const check::AutomaticGame& game, Budget& budget) {
  if (states.is_empty()) return std::nullopt;
  const check::NaturalGame& natural = game.natural();
  Expr size = rules::number(0);
  for (const rules::Slot slot : natural.linear().slots) {
    size = rules::make(Op::add, {size, rules::make(Op::abs, {rules::variable(slot)})});
  }
  const Variable total = natural.width();
  const Automaton sized =
      both(states, Translator(game, total + 1, budget).graph(size, total), budget);
  const Integer least = shortest_member(exists(natural.state_variables(), sized, budget))->front();
  const Automaton is_least = is_zero(term(total) + -least, game.numeration(), budget);
  return natural.to_state(*shortest_member(both(sized, is_least, budget)));
}

}  // namespace whowins::present
