// An expression becomes a list of cases, one for each state: an automaton that says when the case
// applies, and a linear sum that gives the value there. What is not linear, such as a quotient or
// an xor, gets a helper variable that the automaton ties to the state.
//
// Helpers are natural numbers. A negative value v is held as -v - 1, which is v with every bit
// flipped, so bit operations need only know the signs. A sum may also hold tallies, such as a
// `popcount`, which have no track: a remainder or a comparison must take them out again. A loop
// over the places of digits is one over the powers of the base, whose length gives the place.
// Tested against the evaluator in tests/proof/automaton_test.cpp and tests/proof/claims_test.cpp.
#include "present/automatic_expression.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "automata/logic.hpp"
#include "present/digit_patterns.hpp"
#include "present/quadratics.hpp"
#include "present/surds.hpp"
#include "present/tallies.hpp"
#include "rules/arithmetic.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
using automata::Tally;
using automata::Variable;
using rules::Expr;
using rules::Op;

constexpr int max_shift = 16;
constexpr int max_tally_modulus = 64;

bool is_in_an_exponent(rules::Slot slot, const Expr& expr) {
  return any_node(expr, [&](const rules::Node& node) {
    return (node.op == Op::power || node.op == Op::shift_left || node.op == Op::shift_right) &&
           mentions(node.operands[1], slot);
  });
}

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
    if (const Expr plainer = without_quadratic(*expr)) return truth(plainer);
    const auto& operands = expr->operands;
    switch (expr->op) {
      case Op::logical_not: return complement(truth(operands[0]), budget_);
      case Op::logical_and:
      case Op::logical_or: {
        const Automaton first = truth(operands[0]);
        const bool is_and = expr->op == Op::logical_and;
        const Narrowing rest(*this, is_and ? first : complement(first, budget_));
        return (is_and ? automata::both : automata::either)(first, truth(operands[1]), budget_);
      }
      case Op::any_over: return some_pass(expr, 0);
      case Op::all_over: return complement(some_pass(expr, 0), budget_);
      case Op::member: return is_member(operands[0], operands[1]);
      case Op::equal: return where(operands[0], operands[1], 0, false);
      case Op::not_equal: return complement(truth(rules::make(Op::equal, operands)), budget_);
      case Op::less: return where(operands[1], operands[0], 1, true);
      case Op::less_equal: return where(operands[1], operands[0], 0, true);
      case Op::greater: return where(operands[0], operands[1], 1, true);
      case Op::greater_equal: return where(operands[0], operands[1], 0, true);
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
  /// While it lives, expressions are evaluated only where `condition` holds. Elsewhere they may
  /// fail, and their cases may say anything.
  class Narrowing {
   public:
    Narrowing(Translator& translator, Automaton condition) : reach_(translator.reach_) {
      reach_.push_back(std::move(condition));
    }
    Narrowing(const Narrowing&) = delete;
    Narrowing& operator=(const Narrowing&) = delete;
    ~Narrowing() { reach_.pop_back(); }

   private:
    std::vector<Automaton>& reach_;
  };

  /// A value on a track.
  struct Held {
    Automaton when;
    Variable track;
  };

  [[noreturn]] static void refuse() {
    throw check::NotLinear("an automaton cannot follow this expression");
  }
  static const Integer& constant(const Affine& sum) {
    if (!sum.is_constant()) refuse();
    return sum.constant;
  }
  static Affine flipped(const Affine& sum, bool flip = true) { return flip ? -1 * sum + -1 : sum; }
  void add(Cases& list, Automaton when, Affine value) {
    if (when.is_empty()) return;
    if (value.is_constant()) {
      when = keeping({}, {std::move(when)});
      if (const auto same = std::ranges::find(list, value, &Case::value); same != list.end()) {
        same->when = either(same->when, when, budget_);
        return;
      }
    }
    list.push_back({std::move(when), std::move(value)});
  }

  void require_unreached(Automaton faults) {
    for (const Automaton& condition : reach_) {
      if (!faults.is_empty()) faults = both(faults, condition, budget_);
    }
    if (!both(faults, game_.domain(), budget_).is_empty()) refuse();
  }
  void require_base(const Integer& radix) const {
    if (!game_.numeration().is_base() || radix != game_.numeration().a()) refuse();
  }

  Affine tally(const Tally& one) {
    for (const auto& [name, known] : tallies_) {
      if (known == one) return term(name);
    }
    tallies_.emplace(next_helper_, one);
    return term(next_helper_++);
  }
  [[nodiscard]] bool has_tallies(const Affine& sum) const {
    return std::ranges::any_of(sum.variables(), [&](Variable v) { return tallies_.contains(v); });
  }

  /// Where the sum is 0, or with `or_more` at least 0.
  Automaton cancels(const Affine& sum, bool or_more) {
    const automata::Numeration base = game_.numeration();
    if (!has_tallies(sum)) {
      return or_more ? is_at_least_zero(sum, base, budget_) : is_zero(sum, base, budget_);
    }
    std::vector<automata::WeightedTally> terms;
    for (const Variable name : sum.variables()) {
      if (!tallies_.contains(name)) refuse();
      terms.push_back({tallies_.at(name), sum.at(name)});
    }
    std::optional<Automaton> found = tallies_cancel(terms, sum.constant, or_more, base, budget_);
    if (!found) refuse();
    return std::move(*found);
  }
  Automaton zero(const Affine& sum) { return cancels(sum, false); }
  Automaton at_least_zero(const Affine& sum) { return cancels(sum, true); }
  void require_natural(const Case& one) {
    require_unreached(keeping({}, {one.when, at_least_zero(flipped(one.value))}));
  }

  /// All the conditions, over the state, the loops around them and `kept` alone.
  Automaton keeping(const std::vector<Variable>& kept, std::vector<Automaton> conditions) {
    std::vector<Variable> hidden;
    for (const Automaton& condition : conditions) {
      for (const Variable variable : condition.variables()) {
        const bool is_kept = std::ranges::count(kept, variable) > 0 || looping_.contains(variable);
        if (variable >= game_.natural().width() && !is_kept) hidden.push_back(variable);
      }
    }
    return exists(std::move(hidden), std::move(conditions), budget_);
  }

  /// Where a - b - margin `cancels`.
  Automaton where(const Expr& a, const Expr& b, int margin, bool or_more) {
    Automaton all = nothing(always_.alphabet(), budget_);
    for_each_pair(cases(a), cases(b), [&](const Case& left, const Case& right) {
      const Automaton holds = cancels(left.value - right.value - margin, or_more);
      all = either(all, keeping({}, {holds, left.when, right.when}), budget_);
    });
    return all;
  }

  Automaton is_member(const Expr& item, const Expr& source) {
    const auto& parts = source->operands;
    if (source->op == Op::range && rules::is_number(parts[2]) && parts[2]->value > 0) {
      Automaton between = both(truth(rules::make(Op::less_equal, {parts[0], item})),
                               truth(rules::make(Op::less_equal, {item, parts[1]})), budget_);
      if (parts[2]->value == 1) return between;
      const Expr off_step =
          rules::make(Op::remainder, {rules::make(Op::subtract, {item, parts[0]}), parts[2]});
      return without(between, truth(off_step), budget_);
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

  /// The `members` whose `track` cannot be lowered.
  Automaton least(Variable track, const Automaton& members) {
    const Variable lower = next_helper_++;
    const Automaton has_lower = keeping({}, {renamed(members, {{track, lower}}, budget_),
                                             at_least_zero(term(track) - term(lower) - 1)});
    return without(members, has_lower, budget_);
  }

  /// Where some pass through the clauses, from `index` on, makes an `any` true or an `all` false.
  Automaton some_pass(const Expr& aggregate, std::size_t index) {
    if (index == aggregate->clauses.size()) {
      const Automaton holds = truth(aggregate->operands[0]);
      return aggregate->op == Op::any_over ? holds : complement(holds, budget_);
    }
    const auto& [kind, slot, source] = aggregate->clauses[index];
    const auto rest_where = [&](const Automaton& condition) {
      if (condition.is_empty()) return condition;
      const Narrowing rest(*this, condition);
      return both(condition, some_pass(aggregate, index + 1), budget_);
    };
    if (kind == rules::Clause::Kind::condition) return rest_where(truth(source));
    Automaton some = nothing(always_.alphabet(), budget_);
    if (kind == rules::Clause::Kind::binding || source->op == Op::list) {
      const bool is_loop = kind == rules::Clause::Kind::loop;
      for (const Expr& item : is_loop ? source->operands : std::vector{source}) {
        cases(item);  // It is evaluated even if it is not used.
        names_[slot] = item;
        some = either(some, rest_where(always_), budget_);
      }
      return some;
    }
    if (source->op != Op::range) refuse();
    const Variable track = next_helper_++;
    std::vector<Case> values{{always_, term(track)}, {always_, flipped(term(track))}};
    const bool is_over_places = is_in_an_exponent(slot, aggregate);
    if (is_over_places) {
      if (!game_.numeration().is_base()) refuse();
      for (const Case& first : cases(source->operands[0])) require_natural(first);
      values = {{is_power(track), exponent_of(track)}};
    }
    looping_.insert(track);
    for (const Case& one : values) {
      counters_[slot] = one.value;
      const Narrowing counting(*this, one.when);
      const Expr counter = rules::variable(slot);
      const Automaton in_range = both(one.when, is_member(counter, source), budget_);
      if (in_range.is_empty()) continue;
      const Narrowing rest(*this, in_range);
      Automaton passes = some_pass(aggregate, index + 1);
      if (is_over_places && is_number(source->operands[1])) {
        // Counting down from every place at once would take a state for each set of places.
        const Expr endless =
            rules::make(Op::range, {source->operands[0], counter, source->operands[2]});
        passes = least(track, keeping({}, {passes, one.when, is_member(counter, endless)}));
      }
      passes = both(passes, in_range, budget_);
      some = either(some, exists({track}, passes, budget_), budget_);
    }
    looping_.erase(track);
    return some;
  }

  Cases cases(const Expr& expr) {
    const auto& operands = expr->operands;
    const Op op = expr->op;
    if (op == Op::number) return {{always_, Affine::number(expr->value)}};
    if (op == Op::variable) return variable(expr->slot);
    if (op == Op::negate) return cases(rules::make(Op::subtract, {rules::number(0), operands[0]}));
    if (op == Op::choice) return choose(truth(operands[0]), operands[1], operands[2]);
    if (op == Op::logical_not || op == Op::logical_and || op == Op::logical_or ||
        op == Op::member || op == Op::any_over || op == Op::all_over || rules::is_comparison(op)) {
      return choose(truth(expr), rules::number(1), rules::number(0));
    }
    if (op == Op::abs) {
      return cases(rules::make(Op::max, {operands[0], rules::make(Op::negate, operands)}));
    }
    if (op == Op::popcount) return tallied(Tally::Kind::digit_sum, operands[0]);
    if (op == Op::bitlength) return tallied(Tally::Kind::length, operands[0]);
    if (op == Op::isqrt) return root(operands[0]);
    if (op == Op::sum_over) return total(*expr);
    if (op == Op::item && operands[0]->op == Op::list)
      return item(operands[0]->operands, operands[1]);
    if (!rules::is_arithmetic(op) || operands.size() != 2) refuse();
    Cases result;
    for_each_pair(cases(operands[0]), cases(operands[1]),
                  [&](const Case& a, const Case& b) { calculate(op, a, b, result); });
    return result;
  }

  Cases variable(rules::Slot slot) {
    if (names_.contains(slot)) return cases(Expr(names_.at(slot)));
    if (counters_.contains(slot)) return {{always_, counters_.at(slot)}};
    const auto& slots = game_.natural().linear().slots;
    const auto found = std::find(slots.begin(), slots.end(), slot);
    if (found == slots.end()) refuse();
    const auto index = static_cast<Variable>(found - slots.begin());
    return {{always_, term(index) + game_.natural().least()[index]}};
  }

  Cases choose(const Automaton& condition, const Expr& then, const Expr& otherwise) {
    Cases result;
    const auto branch = [&](const Automaton& taken, const Expr& value) {
      const Narrowing narrowing(*this, taken);
      for (const Case& one : cases(value)) add(result, both(one.when, taken, budget_), one.value);
    };
    branch(condition, then);
    branch(complement(condition, budget_), otherwise);
    return result;
  }

  Cases item(const std::vector<Expr>& items, const Expr& index) {
    Cases result;
    for (const Case& place : cases(index)) {
      const Automaton inside =
          both(at_least_zero(place.value), at_least_zero(flipped(place.value) + std::ssize(items)),
               budget_);
      require_unreached(keeping({}, {place.when, complement(inside, budget_)}));
      for (std::int64_t i = 0; i < std::ssize(items); ++i) {
        const Automaton here = keeping({}, {place.when, zero(place.value - i)});
        const Narrowing narrowing(*this, here);
        for (const Case& one : cases(items[i]))
          add(result, both(one.when, here, budget_), one.value);
      }
    }
    return result;
  }

  /// A `sum` over a list that is written out.
  Cases total(const rules::Node& sum) {
    const rules::Clause& loop = sum.clauses.at(0);
    if (sum.clauses.size() != 1 || loop.kind != rules::Clause::Kind::loop ||
        loop.expr->op != Op::list) {
      refuse();
    }
    Cases result{{always_, {}}};
    for (const Expr& item : loop.expr->operands) {
      cases(item);  // It is evaluated even if it is not used.
      names_[loop.slot] = item;
      for_each_pair(std::exchange(result, {}), cases(sum.operands[0]),
                    [&](const Case& a, const Case& b) { calculate(Op::add, a, b, result); });
    }
    return result;
  }

  /// For a value that must not be negative.
  Held on_a_track(const Case& one) {
    const std::vector<Variable> used = one.value.variables();
    if (used.size() == 1 && one.value == term(used[0]) && !has_tallies(one.value)) {
      return {one.when, used[0]};
    }
    require_natural(one);
    const Variable track = next_helper_++;
    return {keeping({track}, {one.when, zero(term(track) - one.value)}), track};
  }

  Cases tallied(Tally::Kind kind, const Expr& number) {
    require_base(2);
    Cases result;
    for (const Case& one : cases(number)) {
      const Held held = on_a_track(one);
      add(result, held.when, tally({kind, held.track}));
    }
    return result;
  }

  Cases root(const Expr& square) {
    const std::optional<Surd> surd = Surd::root_of(square);
    if (!surd) refuse();
    const Expr size = rules::make(Op::abs, {surd->multiplier});
    if (const std::optional<Integer> whole = surd->whole_root()) {
      const Expr product = rules::make(Op::multiply, {rules::number(*whole), size});
      return cases(rules::make(Op::divide, {product, rules::number(surd->divisor)}));
    }
    const std::optional<Automaton> floor = surd->floor(0, 1, game_.numeration(), budget_);
    if (!floor) refuse();
    Cases result;
    for (const Case& one : cases(size)) {
      const Held held = on_a_track(one);
      const Variable out = next_helper_++;
      const Automaton tied = renamed(*floor, {{0, held.track}, {1, out}}, budget_);
      add(result, keeping({out}, {held.when, tied}), term(out));
    }
    return result;
  }

  void calculate(Op op, const Case& a, const Case& b, Cases& result) {
    const bool is_known = a.value.is_constant() && b.value.is_constant();
    if (!is_known && (op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor)) {
      return bits(op, a, b, result);
    }
    const Automaton when = both(a.when, b.when, budget_);
    if (when.is_empty()) return;
    if (is_known) return fold(op, {when, a.value}, b.value.constant, result);
    switch (op) {
      case Op::add: return add(result, when, a.value + b.value);
      case Op::subtract: return add(result, when, a.value - b.value);
      case Op::multiply:
        return add(
            result, when,
            a.value.is_constant() ? a.value.constant * b.value : constant(b.value) * a.value);
      case Op::divide:
      case Op::remainder:
        if (!b.value.is_constant()) return cut_digits(op, {when, a.value}, b.value, result);
        return divide(op, {when, a.value}, b.value.constant, result);
      case Op::power: {
        Case raised = power(constant(a.value), {when, b.value});
        return add(result, std::move(raised.when), std::move(raised.value));
      }
      case Op::shift_left: return calculate(Op::multiply, a, power(2, b), result);
      case Op::shift_right: return calculate(Op::divide, a, power(2, b), result);
      case Op::min:
      case Op::max: {
        const Automaton first = at_least_zero((op == Op::max ? 1 : -1) * (a.value - b.value));
        add(result, both(when, first, budget_), a.value);
        return add(result, without(when, first, budget_), b.value);
      }
      default: refuse();
    }
  }

  void fold(Op op, const Case& left, const Integer& right, Cases& result) {
    try {
      add(result, left.when, Affine::number(rules::calculate(op, left.value.constant, right)));
    } catch (const rules::Fault&) {
      require_unreached(left.when);
    }
  }

  Automaton is_power(Variable track) {
    powers_.insert(track);
    return zero(tally({Tally::Kind::digit_sum, track}) - 1);
  }
  Affine exponent_of(Variable track) { return tally({Tally::Kind::length, track}) - 1; }

  Case power(const Integer& radix, const Case& exponent) {
    if (exponent.value.is_constant()) {
      const Integer& times = exponent.value.constant;
      if (times < 0 || times > max_shift) refuse();
      return {exponent.when, Affine::number(rules::calculate(Op::power, radix, times))};
    }
    require_base(radix);
    for (const Variable track : looping_) {
      if (powers_.contains(track) && exponent.value == exponent_of(track)) {
        return {exponent.when, term(track)};
      }
    }
    require_natural(exponent);
    const Variable track = next_helper_++;
    return {keeping({track},
                    {exponent.when, is_power(track), zero(exponent_of(track) - exponent.value)}),
            term(track)};
  }

  /// A quotient or a remainder by a power of the base.
  void cut_digits(Op op, const Case& dividend, const Affine& divisor, Cases& result) {
    const Variable place = divisor.variables().front();
    if (!powers_.contains(place) || divisor != term(place)) refuse();
    const Held held = on_a_track(dividend);
    const Automaton when = both(dividend.when, held.when, budget_);
    if (op == Op::divide) {
      return add(result, keeping({held.track, place}, {when}),
                 tally({Tally::Kind::head, held.track, place}));
    }
    const Variable rest = next_helper_++;
    const Automaton below = digits_below(held.track, place, rest, game_.numeration(), budget_);
    add(result, keeping({rest}, {when, below}), term(rest));
  }

  /// A case for each remainder of one of the tallies.
  void reduce_a_tally(const Case& dividend, const Integer& modulus, Cases& result) {
    if (abs(modulus) > max_tally_modulus) refuse();
    const auto size = static_cast<int>(abs(modulus).word());
    const Variable name = *std::ranges::find_if(
        tallies_ | std::views::keys, [&](Variable one) { return dividend.value.at(one) != 0; });
    const Integer factor = dividend.value.at(name);
    for (int rest = 0; rest < size; ++rest) {
      const Automaton leaves =
          tally_leaves(tallies_.at(name), rest, size, game_.numeration(), budget_);
      calculate(Op::remainder, {leaves, dividend.value - term(name, factor) + factor * rest},
                {dividend.when, Affine::number(modulus)}, result);
    }
  }

  void divide(Op op, const Case& dividend, const Integer& divisor, Cases& result) {
    if (divisor == 0) return require_unreached(dividend.when);
    if (op == Op::remainder && has_tallies(dividend.value)) {
      return reduce_a_tally(dividend, divisor, result);
    }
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
    require_base(2);
    return keeping({helper}, {one.when, zero(flipped(term(helper), negative) - one.value)});
  }

  void bits(Op op, const Case& a, const Case& b, Cases& result) {
    if (has_tallies(b.value) && !has_tallies(a.value)) return bits(op, b, a, result);
    if (has_tallies(a.value)) {
      const Integer& mask = constant(b.value);
      if (op != Op::bit_and || mask < 0 || (mask & (mask + 1)) != 0) refuse();
      return calculate(Op::remainder, a, {b.when, b.value + 1}, result);
    }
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

  const check::AutomaticGame& game_;
  Budget& budget_;
  Automaton always_;
  Variable next_helper_;
  std::vector<Automaton> reach_;
  std::map<Variable, Tally> tallies_;
  std::set<Variable> powers_;   // The tracks that hold a power of the base.
  std::set<Variable> looping_;  // Those of the loops around the expression at hand.
  std::map<rules::Slot, Affine> counters_;
  std::map<rules::Slot, Expr> names_;  // Of a `let`, or of a loop over a list.
};

std::optional<automata::Numeration> numeration_called_for(const Expr& expr) {
  std::optional<automata::Numeration> found;
  any_node(expr, [&](const rules::Node& node) {
    if (const Expr plainer = without_quadratic(node)) {
      found = numeration_called_for(plainer);
    } else if (node.op == Op::isqrt) {
      const std::optional<Surd> surd = Surd::root_of(node.operands[0]);
      if (surd && !surd->whole_root()) found = surd->numeration();
    } else if (node.op == Op::power && is_number(node.operands[0])) {
      found = automata::Numeration::with_recurrence(node.operands[0]->value.word(), 0);
    }
    return found.has_value();
  });
  return found;
}

}  // namespace

bool loops_over_places(const Expr& expr) {
  return expr && any_node(expr, [&](const rules::Node& node) {
           return std::ranges::any_of(node.clauses, [&](const rules::Clause& clause) {
             return clause.expr->op == Op::range && is_in_an_exponent(clause.slot, expr);
           });
         });
}

automata::Numeration numeration_for(const std::vector<Expr>& expressions) {
  for (const Expr& expr : expressions) {
    if (const auto found = expr ? numeration_called_for(expr) : std::nullopt) return *found;
  }
  return automata::Numeration::base(2);
}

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
