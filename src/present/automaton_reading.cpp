// What each kind of reading means, as automata. Tested in tests/proof/automaton_test.cpp.
#include "present/automaton_reading.hpp"

#include "automata/logic.hpp"
#include "present/automatic_expression.hpp"
#include "present/digit_patterns.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
using automata::exists;
using automata::Numeration;
using automata::Variable;
using rules::Expr;
using rules::Op;
using Kind = check::Reading::Kind;

Expr folded(Op op, const std::vector<Expr>& terms) {
  Expr result = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) result = rules::make(op, {result, terms[i]});
  return result;
}

/// The states whose two terms, as the variables `first` and `first + 1`, are in `relation`.
Automaton where_terms(const check::Reading& reading, const Automaton& relation, Variable first,
                      const check::AutomaticGame& game, Budget& budget) {
  return exists({first, first + 1},
                {relation, graph_of(reading.terms[0], first, game, budget),
                 graph_of(reading.terms[1], first + 1, game, budget)},
                budget);
}

/// Uses the variables from `low` on.
Automaton beatty_pairs(Variable low, int shift, int q, Budget& budget) {
  const Variable high = low + 1;
  if (shift == 0) return automata::beatty_pair(low, high, q, budget);
  // Since 1 / beta = (2 - alpha) / q, the pair whose gap is q n + r starts at
  // floor(n alpha + 1 - r / beta) = floor((floor(gap * alpha) + q - 2 r) / q).
  const Numeration numeration = Numeration::ostrowski(q);
  const auto [gap, n, floor, partner] = std::array{low + 2, low + 3, low + 4, low + 5};
  const auto of = [](Variable variable) { return term(variable); };
  const Affine rest = of(floor) + (q - 2 * shift) - q * of(low);
  return exists({gap, n, floor, partner},
                {automata::beatty_pair(floor, partner, q, budget),
                 is_zero(of(floor) + q * of(gap) - of(partner), numeration, budget),
                 is_zero(q * of(n) + shift - of(gap), numeration, budget),
                 is_at_least_zero(rest, numeration, budget),
                 is_at_least_zero(Affine::number(q - 1) - rest, numeration, budget),
                 is_zero(of(low) + of(gap) - of(high), numeration, budget)},
                budget);
}

/// The tuples that are in `set` in some order of its variables.
Automaton in_some_order(const Automaton& set, Budget& budget) {
  Automaton all = set;
  for (std::vector<Variable> order = set.variables(); std::ranges::next_permutation(order).found;) {
    std::map<Variable, Variable> names;
    for (std::size_t i = 0; i < order.size(); ++i) names[set.variables()[i]] = order[i];
    all = either(all, renamed(set, names, budget), budget);
  }
  return all;
}

Automaton once_sorted(const Expr& formula, const check::AutomaticGame& game, Budget& budget) {
  constexpr int most_heaps = 7;
  const check::NaturalGame& natural = game.natural();
  if (natural.linear().parameters > 0 || natural.width() > most_heaps ||
      std::ranges::count(natural.least(), natural.least()[0]) != natural.width() ||
      in_some_order(game.domain(), budget) != game.domain()) {
    throw check::Rejected("these coordinates cannot be put in order");
  }
  Automaton rising = game.domain();
  for (Variable i = 1; i < natural.width(); ++i)
    rising =
        both(rising, is_at_least_zero(term(i) - term(i - 1), game.numeration(), budget), budget);
  Automaton sorted = nothing(rising.alphabet(), budget);
  for (const Expr& one : check::alternatives_of(formula))
    sorted = either(sorted, both(states_where(one, game, budget), rising, budget), budget);
  return in_some_order(sorted, budget);
}

Automaton in_a_triple(const check::Reading& reading, const check::AutomaticGame& game,
                      Budget& budget) {
  if (reading.terms.size() != 3 || game.numeration() != Numeration::tribonacci())
    throw check::Rejected("a triple needs three terms, in the Tribonacci numeration");
  const Variable first = game.natural().width();
  std::vector<Automaton> conditions{
      in_some_order(automata::tribonacci_triple(first, budget), budget)};
  for (int i = 0; i < 3; ++i)
    conditions.push_back(graph_of(reading.terms[i], first + i, game, budget));
  return exists({first, first + 1, first + 2}, std::move(conditions), budget);
}

