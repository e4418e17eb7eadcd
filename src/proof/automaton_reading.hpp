#pragma once

#include <vector>

#include "proof/automatic_game.hpp"
#include "proof/proof.hpp"

namespace whowins::proof {

/// A way to say an automaton's solution to a person.
struct Reading {
  enum class Kind : std::uint8_t {
    /// The Grundy value, or where the player loses and perhaps where the game is drawn.
    formula,
    // The rest say where the player loses, apart from a few exceptions, in a game with no draw.
    /// The xor of the terms is 0.
    nim_sum,
    /// The same, but 1 where no term exceeds 1.
    misere_nim_sum,
    /// The two terms, in either order, are a Beatty pair of the numeration: (floor(n alpha),
    /// floor(n beta)). A third term, a number r, shifts both by 1 - r / beta and the second by r.
    beatty_pair,
    /// The first term is 0, or its smallest part in the numeration exceeds the second.
    smallest_part,
  };
  static constexpr std::size_t max_exceptions = 12;

  Kind kind;
  std::vector<rules::Expr> terms;
};

/// A game's solution: `grundy` over a state and its value, or else the lost and the drawn states.
struct AutomaticSolution {
  std::optional<automata::Automaton> lost{};
  std::optional<automata::Automaton> drawn{};
  std::optional<automata::Automaton> grundy{};

  [[nodiscard]] Value value() const { return grundy ? Value::grundy : Value::outcome; }
  [[nodiscard]] const automata::Automaton& main() const { return grundy ? *grundy : *lost; }
  /// Where it fails the conditions of a proof.
  automata::Automaton flaws(const AutomaticGame& game, Budget& budget) const;
  /// The states of which the two say different things.
  automata::Automaton differences(const AutomaticSolution& other, const AutomaticGame& game,
                                  Budget& budget) const;
};

/// Where the player loses, by a reading of either kind of nim-sum.
rules::Expr nim_condition(const Reading& reading);
/// The third term of a Beatty pair, or 0. Throws `Rejected` if it is out of range.
int beatty_shift(const Reading& reading, automata::Numeration numeration);

/// What `reading` says, with no exceptions. Throws `Rejected` or `shape::NotLinear` if it is not
/// well formed.
AutomaticSolution meaning(const Reading& reading, Value value, const AutomaticGame& game,
                          Budget& budget);

}  // namespace whowins::proof
