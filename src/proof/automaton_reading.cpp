// Statements for people. Each is turned back into an automaton and compared with the one that was
// proved, and the exceptions that it lists are the members of their difference. So the words are
// proved as well. Tested in tests/proof/automaton_test.cpp.
#include "proof/automaton_reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/digit_patterns.hpp"
#include "automata/dot.hpp"
#include "automata/logic.hpp"
#include "proof/automatic_expression.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

using automata::Automaton;
using automata::exists;
using automata::Linear;
using automata::Numeration;
using automata::Variable;
using rules::Expr;
using rules::Op;
using Kind = Reading::Kind;

constexpr std::size_t max_inline_characters = 40;
constexpr std::size_t max_listed_characters = 1500;

Expr folded(Op op, const std::vector<Expr>& terms) {
  Expr result = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) result = rules::make(op, {result, terms[i]});
  return result;
}

Expr nim_condition(const Reading& reading) {
  Expr goal = rules::number(0);
  if (reading.kind == Kind::misere_nim_sum) {
    const Expr largest = folded(Op::max, reading.terms);
    goal = rules::make(Op::choice, {rules::make(Op::less_equal, {largest, rules::number(1)}),
                                    rules::number(1), goal});
  }
  return rules::make(Op::equal, {folded(Op::bit_xor, reading.terms), goal});
}

/// The states whose two terms, as the variables `first` and `first + 1`, are in `relation`.
Automaton where_terms(const Reading& reading, const Automaton& relation, Variable first,
                      const AutomaticGame& game, Budget& budget) {
  return exists({first, first + 1},
                {relation, graph_of(reading.terms[0], first, game, budget),
                 graph_of(reading.terms[1], first + 1, game, budget)},
                budget);
}

/// The third term of a Beatty pair, or 0.
int beatty_shift(const Reading& reading, Numeration numeration) {
  if (reading.terms.size() == 2) return 0;
  const Expr& shift = reading.terms[2];
  if (!rules::is_number(shift) || shift->value < 1 || shift->value >= numeration.a()) {
    throw Rejected("that is not the shift of a Beatty pair");
  }
  return static_cast<int>(shift->value.word());
}

/// Uses the variables from `low` on.
Automaton beatty_pairs(Variable low, int shift, int q, Budget& budget) {
  const Variable high = low + 1;
  if (shift == 0) return automata::beatty_pair(low, high, q, budget);
  // Since 1 / beta = (2 - alpha) / q, the pair whose gap is q n + r starts at
  // floor(n alpha + 1 - r / beta) = floor((floor(gap * alpha) + q - 2 r) / q).
  const Numeration numeration = Numeration::ostrowski(q);
  const auto [gap, n, floor, partner] = std::array{low + 2, low + 3, low + 4, low + 5};
  const auto of = Linear::of;
  const Linear rest = of(floor) + (q - 2 * shift) - q * of(low);
  return exists({gap, n, floor, partner},
                {automata::beatty_pair(floor, partner, q, budget),
                 is_zero(of(floor) + q * of(gap) - of(partner), numeration, budget),
                 is_zero(q * of(n) + shift - of(gap), numeration, budget),
                 is_at_least_zero(rest, numeration, budget),
                 is_at_least_zero(Linear::number(q - 1) - rest, numeration, budget),
                 is_zero(of(low) + of(gap) - of(high), numeration, budget)},
                budget);
}

