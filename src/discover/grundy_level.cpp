// Cuts one level out of a checked solution, and words it as the lost states of a game would be.
// Tested in tests/proof/where_grundy_test.cpp.
#include "discover/grundy_level.hpp"

#include <fmt/format.h>

#include <array>

#include "check/formula_check.hpp"
#include "discover/bit_formulas.hpp"
#include "discover/condition_text.hpp"
#include "discover/equalities.hpp"
#include "discover/sample_table.hpp"
#include "present/automatic_expression.hpp"
#include "present/automaton_statement.hpp"
#include "present/statement.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

/// A level is a set of states, and so needs no more of the rules, which may not be linear.
rules::Rules ranges_of(rules::Rules game) {
  game.moves.clear();
  game.endings.clear();
  return game;
}

/// A statement about lost states, as one about the states with a Grundy value.
std::string retold(const std::string& statement, const std::string& value) {
  const std::string is = "The Grundy value is ";
  const std::vector<std::pair<std::string, std::string>> changes{
      {"The player to move loses exactly", is + value + " exactly"},
      {"The player to move always loses", is + "always " + value},
      {"The player to move always wins", is + "never " + value},
      {"The player to move never loses", is + "never " + value},
      {"The outcomes have", "Where the Grundy value is " + value + " has"},
      {"The first lost positions", "The first such positions"},
      {"that player loses", "it is " + value},
      {"that player wins", "it is not " + value},
      {"`table --only lose` lists where the player to move loses",
       "`table --value grundy` shows where that is"}};
  std::string text = statement;
  for (const auto& [from, to] : changes) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
  }
  const auto is_left = [&](const char* word) { return text.find(word) != std::string::npos; };
  if (std::ranges::none_of(std::array{"player", "lose", "lost", "win"}, is_left)) return text;
  return fmt::format("{}{} where this game is lost beside a Nim heap of {}. There:\n{}", is, value,
                     value, statement);
}

}  // namespace

GrundyLevel::GrundyLevel(const rules::Rules& game, const proof::Proof& proof, Integer value,
                         Budget& budget)
    : game_(ranges_of(game), proof.subject().arguments(), budget),
      proof_(proof),
      value_(std::move(value)) {
  const check::Certificate& certificate = proof.checked().certificate();
  if (!certificate.ranking) throw check::Rejected("it is not shown that play always ends");
  if (has_heap() && certificate.value() == check::Value::grundy)
    throw check::Rejected("beside a Nim heap, only the outcomes tell the value");
  std::visit([&](const auto& own) { read(own, budget); }, certificate.solution);
}

bool GrundyLevel::has_heap() const {
  return proof_.subject().names().size() > game_.names().size();
}

rules::Expr GrundyLevel::in_game(const rules::Expr& expr) {
  const rules::Rules& rules = proof_.subject().rules();
  rules::Substitution heap;
  if (has_heap()) heap[rules.coordinates.back().slot] = rules::number(value_);
  return game_.parse(to_text(substitute(expr, heap), rules), "the proof");
}

void GrundyLevel::read(const check::LinearSolution& solution, Budget& budget) {
  const check::Formulas& formulas = proof_.labels().formulas().value();
  const check::Term is_lost = formulas.grundy ? check::Term(formulas.grundy).is(value_)
                                              : condition_for(Outcome::lose, solution, formulas);
  const rules::Expr condition = in_game(is_lost.expr);
  try {
    const check::LinearGame& linear = game_.linear(budget);
    const check::SetContext::Watch watch(linear.context(), budget);
    const check::IntegerSet states = linear.where(condition);
    formula_ = states.is_empty() ? check::Alternatives()
                                 : condition_text(states, linear.domain, game_.names());
    // The simpler text is a suggestion.
    const check::IntegerSet said = linear.where(
        game_.parse(formula_->empty() ? "0" : present::joined(*formula_, " or "), "the proof"));
    if (said.is_subset_of(states) && states.is_subset_of(said)) return;
  } catch (const check::NotLinear&) {
    budget.check();
  }
  formula_ = {to_text(condition, game_.rules())};
}

void GrundyLevel::read(const check::AutomaticSolution& solution, Budget& budget) {
  using Kind = check::Reading::Kind;
  const automata::Numeration numeration = solution.main().numeration();
  check::State origin = solution.origin;
  origin.resize(game_.names().size());
  const check::AutomaticGame& game = automatic_.emplace(
      check::NaturalGame(game_.linear(budget), origin, budget), numeration, budget);
  automata::Automaton states = solution.main();
  if (solution.grundy || has_heap()) {
    const automata::Variable last = game.natural().width();
    const Integer number = has_heap() ? value_ - solution.origin.back() : value_;
    states = automata::exists({last}, {states, is_zero(term(last) - number, numeration, budget)},
                              budget);
  }
  check::AutomaticSolution& level = automaton_.emplace(check::AutomaticSolution{
      .lost = states, .drawn = nothing(states.alphabet(), budget), .origin = origin});
  std::optional<check::Reading> said = solution.reading;
  if (said && !solution.grundy && !has_heap()) {
    for (rules::Expr& term : said->terms) term = in_game(term);
    level.reading = said;
    return;
  }
  rules::Expr formula;
  if (said && said->kind == Kind::formula) {
    formula = solution.grundy ? check::Term(said->terms[0]).is(value_).expr : said->terms[0];
  } else if (said && said->kind == Kind::nim_sum && said->terms.size() > 1) {
    const check::Term heap = said->terms.back();
    said->terms.pop_back();
    formula = check::Term(present::nim_condition(*said)->operands[0]).is(heap).expr;
  }
  if (formula) formula = in_game(formula);
  if (formula && present::states_where(formula, game, budget) == states) {
    level.reading = {Kind::formula, {formula}};
  } else if (origin.size() == 1 && numeration == automata::Numeration::base(2)) {
    level.reading = bit_formula(states, game, game_, budget);
  } else {
    level.reading = as_equalities(states, game, game_, budget);
  }
}

