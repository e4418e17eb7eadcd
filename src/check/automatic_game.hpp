#pragma once

#include <map>
#include <vector>

#include "automata/logic.hpp"
#include "check/automatic_solution.hpp"
#include "check/natural_game.hpp"

namespace whowins::check {

/// A game's rules as automata of one numeration, and the conditions that only its true solution
/// meets. Variables are numbered as in `natural`.
class AutomaticGame {
 public:
  using Automaton = automata::Automaton;

  AutomaticGame(const NaturalGame& natural, automata::Numeration numeration, Budget& budget);

  [[nodiscard]] const NaturalGame& natural() const { return natural_; }
  [[nodiscard]] const automata::Numeration& numeration() const { return domain_.numeration(); }
  /// It has a track for each variable of a state.
  [[nodiscard]] const Automaton& domain() const { return domain_; }

  /// The states that have a move.
  [[nodiscard]] const Automaton& playing() const { return playing_; }

  /// The states at which the solution does not follow from the rules and from what it says one move
  /// later. Where play always ends, there are none exactly when it is right. Only Grundy values in
  /// base 2 can follow a split; otherwise it throws `Rejected`. With enclosures, a true solution
  /// may have flaws too.
  Automaton flaws(const AutomaticSolution& solution, Budget& budget) const;

  /// Some moves, between a state and the variables that they change.
  struct Moves {
    Automaton relation;
    /// The variable that holds each of a state's values afterwards.
    std::map<automata::Variable, automata::Variable> after;

    /// Where a move leads, given the values of the variables that it changes.
    [[nodiscard]] automata::Tuple target(automata::Tuple from,
                                         const automata::Tuple& changed) const;
  };
  /// Together, all the linear moves into `targets`. A track for a Grundy value is kept.
  std::vector<Moves> moves_to(const Automaton& targets, Budget& budget) const;
  /// Together, all the splits: a state, the xor of the parts' values in `grundy`, and the parts.
  std::vector<Automaton> splits_by_value(const Automaton& grundy, Budget& budget) const;

 private:
  /// The moves that meet all of `conditions`.
  struct Rule {
    std::vector<Automaton> conditions;
    std::vector<automata::Variable> hidden;
    std::map<automata::Variable, automata::Variable> after;
  };

  /// As in `NaturalEnclosure`.
  struct Enclosed {
    std::vector<Rule> possible{};
    std::vector<Rule> certain{};
    Automaton given;
    std::vector<automata::Variable> atoms;
  };
  /// Whether enclosed moves count if they are possible, or only if they are certain.
  enum class Side : std::uint8_t { outer, inner };

  Rule read_rule(NaturalPiece piece, Constraints& made, Budget& budget) const;
  Automaton into(const Automaton& targets, const Rule& rule,
                 const std::vector<automata::Variable>& hidden, Budget& budget) const;
  Automaton before(const Automaton& targets, const std::vector<Rule>& rules, Budget& budget) const;
  Automaton before(const Automaton& targets, Side side, Budget& budget) const;
  Automaton outcome_flaws(const Automaton& lost, const Automaton& drawn, Side side,
                          Budget& budget) const;
  Automaton grundy_flaws(const Automaton& grundy, Side side, Budget& budget) const;

  NaturalGame natural_;
  Automaton domain_;
  Automaton over_lost_;
  Automaton over_drawn_;
  Automaton playing_;
  std::vector<Rule> rules_;
  std::vector<Enclosed> enclosed_;
};

/// Throws `Rejected` unless the solution is true, given that play always ends.
AutomaticGame check_solution(const AutomaticSolution& solution, Subject& subject,
                             const LinearGame& linear, Budget& budget);

}  // namespace whowins::check