Automaton lost_states(const Reading& reading, const AutomaticGame& game, Budget& budget) {
  if (reading.kind == Kind::formula) return states_where(reading.terms[0], game, budget);
  if (reading.kind == Kind::nim_sum || reading.kind == Kind::misere_nim_sum) {
    return states_where(nim_condition(reading), game, budget);
  }
  if (reading.terms.size() != 2 &&
      (reading.terms.size() != 3 || reading.kind != Kind::beatty_pair)) {
    throw Rejected("this kind of statement takes two terms");
  }
  const Numeration numeration = game.numeration();
  const Variable u = game.natural().width();
  const Variable v = u + 1;
  if (reading.kind == Kind::beatty_pair) {
    if (numeration.b() != 1) throw Rejected("Beatty pairs need an Ostrowski numeration");
    const Automaton pairs =
        beatty_pairs(u, beatty_shift(reading, numeration), numeration.a(), budget);
    const Automaton mirrored = renamed(pairs, {{u, v}, {v, u}}, budget);
    return where_terms(reading, either(pairs, mirrored, budget), u, game, budget);
  }
  // A negative number has no smallest part, and is less than any, as 0 is.
  const Expr zero = rules::number(0);
  if (!states_where(rules::make(Op::less, {reading.terms[0], zero}), game, budget).is_empty()) {
    throw Rejected("the statement speaks of the smallest part of a negative number");
  }
  const Reading natural{reading.kind,
                        {reading.terms[0], rules::make(Op::max, {reading.terms[1], zero})}};
  const Variable part = v + 1;
  const Automaton out_of_reach =
      exists({part},
             {automata::smallest_part(u, part, numeration, budget),
              is_at_least_zero(Linear::of(part) - Linear::of(v) + -1, numeration, budget)},
             budget);
  return where_terms(natural,
                     either(out_of_reach, is_zero(Linear::of(u), numeration, budget), budget), u,
                     game, budget);
}

std::string joined(const std::vector<std::string>& items, std::string_view last_separator = ", ") {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? last_separator : ", ";
    text += items[i];
  }
  return text;
}

/// (p + √n) / 2, in lowest terms, where p and n are both even or both odd.
std::string half_surd(int p, int n) {
  if (p % 2 != 0) {
    return p > 0 ? fmt::format("({} + √{})/2", p, n) : fmt::format("(√{} - {})/2", n, -p);
  }
  if (p == 0) return fmt::format("√{}", n / 4);
  return p > 0 ? fmt::format("{} + √{}", p / 2, n / 4) : fmt::format("√{} - {}", n / 4, -p / 2);
}

/// A name for a counter that is not one of the game's.
std::string unused_name(const Subject& subject) {
  const std::vector<std::string> taken = subject.names();
  for (const char* name : {"n", "i", "j"}) {
    if (std::ranges::count(taken, name) == 0) return name;
  }
  return "ν";  // Names in rules are ASCII.
}

/// `n` is the name of the pair's number.
std::string beatty_words(const std::vector<std::string>& terms, int q, int shift,
                         const std::string& n) {
  std::string pair = fmt::format("(⌊{0}φ⌋, ⌊{0}φ²⌋)", n);
  std::vector<std::string> constants{"φ = (1 + √5)/2 is the golden ratio"};
  if (q > 1) {
    pair = fmt::format("(⌊{0}α⌋, ⌊{0}β⌋)", n);
    constants = {"α = " + half_surd(2 - q, q * q + 4), fmt::format("β = α + {}", q)};
  }
  if (shift > 0) {
    pair = fmt::format("(⌊{0}α + γ⌋, ⌊{0}β + γ⌋ + {1})", n, shift);
    constants.push_back(fmt::format("γ = 1 - {}/β", shift));
  }
  return fmt::format(
      "({}, {}), in either order, is a Beatty pair\n  {} for some {} = 0, 1, 2, ...\nwhere {}.",
      terms[0], terms[1], pair, n, joined(constants, " and "));
}

std::string nim_words(const Reading& reading, const std::vector<std::string>& terms,
                      const Subject& subject) {
  const bool misere = reading.kind == Kind::misere_nim_sum;
  if (terms.size() == 1) return to_text(nim_condition(reading), subject.rules()) + ".";
  const std::string exception =
      misere ? ",\nexcept that it must be 1 when none of them exceeds 1" : "";
  if (terms == subject.names()) {
    return fmt::format("the xor of the heaps ({}) is 0{}.", joined(terms), exception);
  }
  if (joined(terms).size() <= max_inline_characters) {
    return fmt::format("the xor of {} is 0{}.", joined(terms, " and "), exception);
  }
  std::string text = "the xor of these is 0" + exception + ":";
  for (const std::string& term : terms) text += "\n  " + term;
  return text;
}

