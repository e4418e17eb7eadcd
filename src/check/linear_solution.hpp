#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/subject.hpp"

namespace whowins::check {

/// Conditions in the rule language, of which one must hold.
using Alternatives = std::vector<std::string>;
/// The condition that needs no test.
constexpr const char* always = "0 == 0";

/// A solution written in the rule language: Grundy values or outcomes.
struct LinearSolution {
  static constexpr std::string_view method = "linear";

  struct Case {
    Alternatives where;
    Outcome outcome = Outcome::lose;
    /// Set in a solution by layers, where every won or lost case has it.
    std::optional<int> turns{};
  };

  /// A state belongs to the first case that holds there.
  std::vector<Case> cases{};
  /// A draw in a solution by layers, or `unknown` when the layers leave nothing.
  Outcome otherwise = Outcome::win;
  /// Where play can loop and there are no layers: what the winner lowers.
  std::string rank{};
  /// In place of all the above.
  std::string grundy{};

  /// The sum of parameters by which the formulas take remainders, if that makes them not linear.
  std::string modulus{};
  /// The coordinates that repeat with it: -1 or 1, for the end of the range that is checked.
  std::map<std::string, int> directions{};

  [[nodiscard]] Value value() const { return grundy.empty() ? Value::outcome : Value::grundy; }
  [[nodiscard]] bool has_layers() const {
    return otherwise == Outcome::draw || otherwise == Outcome::unknown;
  }
  /// Layers, and a rank, show by themselves that a win is reached.
  [[nodiscard]] bool needs_ranking() const {
    return value() == Value::grundy || (!has_layers() && rank.empty());
  }
};

/// The texts of a linear solution, parsed. Those that it lacks are null.
struct Formulas {
  /// Throws `Error` if one is no expression over a state.
  Formulas(Subject& subject, const LinearSolution& solution, Budget& budget);

  /// Those that give a state its outcome or value.
  [[nodiscard]] std::vector<rules::Expr> labelling() const;

  std::vector<std::vector<rules::Expr>> cases;
  rules::Expr rank;
  rules::Expr grundy;
  rules::Expr modulus;

 private:
  std::shared_ptr<Reservation> memory_;
};

}  // namespace whowins::check
