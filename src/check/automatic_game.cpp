// The heart of an automaton proof.
//
// Where every play ends, a state's outcome is fixed by those one move later, so by induction only
// the true outcomes agree with themselves at every state; and the same goes for Grundy values.
// "Agrees at this state" is a first-order statement about the claimed sets and the linear rules, so
// the states where it fails are an automaton's, and that is empty or not. The approach is that of
// the Walnut prover (Mousavi, 2016). Where the moves are only enclosed, a solution that agrees with
// itself under too few moves, and under too many, does so under the true ones.
// Tested in tests/proof/automaton_test.cpp.
#include "check/automatic_game.hpp"

#include "automata/logic.hpp"
#include "check/natural_enclosure.hpp"

namespace whowins::check {
namespace {

using automata::Alphabet;
using automata::Automaton;
using automata::exists;
using automata::Numeration;
using automata::Variable;

}  // namespace

AutomaticGame::AutomaticGame(const NaturalGame& natural, Numeration numeration, Budget& budget)
    : natural_(natural),
      domain_(
          automaton_of(natural.domain, Alphabet(numeration, natural.state_variables()), budget)),
      over_lost_(automaton_of(natural.over_lost, domain_.alphabet(), budget)),
      over_drawn_(automaton_of(natural.over_drawn, domain_.alphabet(), budget)),
      playing_(
          without(domain_, automaton_of(natural.over_won, domain_.alphabet(), budget), budget)) {
  playing_ = without(playing_, either(over_lost_, over_drawn_, budget), budget);
  Constraints constraints(numeration);
  for (const NaturalPiece& piece : natural.moves)
    rules_.push_back(read_rule(piece, constraints, budget));
  for (const Enclosure& moves : natural.linear().enclosures) {
    NaturalEnclosure read = natural_enclosure(moves, natural, numeration, budget);
    Enclosed own{.given = std::move(read.given), .atoms = std::move(read.state_atoms)};
    for (const NaturalPiece& piece : read.certain)
      own.certain.push_back(read_rule(piece, constraints, budget));
    for (const NaturalPiece& piece : read.possible) {
      Rule& rule = own.possible.emplace_back(read_rule(piece, constraints, budget));
      rule.conditions.insert(rule.conditions.end(), read.bit_facts.begin(), read.bit_facts.end());
      rule.hidden.insert(rule.hidden.end(), read.spare.begin(), read.spare.end());
    }
    enclosed_.push_back(std::move(own));
  }
}

AutomaticGame::Rule AutomaticGame::read_rule(NaturalPiece piece, Constraints& made,
                                             Budget& budget) const {
  Rule rule{.conditions = {}, .hidden = piece.hidden, .after = {}};
  for (const Variable variable : natural_.state_variables()) {
    const Variable target = natural_.after_move(variable);
    const Affine change = term(target) - term(variable);
    const auto says_no_change = [&](const Affine& sum) {
      return sum == change || sum == -1 * change;
    };
    // A coordinate that stays as it is needs no second track.
    const bool stays = target == variable || std::erase_if(piece.zero, says_no_change) > 0;
    rule.after[variable] = stays ? variable : target;
    if (!stays) continue;
    for (auto* constraints : {&piece.zero, &piece.non_negative}) {
      for (Affine& sum : *constraints) sum = sum - sum.at(target) * change;
    }
  }
  rule.conditions = made.of(piece, budget);
  return rule;
}

Automaton AutomaticGame::into(const Automaton& targets, const Rule& rule,
                              const std::vector<Variable>& hidden, Budget& budget) const {
  std::vector<Automaton> conditions{renamed(targets, rule.after, budget)};
  conditions.insert(conditions.end(), rule.conditions.begin(), rule.conditions.end());
  return exists(hidden, std::move(conditions), budget);
}

automata::Tuple AutomaticGame::Moves::target(automata::Tuple from,
                                             const automata::Tuple& changed) const {
  auto next = changed.begin();
  for (const auto& [variable, holder] : after) {
    if (holder != variable) from[variable] = *next++;
  }
  return from;
}

std::vector<AutomaticGame::Moves> AutomaticGame::moves_to(const Automaton& targets,
                                                          Budget& budget) const {
  const Automaton in_range = both(targets, domain_, budget);
  std::vector<Moves> moves;
  moves.reserve(rules_.size());
  for (const Rule& rule : rules_) {
    moves.push_back({into(in_range, rule, rule.hidden, budget), rule.after});
  }
  return moves;
}

std::vector<Automaton> AutomaticGame::splits_by_value(const Automaton& grundy,
                                                      Budget& budget) const {
  if (natural_.splits.empty()) return {};
  if (numeration() != Numeration::base(2)) throw Rejected("only base 2 can follow a split");
  const Variable total = natural_.grundy_variable();
  const auto valued = [&](int part, Variable value) {
    std::map<Variable, Variable> names{{total, value}};
    for (const Variable i : natural_.state_variables()) names[i] = natural_.after_move(i, part);
    return renamed(grundy, names, budget);
  };
  const Variable so_far = natural_.first_spare_variable();
  const Variable next = so_far + 1;
  const Automaton sum = automata::bitwise(std::not_equal_to(), so_far, next, total, budget);
  Automaton parts = valued(0, total);
  std::vector<Automaton> splits;
  for (int count = 2; count <= natural_.splits.rbegin()->first; ++count) {
    parts =
        exists({so_far, next},
               {sum, renamed(parts, {{total, so_far}}, budget), valued(count - 1, next)}, budget);
    if (!natural_.splits.contains(count)) continue;
    for (const NaturalPiece& piece : natural_.splits.at(count)) {
      const Automaton cuts =
          exists(piece.hidden, Constraints(numeration()).of(piece, budget), budget);
      splits.push_back(both(both(cuts, domain_, budget), parts, budget));
    }
  }
  return splits;
}

Automaton AutomaticGame::before(const Automaton& targets, const std::vector<Rule>& rules,
                                Budget& budget) const {
  Automaton sources = nothing(targets.alphabet(), budget);
  for (const Rule& rule : rules) {
    std::vector<Variable> hidden = rule.hidden;
    for (const auto& [variable, target] : rule.after) {
      if (target != variable) hidden.push_back(target);
    }
    sources = either(sources, into(targets, rule, hidden, budget), budget);
  }
  return sources;
}

Automaton AutomaticGame::before(const Automaton& targets, Side side, Budget& budget) const {
  if (targets.is_empty()) return targets;
  Automaton sources = before(targets, rules_, budget);
  for (const Enclosed& moves : enclosed_) {
    Automaton more = before(targets, side == Side::outer ? moves.possible : moves.certain, budget);
    if (side == Side::inner) {
      more = without(exists(moves.atoms, moves.given, budget),
                     exists(moves.atoms, without(moves.given, more, budget), budget), budget);
    }
    sources = either(sources, more, budget);
  }
  return sources;
}

Automaton AutomaticGame::flaws(const AutomaticSolution& solution, Budget& budget) const {
  const auto under = [&](Side side) {
    return solution.grundy ? grundy_flaws(*solution.grundy, side, budget)
                           : outcome_flaws(*solution.lost, *solution.drawn, side, budget);
  };
  Automaton found = under(Side::outer);
  return enclosed_.empty() || !found.is_empty() ? found : under(Side::inner);
}

Automaton AutomaticGame::outcome_flaws(const Automaton& lost, const Automaton& drawn, Side side,
                                       Budget& budget) const {
  if (!natural_.splits.empty()) throw Rejected("only Grundy values can follow a split");
  const Automaton not_won = without(playing_, before(lost, side, budget), budget);
  const Automaton can_draw = before(drawn, side, budget);
  const Automaton should_lose = either(over_lost_, without(not_won, can_draw, budget), budget);
  const Automaton should_draw = either(over_drawn_, both(not_won, can_draw, budget), budget);
  return either(differing(lost, should_lose, budget), differing(drawn, should_draw, budget),
                budget);
}

Automaton AutomaticGame::grundy_flaws(const Automaton& grundy, Side side, Budget& budget) const {
  const Variable value = natural_.grundy_variable();
  const Variable lower = natural_.first_spare_variable();
  Automaton reached = before(grundy, side, budget);
  for (const Automaton& splits : splits_by_value(grundy, budget)) {
    std::vector<Variable> parts = splits.variables();
    std::erase_if(parts, [&](Variable variable) { return variable <= value; });
    reached = either(reached, exists(parts, std::vector{splits}, budget), budget);
  }
  const Automaton missed = complement(renamed(reached, {{value, lower}}, budget), budget);
  const Automaton below = is_at_least_zero(term(value) - term(lower) + -1, numeration(), budget);
  const Automaton keeps_its_value = exists({value}, {grundy, reached}, budget);
  const Automaton misses_a_lower = exists({value, lower}, {grundy, below, missed}, budget);
  const Automaton has_no_value = differing(domain_, exists({value}, grundy, budget), budget);
  return either(either(keeps_its_value, misses_a_lower, budget), has_no_value, budget);
}

AutomaticGame check_solution(const AutomaticSolution& solution, Subject& subject,
                             const LinearGame& linear, Budget& budget) {
  const NaturalGame natural(linear, solution.origin, budget);
  std::vector<Variable> tracks = natural.state_variables();
  if (solution.grundy) tracks.push_back(natural.grundy_variable());
  const Alphabet alphabet(solution.main().numeration(), tracks);
  if (solution.main().alphabet() != alphabet ||
      (!solution.grundy && solution.drawn.value().alphabet() != alphabet)) {
    throw Rejected("the automata do not read the variables of a state");
  }
  AutomaticGame game(natural, alphabet.numeration(), budget);
  if (const auto flaw = shortest_member(game.flaws(solution, budget))) {
    const State where = natural.to_state(*flaw);
    if (!linear.enclosures.empty()) {
      throw BadWitness("the facts do not show that the automaton follows from the moves at " +
                       subject.describe(where));
    }
    throw Rejected(
        "what the automaton says does not follow from the moves at " + subject.describe(where),
        where);
  }
  return game;
}

}  // namespace whowins::check
