#pragma once

#include <optional>
#include <string>
#include <vector>

#include "whowins/outcome.hpp"

namespace whowins::proof {

/// Conditions in the rule language, of which one must hold.
using Alternatives = std::vector<std::string>;

/// The condition that needs no test.
constexpr const char* always = "0 == 0";

/// A solution written in the rule language: Grundy values or outcomes.
struct LinearSolution {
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

  [[nodiscard]] bool has_layers() const {
    return otherwise == Outcome::draw || otherwise == Outcome::unknown;
  }
};

std::string statement_of(const LinearSolution& solution);

/// As one expression, with a separator such as " or ".
std::string joined(const Alternatives& alternatives, const std::string& separator);

}  // namespace whowins::proof
