#pragma once

#include <cstdint>
#include <vector>

#include "automata/numeration.hpp"
#include "core/budget.hpp"
#include "core/function_ref.hpp"

namespace whowins::automata {

using Variable = int;
using State = std::uint32_t;
/// One digit for each variable: the sum of digit(i) * digits^i over the tracks i.
using Letter = std::size_t;

/// The tracks that an automaton reads side by side, one for each variable.
class Alphabet {
 public:
  static constexpr std::size_t max_letters = 1 << 16;

  /// Sorts the variables and drops repeats. Throws past `max_letters`.
  Alphabet(Numeration numeration, std::vector<Variable> variables);

  [[nodiscard]] const Numeration& numeration() const { return numeration_; }
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] bool has(Variable variable) const { return weight(variable) != 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// What the digit 1 of `variable` adds to a letter; 0 if it has no track.
  [[nodiscard]] Letter weight(Variable variable) const;
  [[nodiscard]] int digit(Letter letter, Variable variable) const;
  /// For each letter, the sum over the tracks of its digit times `factor(variable)`.
  [[nodiscard]] std::vector<std::int64_t> digit_sums(
      FunctionRef<std::int64_t(Variable)> factor) const;

  bool operator==(const Alphabet&) const = default;

 private:
  Numeration numeration_;
  std::vector<Variable> variables_;
  std::size_t size_ = 1;
};

/// A set of tuples of natural numbers, as the smallest deterministic automaton that reads their
/// digits together, the most significant first, from state 0. States are numbered breadth first,
/// so equal sets over one alphabet are equal objects.
///
/// All operations rely on two things, and keep them: leading zeros change nothing, and only
/// greedy spellings are accepted. `from_table` sees to both for an automaton from outside.
class Automaton {
 public:
  /// Building throws rather than pass this.
  static constexpr std::size_t max_transitions = 1 << 25;
  static constexpr State no_state = ~State{0};
  /// A state of an automaton that is being built, in any encoding.
  using Key = std::uint64_t;

  /// All that `step` reaches from `start`, minimised. `step` is called for each key in turn, with
  /// each letter in order.
  static Automaton explore(const Alphabet& alphabet, Key start, FunctionRef<Key(Key, Letter)> step,
                           FunctionRef<bool(Key)> accepts, Budget& budget);

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Numeration& numeration() const { return alphabet_.numeration(); }
  [[nodiscard]] const std::vector<Variable>& variables() const { return alphabet_.variables(); }
  [[nodiscard]] std::size_t states() const { return accepting_.size(); }
  [[nodiscard]] bool accepts(State state) const { return accepting_[state] != 0; }
  [[nodiscard]] State next(State state, Letter letter) const {
    return next_[state * alphabet_.size() + letter];
  }
  /// The state from which nothing is accepted, or `no_state`.
  [[nodiscard]] State dead() const { return dead_; }
  [[nodiscard]] bool is_empty() const { return dead_ == 0; }

  bool operator==(const Automaton&) const = default;

 private:
  explicit Automaton(Alphabet alphabet) : alphabet_(std::move(alphabet)) {}
  void minimise(Budget& budget);

  Alphabet alphabet_;
  std::vector<State> next_;
  std::vector<std::uint8_t> accepting_;
  State dead_ = no_state;
};

}  // namespace whowins::automata