std::string smallest_part_words(const std::vector<std::string>& terms, Numeration numeration) {
  const std::string opening = fmt::format("{} is 0, or {} is less than", terms[0], terms[1]);
  if (numeration == Numeration::fibonacci()) {
    return fmt::format(
        "{0} the smallest Zeckendorf part of {1}:\nthe last term when {1} is written "
        "greedily as a sum of the Fibonacci numbers 1, 2, 3, 5, 8, ...",
        opening, terms[0]);
  }
  if (numeration.is_base()) {
    return fmt::format("{} the largest power of {} that divides {}.", opening, numeration.a(),
                       terms[0]);
  }
  return fmt::format("{} the place value of the last nonzero digit of {}\nin {}", opening, terms[0],
                     numeration.name());
}

/// A long condition gets a line for each alternative.
std::string in_lines(Expr condition, const Subject& subject) {
  constexpr std::size_t room = 60;
  std::string whole = to_text(condition, subject.rules());
  if (whole.size() <= room) return whole;
  const auto alternative = [&](const Expr& one) {
    const std::string text = to_text(one, subject.rules());
    return one->op == Op::choice ? "(" + text + ")" : text;
  };
  std::string rest;
  for (; condition->op == Op::logical_or; condition = Expr(condition->operands[0])) {
    rest.insert(0, "\n    or " + alternative(condition->operands[1]));
  }
  if (rest.empty()) return whole;
  return alternative(condition) + rest;
}

std::string words(const Reading& reading, Value value, Numeration numeration,
                  const Subject& subject) {
  std::vector<std::string> terms;
  terms.reserve(reading.terms.size());
  for (const Expr& term : reading.terms) terms.push_back(to_text(term, subject.rules()));
  if (value == Value::grundy) return "The Grundy value is " + terms[0] + ".";
  const std::string loses = "The player to move loses exactly when ";
  switch (reading.kind) {
    case Kind::beatty_pair:
      return loses + beatty_words(terms, numeration.a(), beatty_shift(reading, numeration),
                                  unused_name(subject));
    case Kind::smallest_part: return loses + smallest_part_words(terms, numeration);
    case Kind::formula:
      return loses + in_lines(reading.terms[0], subject) +
             (terms.size() > 1
                  ? ".\nThe game is drawn exactly when " + in_lines(reading.terms[1], subject)
                  : "") +
             ".";
    default: return loses + nim_words(reading, terms, subject);
  }
}

std::string listed(const Automaton& states, const NaturalGame& game, Budget& budget) {
  const auto members = few_members(states, Reading::max_exceptions, budget);
  if (!members) throw Rejected("the statement does not say what the automaton does");
  std::vector<std::string> items;
  for (const automata::Tuple& member : *members) {
    std::vector<std::string> values;
    for (const Integer& value : game.to_state(member)) values.push_back(value.to_string());
    items.push_back("(" + joined(values) + ")");
  }
  return joined(items, " or ");
}

std::string table_of(const Automaton& a) {
  std::string text;
  for (automata::State state = 0; state < a.states(); ++state) {
    if (state == a.dead()) continue;
    text += fmt::format("\n  {}{}:", state, a.accepts(state) ? " (accepts)" : "");
    const char* separator = " ";
    for (const auto& [target, letters] : labelled_edges(a, state)) {
      text += fmt::format("{}{} -> {}", std::exchange(separator, ";  "), letters, target);
    }
  }
  const std::size_t live = a.states() - (a.dead() == Automaton::no_state ? 0 : 1);
  if (text.size() > max_listed_characters) {
    return fmt::format("an automaton of {} states, which the certificate holds, accepts them.",
                       live);
  }
  return "this automaton, which starts in state 0, accepts them:" + text;
}

