#include "check/natural_game.hpp"

#include <numeric>

#include "automata/logic.hpp"

namespace whowins::check {
namespace {

using automata::Automaton;
using automata::Variable;

/// Rewrites one conjunction over natural numbers. A hidden integer is counted up from its least
/// value, or down from its greatest, and where it has neither, each sign makes a piece of its own.
struct Rewriter {
  const Conjunction& piece;
  std::vector<Affine> meanings;  // Of the conjunction's variables, so far.
  NaturalSet& result;
  std::vector<Variable> hidden{};

  /// `values` is the conjunction as a set, with its hidden variables shown.
  void run(const IntegerSet& values, Variable spare) {
    if (values.is_empty()) return;
    const std::size_t index = meanings.size();
    if (index == values.variables()) return finish();
    const auto go_on = [&](const IntegerSet& part, int direction, const Integer& start) {
      meanings.push_back(direction * term(spare) + start);
      hidden.push_back(spare);
      run(part, spare + 1);
      hidden.pop_back();
      meanings.pop_back();
    };
    if (const auto lowest = values.lowest(index)) return go_on(values, 1, *lowest);
    if (const auto highest = values.highest(index)) return go_on(values, -1, *highest);
    go_on(values.where({.non_negative = {term(index)}}), 1, 0);
    go_on(values.where({.non_negative = {term(index, -1, -1)}}), -1, -1);
  }

  void finish() {
    NaturalPiece& natural = result.emplace_back(NaturalPiece{.hidden = hidden});
    for (const Affine& row : piece.zero) natural.zero.push_back(row.of(meanings));
    for (const Affine& row : piece.non_negative) {
      Affine sum = row.of(meanings);
      bool can_fail = sum.constant < 0;
      for (const Integer& factor : sum.coefficients) can_fail = can_fail || factor < 0;
      if (can_fail) natural.non_negative.push_back(std::move(sum));
    }
  }
};

}  // namespace

std::vector<Automaton> Constraints::of(const NaturalPiece& piece, Budget& budget) {
  std::vector<Automaton> conditions{everything(automata::Alphabet(numeration_, {}), budget)};
  for (const bool may_exceed : {false, true}) {
    for (const Affine& sum : may_exceed ? piece.non_negative : piece.zero) {
      std::tuple key(may_exceed, sum.coefficients, sum.constant);
      if (!made_.contains(key)) {
        made_.emplace(key, may_exceed ? is_at_least_zero(sum, numeration_, budget)
                                      : is_zero(sum, numeration_, budget));
      }
      conditions.push_back(made_.at(key));
    }
  }
  return conditions;
}

Automaton automaton_of(const NaturalSet& set, const automata::Alphabet& alphabet, Budget& budget) {
  Constraints constraints(alphabet.numeration());
  Automaton states = nothing(alphabet, budget);
  for (const NaturalPiece& piece : set) {
    states = either(states, exists(piece.hidden, constraints.of(piece, budget), budget), budget);
  }
  return states;
}

NaturalGame::NaturalGame(LinearGame linear, State least, Budget& budget)
    : linear_(std::move(linear)), least_(std::move(least)) {
  const SetContext::Watch watch(linear_.context(), budget);
  if (least_.size() != linear_.width()) throw Rejected("the origin needs a value for each name");
  for (std::size_t i = 0; i < least_.size(); ++i) {
    if (!linear_.domain.where({.non_negative = {term(i, -1, least_[i] - 1)}}).is_empty()) {
      throw Rejected("some position lies below the automaton's origin");
    }
  }
  domain = convert(linear_.domain, budget);
  moves = convert(linear_.moves, budget);
  for (const IntegerSet& split : linear_.splits) {
    const auto parts =
        static_cast<int>((split.variables() - linear_.width()) / linear_.coordinates);
    if (parts > most_parts)
      throw Rejected("an automaton proof cannot follow a split into more than three parts");
    for (NaturalPiece& piece : convert(split, budget)) splits[parts].push_back(std::move(piece));
  }
  over_lost = convert(linear_.over_lost, budget);
  over_won = convert(linear_.over_won, budget);
  over_drawn = convert(linear_.over_drawn, budget);
}

std::vector<Variable> NaturalGame::state_variables() const {
  std::vector<Variable> variables(least_.size());
  std::iota(variables.begin(), variables.end(), 0);
  return variables;
}

Variable NaturalGame::after_move(Variable variable, int part) const {
  if (variable < static_cast<Variable>(linear_.parameters)) return variable;
  return (1 + part) * width() + 1 + variable;
}

std::vector<Integer> NaturalGame::to_natural(State state) const {
  for (std::size_t i = 0; i < least_.size(); ++i) state[i] -= least_[i];
  return state;
}

State NaturalGame::to_state(std::vector<Integer> natural) const {
  natural.resize(least_.size());
  for (std::size_t i = 0; i < least_.size(); ++i) natural[i] += least_[i];
  return natural;
}

NaturalSet NaturalGame::convert(const IntegerSet& set, Budget& budget) const {
  return convert(set, {}, first_spare_variable(), budget);
}

NaturalSet NaturalGame::convert(const IntegerSet& set, const std::vector<Variable>& tracks,
                                Variable spare, Budget& budget) const {
  const SetContext::Watch watch(linear_.context(), budget);
  std::vector<Affine> meanings;
  for (const Variable i : state_variables()) meanings.push_back(term(i) + least_[i]);
  for (const Variable track : tracks) meanings.push_back(term(track));
  for (int part = 0; meanings.size() < set.variables(); ++part) {
    for (auto i = static_cast<Variable>(linear_.parameters); i < width(); ++i) {
      meanings.push_back(term(after_move(i, part)) + least_[i]);
    }
  }
  NaturalSet result;
  for (const Conjunction& piece : set.pieces()) {
    const IntegerSet shown =
        IntegerSet::of(set.context(), set.variables() + piece.hidden,
                       {.zero = piece.zero, .non_negative = piece.non_negative});
    Rewriter{piece, meanings, result}.run(shown, spare);
  }
  return result;
}

}  // namespace whowins::check
