#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "automata/linear.hpp"
#include "check/linear_game.hpp"

namespace whowins::check {

/// The points where some values of the `hidden` variables meet every constraint.
struct NaturalPiece {
  std::vector<Affine> zero{};
  std::vector<Affine> non_negative{};
  std::vector<automata::Variable> hidden{};
};
using NaturalSet = std::vector<NaturalPiece>;

/// Makes automata of constraints, each only once: the pieces of a set share many.
class Constraints {
 public:
  explicit Constraints(automata::Numeration numeration) : numeration_(numeration) {}

  /// One for each constraint, and at least one.
  std::vector<automata::Automaton> of(const NaturalPiece& piece, Budget& budget);

 private:
  automata::Numeration numeration_;
  /// By whether the sum may exceed 0, its factors and its constant.
  std::map<std::tuple<bool, std::vector<Integer>, Integer>, automata::Automaton> made_;
};

/// It has the tracks of `alphabet`, and any others that the set speaks of.
automata::Automaton automaton_of(const NaturalSet& set, const automata::Alphabet& alphabet,
                                 Budget& budget);

/// A linear game over natural numbers, which are all that automata read. Variable i is the
/// distance of a state's i-th value above its least. After those come a Grundy value, the
/// coordinates of a move's target, those of a split's other parts, and hidden variables.
class NaturalGame {
 public:
  static constexpr int most_parts = 3;

  /// Throws `Rejected` if a state lies below `least`, or a split has too many parts.
  NaturalGame(LinearGame linear, State least, Budget& budget);

  [[nodiscard]] const LinearGame& linear() const { return linear_; }
  [[nodiscard]] int width() const { return static_cast<int>(least_.size()); }
  [[nodiscard]] const State& least() const { return least_; }

  [[nodiscard]] std::vector<automata::Variable> state_variables() const;
  [[nodiscard]] automata::Variable grundy_variable() const { return width(); }
  /// What holds `variable` after a move: itself, if it is a parameter.
  [[nodiscard]] automata::Variable after_move(automata::Variable variable, int part = 0) const;
  [[nodiscard]] automata::Variable first_spare_variable() const {
    return (1 + most_parts) * width() + 1;
  }

  [[nodiscard]] std::vector<Integer> to_natural(State state) const;
  [[nodiscard]] State to_state(std::vector<Integer> natural) const;

  /// `set` is part of the domain, or part of the moves or splits.
  [[nodiscard]] NaturalSet convert(const IntegerSet& set, Budget& budget) const;
  /// The same for a set that has more variables after a state's. They get these `tracks`, and only
  /// their natural values count. Hidden variables are numbered from `spare`.
  [[nodiscard]] NaturalSet convert(const IntegerSet& set,
                                   const std::vector<automata::Variable>& tracks,
                                   automata::Variable spare, Budget& budget) const;

  NaturalSet domain;
  NaturalSet moves;
  /// By the number of parts.
  std::map<int, NaturalSet> splits;
  NaturalSet over_lost;
  NaturalSet over_won;
  NaturalSet over_drawn;

 private:
  LinearGame linear_;
  State least_;
};

}  // namespace whowins::check
