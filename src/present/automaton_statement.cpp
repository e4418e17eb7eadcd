// Statements for people. Each is turned back into an automaton and compared with the one that was
// proved, and the exceptions that it lists are the members of their difference. So the words are
// proved as well. Tested in tests/proof/automaton_test.cpp.
#include "present/automaton_statement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "automata/logic.hpp"
#include "present/automatic_expression.hpp"
#include "present/column_words.hpp"
#include "present/power_words.hpp"
#include "present/quadratics.hpp"
#include "proof/members.hpp"
#include "rules/print.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
using automata::Numeration;
using rules::Expr;
using rules::Op;
using Kind = check::Reading::Kind;

constexpr std::size_t max_inline_characters = 40;
constexpr std::size_t max_listed_characters = 1500;

std::string with_commas(const std::vector<std::string>& items,
                        std::string_view last_separator = ", ") {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? last_separator : ", ";
    text += items[i];
  }
  return text;
}

std::string as_tuple(const std::vector<std::string>& items) {
  return items.size() == 1 ? items[0] : "(" + with_commas(items) + ")";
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
std::string unused_name(const check::Subject& subject) {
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
      terms[0], terms[1], pair, n, with_commas(constants, " and "));
}

std::string nim_words(const check::Reading& reading, const std::vector<std::string>& terms,
                      const check::Subject& subject) {
  const bool misere = reading.kind == Kind::misere_nim_sum;
  if (terms.size() == 1) return to_text(nim_condition(reading), subject.rules()) + ".";
  if (terms.size() == 2 && !misere) {
    return to_text(rules::make(Op::equal, reading.terms), subject.rules()) + ".";
  }
  const std::string exception =
      misere ? ",\nexcept that it must be 1 when none of them exceeds 1" : "";
  if (terms == subject.names()) {
    return fmt::format("the xor of the heaps ({}) is 0{}.", with_commas(terms), exception);
  }
  if (with_commas(terms).size() <= max_inline_characters) {
    return fmt::format("the xor of {} is 0{}.", with_commas(terms, " and "), exception);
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
std::string in_lines(Expr condition, const check::Subject& subject) {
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

/// Where a value that is made of `? :` is 0, from only those branches that can be.
Expr where_zero(const Expr& value, const check::AutomaticGame& game, Budget& budget) {
  const auto is_zero = [](const Expr& one) {
    return folded(rules::make(Op::equal, {one, rules::number(0)}));
  };
  const Automaton zeros = states_where(is_zero(value), game, budget);
  if (value->op != Op::choice || zeros.is_empty()) return is_zero(value);
  try {
    Automaton left = zeros;
    Expr any;
    for (Expr rest = value; !left.is_empty(); rest = Expr(rest->operands[2])) {
      const bool is_last = rest->op != Op::choice;
      const Automaton here =
          is_last ? left : both(left, states_where(rest->operands[0], game, budget), budget);
      if (!here.is_empty()) {
        Expr one = is_last ? is_zero(rest) : rest->operands[0];
        if (!is_last && !is_number(rest->operands[1])) {
          one = rules::make(Op::logical_and, {one, is_zero(rest->operands[1])});
        }
        any = any ? rules::make(Op::logical_or, {any, one}) : one;
      }
      if (is_last) break;
      left = without(left, here, budget);
    }
    if (states_where(any, game, budget) == zeros) return any;
  } catch (const check::NotLinear&) {
    budget.check();  // A branch made sense only after the tests before it.
  }
  return is_zero(value);
}

/// A formula that begins with `(n & -n) % 3 == 1` or `== 2` speaks of the zeros that end n, since
/// the powers of two leave 1 and 2 by turns.
std::optional<std::string> last_zeros_words(const Expr& formula, const check::AutomaticGame& game,
                                            const check::Subject& subject, Budget& budget) {
  Expr test = formula;
  for (const Op joint : {Op::logical_or, Op::logical_and}) {
    while (test->op == joint) test = Expr(test->operands[0]);
  }
  Expr number = test;
  for (const Op op : {Op::equal, Op::remainder, Op::bit_and}) {
    if (number->op != op) return std::nullopt;
    number = Expr(number->operands[0]);
  }
  const Expr last_one = rules::make(Op::bit_and, {number, rules::make(Op::negate, {number})});
  const auto leaves = [&](int rest) {
    const Expr remainder = rules::make(Op::remainder, {last_one, rules::number(3)});
    return same_tree(test, rules::make(Op::equal, {remainder, rules::number(rest)}));
  };
  if (!leaves(1) && !leaves(2)) return std::nullopt;
  const bool needs_no_word_on_zero =
      states_where(rules::make(Op::logical_not, {rules::make(Op::logical_or, {number, formula})}),
                   game, budget)
          .is_empty();
  const std::string whole = to_text(formula, subject.rules());
  const std::string rest = whole.substr(to_text(test, subject.rules()).size());
  return fmt::format("{} {}ends in an {} number of 0 bits{}{}.\nAs a formula: {}",
                     to_text(number, subject.rules()), needs_no_word_on_zero ? "" : "is not 0 and ",
                     leaves(1) ? "even" : "odd", rest.starts_with(" or") ? "," : "", rest, whole);
}

std::string formula_words(const std::vector<Expr>& terms, const check::AutomaticGame& game,
                          const check::Subject& subject, Budget& budget) {
  std::optional<std::string> lost = last_zeros_words(terms[0], game, subject, budget);
  if (!lost) lost = power_words(terms[0], subject);
  std::string text = lost.value_or(in_lines(terms[0], subject)) + ".";
  if (const auto ratio = ratio_words(terms[0], subject, game.natural().least()))
    text += "\n" + *ratio;
  if (terms.size() > 1)
    text += "\nThe game is drawn exactly when " + in_lines(terms[1], subject) + ".";
  return text;
}

std::string words(const check::Reading& reading, check::Value value,
                  const check::AutomaticGame& game, const check::Subject& subject, Budget& budget) {
  const Numeration numeration = game.numeration();
  std::vector<std::string> terms;
  terms.reserve(reading.terms.size());
  for (const Expr& term : reading.terms) terms.push_back(to_text(term, subject.rules()));
  const std::string loses = "The player to move loses exactly when ";
  if (value == check::Value::grundy) {
    std::string text = "The Grundy value is " + terms[0] + ".";
    // With splits, this is also the answer to who wins.
    if (!subject.rules().has_splits()) return text;
    return text + "\n" + loses + in_lines(where_zero(reading.terms[0], game, budget), subject) +
           ".";
  }
  switch (reading.kind) {
    case Kind::beatty_pair:
      return loses + beatty_words(terms, numeration.a(), beatty_shift(reading, numeration),
                                  unused_name(subject));
    case Kind::smallest_part: return loses + smallest_part_words(terms, numeration);
    case Kind::shifted_pair:
      return loses +
             fmt::format(
                 "({}, {}) is (0, 0) or, in either order, (A, B),\n  where A ends in an even "
                 "number of zeros, and B is A with one more zero,\nin {}",
                 terms[0], terms[1], numeration.name());
    case Kind::tribonacci_triple:
      return loses + fmt::format(
                         "{} are all 0 or, in some order,\n  the places of the {}-th a, b and c in "
                         "the Tribonacci word abacabaabacab..., counted from 1.",
                         with_commas(terms, " and "), unused_name(subject));
    case Kind::sorted:
      return fmt::format("{}the numbers, put in the order {}, have\n    {}.", loses,
                         fmt::join(subject.names(), " <= "), in_lines(reading.terms[0], subject));
    case Kind::formula: return loses + formula_words(reading.terms, game, subject, budget);
    default: return loses + nim_words(reading, terms, subject);
  }
}

std::string listed(const Automaton& states, const check::NaturalGame& game, Budget& budget) {
  const auto members = few_members(states, check::Reading::max_exceptions, budget);
  if (!members) throw check::Rejected("the statement does not say what the automaton does");
  std::vector<std::string> items;
  for (const automata::Tuple& member : *members) {
    std::vector<std::string> values;
    for (const Integer& value : game.to_state(member)) values.push_back(value.to_string());
    items.push_back(as_tuple(values));
  }
  return with_commas(items, " or ");
}

std::vector<std::string> tracks_of(const check::State& origin, const check::Subject& subject) {
  std::vector<std::string> names = subject.names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Integer& least = origin[i];
    if (least != 0) names[i] += (least > 0 ? " - " : " + ") + abs(least).to_string();
  }
  return names;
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
std::string first_lost(const Automaton& lost, const check::NaturalGame& game,
                       const check::Subject& subject, Budget& budget) {
  const std::size_t wanted = game.width() == 1 ? 16 : 10;
  std::vector<std::string> items;
  const auto add = [&](const automata::Tuple& member) {
    std::vector<std::string> values;
    for (const Integer& value : game.to_state(member)) values.push_back(value.to_string());
    items.push_back(items.size() < wanted ? as_tuple(values) : "...");
    return items.size() > wanted ? Next::stop : Next::proceed;
  };
  for_each_member(lost, {}, add, budget);
  return fmt::format("\nThe first lost positions are {} = {}", as_tuple(subject.names()),
                     with_commas(items));
}

}  // namespace

std::string statement_of(const check::AutomaticSolution& solution, const check::Reading& reading,
                         const check::AutomaticGame& game, const check::Subject& subject,
                         Budget& budget) {
  const check::AutomaticSolution said = meaning(reading, solution.value(), game, budget);
  std::string text = words(reading, solution.value(), game, subject, budget);
  if (differences(said, solution, game, budget).is_empty()) return text;
  if (reading.kind == Kind::formula || !solution.drawn->is_empty()) {
    throw check::Rejected("the statement does not say what the automaton does");
  }
  const auto except = [&](const char* outcome, const Automaton& in, const Automaton& out) {
    const std::string states = listed(without(in, out, budget), game.natural(), budget);
    if (states.empty()) return;
    text += fmt::format("\nAs an exception, that player {} where {} is {}.", outcome,
                        as_tuple(subject.names()), states);
  };
  except("loses", *solution.lost, *said.lost);
  except("wins", *said.lost, *solution.lost);
  return text;
}

std::string statement_of(const check::AutomaticSolution& solution, const check::NaturalGame& game,
                         const check::Subject& subject, Budget& budget) {
  if (solution.lost && solution.drawn->is_empty()) {
    const std::string numbers = with_commas(tracks_of(game.least(), subject), " and ");
    if (const auto columns = column_words(*solution.lost, numbers, budget)) {
      return "The player to move loses exactly when " + *columns + ".";
    }
  }
  const std::string tracks =
      track_names(game.least(), subject) + (solution.grundy ? ", the Grundy value" : "");
  const std::string numeration = solution.main().numeration().name();
  std::string text =
      game.width() == 1 && !solution.grundy
          ? fmt::format("Write {} in {},\nand read its digits from the left.\n", tracks, numeration)
          : fmt::format("Write ({}) in {},\nand read their digits side by side from the left.\n",
                        tracks, numeration);
  if (solution.grundy)
    return text + "The value is right exactly when " + table_of(*solution.grundy);
  text += solution.lost->is_empty()
              ? "The player to move never loses."
              : "The player to move loses exactly when " + table_of(*solution.lost) +
                    first_lost(*solution.lost, game, subject, budget);
  if (solution.drawn->is_empty()) return text;
  return text + "\nThe game is drawn exactly when " + table_of(*solution.drawn);
}

std::string track_names(const check::State& origin, const check::Subject& subject) {
  return with_commas(tracks_of(origin, subject));
}

}  // namespace whowins::present