void GrundyLevel::read(const check::PeriodicTable& table, Budget& budget) {
  constexpr std::size_t most_alternatives = 400;
  check::PeriodicTable& level = table_.emplace(
      check::PeriodicTable{check::Value::outcome, table.strip, table.start, table.period});
  check::Strip& strip = level.strip;
  const std::size_t width = game_.names().size();
  if (strip.heap >= width) throw check::Rejected("the period is one of the Nim heap");
  strip.corner.resize(width);
  strip.sizes.resize(width);
  rules::Evaluator evaluator(game_.rules(), budget);
  const std::vector<std::string> names = game_.names();
  formula_.emplace();
  for (std::int64_t cell = 0; cell < table.rows() * strip.phases(); ++cell) {
    Position position = strip.position_at(cell);
    const bool is_inside = evaluator.in_range(position);
    if (has_heap()) position.push_back(value_);
    const bool is_met = is_inside && (table.value() == check::Value::grundy
                                          ? table.at(position) == value_
                                          : table.outcome_of(table.at(position)) == Outcome::lose);
    level.labels.push_back(!is_inside ? check::PeriodicTable::outside
                                      : label_of(is_met ? Outcome::lose : Outcome::win));
    if (!is_met || formula_->size() > most_alternatives) continue;
    check::Alternatives tests;
    for (std::size_t i = 0; i < width; ++i) {
      const std::string gap = factor_text(strip.direction * term(i, 1, -position[i]), names);
      const bool repeats = i == strip.heap && cell >= table.start * strip.phases();
      tests.push_back(repeats ? fmt::format("{0} >= 0 and {0} % {1} == 0", gap, table.period)
                              : gap + " == 0");
    }
    formula_->push_back(present::joined(tests, " and "));
  }
  if (formula_->size() > most_alternatives) formula_.reset();
}

std::string GrundyLevel::statement(Budget& budget) {
  std::string text;
  if (table_) {
    text = present::statement_of(*table_, game_.names());
  } else if (automaton_ && automaton_->reading) {
    text = present::statement_of(*automaton_, *automaton_->reading, *automatic_, game_, budget);
  } else if (automaton_) {
    text = present::statement_of(*automaton_, automatic_->natural(), game_, budget);
  } else if (*formula_ == check::Alternatives{check::always}) {
    text = present::statement_of(check::LinearSolution{.otherwise = Outcome::lose});
  } else {
    text = present::statement_of(formula_->empty() ? check::LinearSolution()
                                                   : check::LinearSolution{.cases = {{*formula_}}});
  }
  return retold(text, value_.to_string());
}

std::optional<check::State> GrundyLevel::first_error_of(const std::string& claim, Budget& budget) {
  using check::Term;
  const rules::Expr condition = game_.parse(claim, "--lose");
  const auto first_of = [&](const automata::Automaton& errors, const check::AutomaticGame& game) {
    return present::smallest_state(errors, game, budget);
  };
  if (automaton_) {
    return first_of(
        differing(present::states_where(condition, *automatic_, budget), *automaton_->lost, budget),
        *automatic_);
  }
  if (!formula_) throw check::NotLinear("the period is too long to compare a claim with");
  Term truth = 0;
  for (const std::string& text : *formula_) truth = truth | game_.parse(text, "the proof");
  const rules::Expr differs = (!(!truth).is(!Term(condition))).expr;
  const check::LinearGame& linear = game_.linear(budget);
  const check::SetContext::Watch watch(linear.context(), budget);
  try {
    return linear.where(differs).smallest_point();
  } catch (const check::NotLinear&) {
    if (!game_.is_symbolic()) {
      const check::AutomaticGame game(game_.natural(budget), present::numeration_for({condition}),
                                      budget);
      return first_of(present::states_where(differs, game, budget), game);
    }
    check::Atoms atoms(game_, {.reach = 2});
    const rules::Expr may_differ = atoms.linear(differs).expr;
    const auto level = check::Atoms::Level::state;
    if (!read_condition(may_differ, atoms.slots(level), atoms.known(linear.domain, level))
             .is_empty())
      throw;
    return std::nullopt;
  }
}

}  // namespace whowins::discover
