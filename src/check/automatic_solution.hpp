#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "automata/automaton.hpp"
#include "check/subject.hpp"

namespace whowins::check {

/// A way to say an automaton's solution to a person. The checker only carries it: the wording
/// proves it equal to the automaton.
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
    /// Of the two terms, one ends in an even number of zeros, and the other is it with one more.
    shifted_pair,
    /// The three terms are 0, or the places of the n-th a, b and c in the Tribonacci word.
    tribonacci_triple,
    /// The one term is a formula that holds once the coordinates are put in rising order.
    sorted,
  };
  static constexpr std::size_t max_exceptions = 12;

  Kind kind;
  std::vector<rules::Expr> terms;
};

/// `grundy`, over a state and then its value, or else the lost and the drawn states. Variable i is
/// a state's i-th value less that of `origin`, since automata read only natural numbers.
struct AutomaticSolution {
  static constexpr std::string_view method = "automaton";

  std::optional<automata::Automaton> lost{};
  std::optional<automata::Automaton> drawn{};
  std::optional<automata::Automaton> grundy{};
  State origin{};
  std::optional<Reading> reading{};

  [[nodiscard]] Value value() const { return grundy ? Value::grundy : Value::outcome; }
  [[nodiscard]] const automata::Automaton& main() const { return grundy ? *grundy : *lost; }
  [[nodiscard]] static bool needs_ranking() { return true; }
};

}  // namespace whowins::check