Automaton lost_states(const check::Reading& reading, const check::AutomaticGame& game,
                      Budget& budget) {
  if (reading.kind == Kind::formula) return states_where(reading.terms[0], game, budget);
  if (reading.kind == Kind::nim_sum || reading.kind == Kind::misere_nim_sum) {
    return states_where(nim_condition(reading), game, budget);
  }
  if (reading.kind == Kind::sorted && reading.terms.size() == 1)
    return once_sorted(reading.terms[0], game, budget);
  if (reading.kind == Kind::tribonacci_triple) return in_a_triple(reading, game, budget);
  if (reading.kind == Kind::sorted) throw check::Rejected("this kind of statement takes one term");
  if (reading.terms.size() != 2 &&
      (reading.terms.size() != 3 || reading.kind != Kind::beatty_pair)) {
    throw check::Rejected("this kind of statement takes two terms");
  }
  const Numeration numeration = game.numeration();
  const Variable u = game.natural().width();
  const Variable v = u + 1;
  if (reading.kind == Kind::beatty_pair) {
    if (!numeration.is_ostrowski())
      throw check::Rejected("Beatty pairs need an Ostrowski numeration");
    const Automaton pairs =
        beatty_pairs(u, beatty_shift(reading, numeration), numeration.a(), budget);
    return where_terms(reading, in_some_order(pairs, budget), u, game, budget);
  }
  if (reading.kind == Kind::shifted_pair) {
    const Automaton pairs = automata::shifted_pair(u, v, numeration, budget);
    return where_terms(reading, in_some_order(pairs, budget), u, game, budget);
  }
  // A negative number has no smallest part, and is less than any, as 0 is.
  const Expr zero = rules::number(0);
  if (!states_where(rules::make(Op::less, {reading.terms[0], zero}), game, budget).is_empty()) {
    throw check::Rejected("the statement speaks of the smallest part of a negative number");
  }
  const check::Reading natural{reading.kind,
                               {reading.terms[0], rules::make(Op::max, {reading.terms[1], zero})}};
  const Variable part = v + 1;
  const Automaton out_of_reach =
      exists({part},
             {automata::smallest_part(u, part, numeration, budget),
              is_at_least_zero(term(part) - term(v) + -1, numeration, budget)},
             budget);
  return where_terms(natural, either(out_of_reach, is_zero(term(u), numeration, budget), budget), u,
                     game, budget);
}

}  // namespace

Expr nim_condition(const check::Reading& reading) {
  Expr goal = rules::number(0);
  if (reading.kind == Kind::misere_nim_sum) {
    const Expr largest = folded(Op::max, reading.terms);
    goal = rules::make(Op::choice, {rules::make(Op::less_equal, {largest, rules::number(1)}),
                                    rules::number(1), goal});
  }
  return rules::make(Op::equal, {folded(Op::bit_xor, reading.terms), goal});
}

int beatty_shift(const check::Reading& reading, Numeration numeration) {
  if (reading.terms.size() == 2) return 0;
  const Expr& shift = reading.terms[2];
  if (!rules::is_number(shift) || shift->value < 1 || shift->value >= numeration.a()) {
    throw check::Rejected("that is not the shift of a Beatty pair");
  }
  return static_cast<int>(shift->value.word());
}

Automaton differences(const check::AutomaticSolution& a, const check::AutomaticSolution& b,
                      const check::AutomaticGame& game, Budget& budget) {
  const Automaton first = differing(a.main(), b.main(), budget);
  return a.grundy ? exists({game.natural().grundy_variable()}, first, budget)
                  : either(first, differing(*a.drawn, *b.drawn, budget), budget);
}

check::AutomaticSolution meaning(const check::Reading& reading, check::Value value,
                                 const check::AutomaticGame& game, Budget& budget) {
  const std::size_t count = reading.terms.size();
  const bool is_formula = reading.kind == Kind::formula;
  if (value == check::Value::grundy) {
    if (!is_formula || count != 1) throw check::Rejected("Grundy values are stated by one formula");
    return {.grundy = graph_of(reading.terms[0], game.natural().grundy_variable(), game, budget),
            .reading = reading};
  }
  if (count == 0 || count > (is_formula ? 2 : rules::max_coordinates)) {
    throw check::Rejected("the statement has the wrong number of terms");
  }
  return {.lost = lost_states(reading, game, budget),
          .drawn = is_formula && count == 2 ? states_where(reading.terms[1], game, budget)
                                            : nothing(game.domain().alphabet(), budget),
          .reading = reading};
}

}  // namespace whowins::present