/// A sentence with the members that have the fewest digits.
std::string first_lost(const Automaton& lost, const NaturalGame& game, const Subject& subject,
                       Budget& budget) {
  const std::size_t wanted = game.width() == 1 ? 16 : 10;
  const auto tuple = [](const std::vector<std::string>& items) {
    return items.size() == 1 ? items[0] : "(" + joined(items) + ")";
  };
  std::vector<std::string> items;
  const auto add = [&](const automata::Tuple& member) {
    std::vector<std::string> values;
    for (const Integer& value : game.to_state(member)) values.push_back(value.to_string());
    items.push_back(items.size() < wanted ? tuple(values) : "...");
    return items.size() > wanted ? Next::stop : Next::proceed;
  };
  for_each_member(lost, {}, add, budget);
  return fmt::format("\nThe first lost positions are {} = {}", tuple(subject.names()),
                     joined(items));
}

}  // namespace

Automaton AutomaticSolution::flaws(const AutomaticGame& game, Budget& budget) const {
  return grundy ? game.grundy_flaws(*grundy, budget) : game.outcome_flaws(*lost, *drawn, budget);
}

Automaton AutomaticSolution::differences(const AutomaticSolution& other, const AutomaticGame& game,
                                         Budget& budget) const {
  const Automaton first = differing(main(), other.main(), budget);
  return grundy ? exists({game.natural().grundy_variable()}, first, budget)
                : either(first, differing(*drawn, *other.drawn, budget), budget);
}

AutomaticSolution meaning(const Reading& reading, Value value, const AutomaticGame& game,
                          Budget& budget) {
  const std::size_t count = reading.terms.size();
  const bool is_formula = reading.kind == Kind::formula;
  if (value == Value::grundy) {
    if (!is_formula || count != 1) throw Rejected("Grundy values are stated by one formula");
    return {.grundy = graph_of(reading.terms[0], game.natural().grundy_variable(), game, budget)};
  }
  if (count == 0 || count > (is_formula ? 2 : rules::max_coordinates)) {
    throw Rejected("the statement has the wrong number of terms");
  }
  return {.lost = lost_states(reading, game, budget),
          .drawn = is_formula && count == 2 ? states_where(reading.terms[1], game, budget)
                                            : nothing(game.domain().alphabet(), budget)};
}

std::string statement_of(const AutomaticSolution& solution, const Reading& reading,
                         const AutomaticGame& game, const Subject& subject, Budget& budget) {
  const AutomaticSolution said = meaning(reading, solution.value(), game, budget);
  std::string text = words(reading, solution.value(), game.numeration(), subject);
  if (said.differences(solution, game, budget).is_empty()) return text;
  if (reading.kind == Kind::formula || !solution.drawn->is_empty()) {
    throw Rejected("the statement does not say what the automaton does");
  }
  const auto except = [&](const char* outcome, const Automaton& in, const Automaton& out) {
    const std::string states = listed(without(in, out, budget), game.natural(), budget);
    if (states.empty()) return;
    text += fmt::format("\nAs an exception, that player {} where ({}) is {}.", outcome,
                        joined(subject.names()), states);
  };
  except("loses", *solution.lost, *said.lost);
  except("wins", *said.lost, *solution.lost);
  return text;
}

std::string statement_of(const AutomaticSolution& solution, const NaturalGame& game,
                         const Subject& subject, Budget& budget) {
  std::string text =
      fmt::format("Write ({}{}) in {},\nand read their digits side by side from the left.\n",
                  track_names(game, subject), solution.grundy ? ", the Grundy value" : "",
                  solution.main().numeration().name());
  if (solution.grundy)
    return text + "The value is right exactly when " + table_of(*solution.grundy);
  text += solution.lost->is_empty()
              ? "The player to move never loses."
              : "The player to move loses exactly when " + table_of(*solution.lost) +
                    first_lost(*solution.lost, game, subject, budget);
  if (solution.drawn->is_empty()) return text;
  return text + "\nThe game is drawn exactly when " + table_of(*solution.drawn);
}

std::string track_names(const NaturalGame& game, const Subject& subject) {
  std::vector<std::string> names = subject.names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Integer& least = game.least()[i];
    if (least != 0) names[i] += (least > 0 ? " - " : " + ") + abs(least).to_string();
  }
  return joined(names);
}

}  // namespace whowins::proof
