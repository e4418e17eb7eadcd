#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "automata/automaton.hpp"
#include "check/integer_set.hpp"

namespace whowins::count {

/// How the variables of a set are read as digits.
struct Tracks {
  automata::Numeration numeration;
  /// Bounds on each variable. The digits are those of its distance above `lowest`.
  std::vector<Integer> lowest{};
  std::vector<Integer> highest{};
  /// The variables that keep a track even where an equation gives their values.
  std::vector<std::size_t> kept{};
  /// If not null, it must accept the first of those, in order.
  const automata::Automaton* automaton = nullptr;
};

/// Puts in the variables that equations give, unless they are kept, and returns those that are
/// left.
std::vector<automata::Variable> drop_given(check::Conjunction& piece, Affine& weight,
                                           const Tracks& tracks);

/// The points of one piece, as the paths through a graph with a layer for each place of their
/// digits, the highest first. Only one layer is held. The first has the one node 0.
class DigitWalk {
 public:
  struct Edge {
    std::size_t from;
    std::size_t to;
    automata::Letter letter;
  };

  /// `piece` has a quotient for each hidden variable. `tracks` must outlive this.
  DigitWalk(check::Conjunction piece, const Tracks& tracks, Affine weight, Budget& budget);

  [[nodiscard]] bool is_done() const { return places_.empty(); }
  /// The place value of the digits that `advance` reads.
  [[nodiscard]] const Integer& place() const { return places_.back(); }
  [[nodiscard]] std::size_t nodes() const { return nodes_.size() / gauges_.size(); }
  [[nodiscard]] std::size_t letters() const { return alphabet_.size(); }
  /// Goes on to the next layer, whose nodes are numbered as they are first reached.
  void advance(FunctionRef<void(const Edge&)> visit);

  /// The digit of a variable that is `kept`.
  [[nodiscard]] int digit(automata::Letter letter, std::size_t variable) const;
  /// A point's weight, times `scale()`, is the sum of each letter's gain times its place value,
  /// and of the last node's gain. That is none if the node is not in the piece.
  [[nodiscard]] const Integer& gain_of(automata::Letter letter) const { return gains_[letter]; }
  [[nodiscard]] std::optional<Integer> last_gain(std::size_t node) const;
  [[nodiscard]] const Integer& scale() const { return scale_; }

 private:
  using Mark = std::uint32_t;

  /// One thing that a node remembers of the digits so far: a number, or that it no longer matters.
  struct Gauge {
    enum class Kind : std::uint8_t { automaton, spelling, remainder, zero, non_negative };
    Kind kind;
    /// Over the variables and then the remainders, with which a remainder's is taken at the end.
    Affine form;
    Integer modulus{};
    /// The different values that the form has on letters, and which each letter has.
    std::vector<Integer> inputs{};
    std::vector<std::size_t> input_of{};
    std::vector<std::optional<Integer>> readings{};  // By mark.
  };
  struct Turn;

  void add_gauge(Gauge::Kind kind, Affine form, Integer modulus = 0);
  [[nodiscard]] std::vector<Integer> values_on_letters(const Affine& form) const;
  [[nodiscard]] Turn turn_of(const Gauge& gauge) const;
  Mark after(const Gauge& gauge, Turn& turn, Mark mark, automata::Letter letter) const;

  const Tracks& tracks_;
  Budget& budget_;
  Reservation memory_;
  automata::Alphabet alphabet_;
  std::vector<Integer> places_;  // Those still to be read.
  std::vector<Integer> spans_;   // The greatest value of each variable and each remainder.
  std::vector<Gauge> gauges_;
  std::vector<Mark> nodes_;  // For each node, a mark for each gauge.
  Affine weight_;
  Integer scale_ = 1;
  std::vector<Integer> gains_;
};

/// The sum of the weight over all the walk's points.
Integer add_up(DigitWalk& walk);

}  // namespace whowins::count
