#pragma once

#include "emit/facts.hpp"
#include "rules/rules.hpp"

namespace whowins::emit {

/// A problem in the form that is written out. Facts point into it, so it stays where it is.
struct Model {
  /// As they were read. They outlive the model.
  const rules::Rules& written;
  /// Each move ends with conditions that keep its targets in range, but for those that are proved.
  /// Its `parameters` are all that is read, since a coordinate that is read gets a second name.
  rules::Rules rules;
  rules::Problem problem;
  /// The names that may differ from one case, or one call of the method, to the next.
  std::set<Slot> per_case{};
  /// Bounds on each coordinate. No move leads from within them to beyond.
  std::vector<Shape> closed{};
  /// Bounds on the positions that play reaches, which are no wider.
  std::vector<Shape> reached{};
  /// The most moves that a play without repeats can have.
  Integer longest_play{};
  Range score = Range::of_bits(128);
  /// The lists of short rows that are only ever taken apart, and the names of their rows, with the
  /// length of a row. Such rows are held in place.
  std::map<Slot, int> flat_rows{};
  /// What a position that is asked about must meet.
  std::vector<Expr> position_tests{};
  /// The ends of numbers' ranges that a move may pass: the coordinate, and whether it is the high.
  std::set<std::pair<std::size_t, bool>> passed_ends{};
  /// For a loop whose body opens no other.
  Slot spare_name = 0;
  /// A sum in `output` that a function of some inputs counts. It is a parameter that is not read.
  struct Counted {
    Slot slot;
    std::string function;
    std::vector<Slot> inputs;
  };
  std::vector<Counted> counted{};
  /// The definitions of those functions.
  std::string counting_code{};

  [[nodiscard]] bool is_input(Slot slot) const;
  /// Whether it has one value throughout a case.
  [[nodiscard]] bool is_fixed(const Expr& expr) const;
  /// Whether the game is the same in every case.
  [[nodiscard]] bool is_one_game() const;
  [[nodiscard]] std::set<Slot> coordinate_slots() const;
  /// Whether `output` has such a node.
  [[nodiscard]] bool prints(FunctionRef<bool(const rules::Node&)> test) const;
  [[nodiscard]] bool names_positions() const;
  [[nodiscard]] bool starts_as_sum() const;
  [[nodiscard]] bool has_many_cases() const { return !problem.each_case.empty() || problem.method; }
  Slot new_name(std::string name);

  [[nodiscard]] Facts about_input(Budget& budget) const;
  /// Adds a position within these bounds.
  [[nodiscard]] Facts at_position(Facts facts, const std::vector<Shape>& bounds) const;
  /// Adds that no ending holds.
  [[nodiscard]] Facts in_play(Facts facts) const;
};

/// What each parameter that is never read stands for.
rules::Substitution defaults_of(const rules::Rules& rules);

/// The bounds that the `require` statements put on numbers, or on their totals over the cases.
struct Cap {
  Expr number;
  Expr most;
  bool is_total;
};
std::vector<Cap> caps_of(const rules::Problem& problem);

/// Ways to hold a position that suit some problems better than the written one.
enum class Layout : std::uint8_t {
  as_written,
  /// The numbers that make the game differ between cases become coordinates that never change, so
  /// that one search serves every case.
  shared_parameters,
  lists_as_numbers,
};
/// Null if the layout would change nothing.
std::unique_ptr<Model> model_of(const rules::Rules& rules, Layout layout, Budget& budget);

}  // namespace whowins::emit
