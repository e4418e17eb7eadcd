#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/automatic_solution.hpp"
#include "check/linear_solution.hpp"
#include "check/periodic_table.hpp"
#include "check/precision.hpp"

namespace whowins::check {

/// The methods of proof.
using Solution = std::variant<LinearSolution, AutomaticSolution, PeriodicTable>;

/// Sums of a state's variables, in the rule language, which show that every play ends. Each move,
/// and each part of a split, lowers one that was at least 0, and raises none before it.
using Ranking = std::vector<std::string>;

/// A solution for all the states of a subject, with every witness that its check needs. It may
/// come from anywhere, and means nothing until it is `Checked`.
struct Certificate {
  Solution solution;
  std::optional<Ranking> ranking{};
  Precision precision{};

  [[nodiscard]] std::string_view method() const {
    return std::visit([](const auto& own) { return own.method; }, solution);
  }
  [[nodiscard]] Value value() const {
    return std::visit([](const auto& own) { return own.value(); }, solution);
  }
  [[nodiscard]] bool needs_ranking() const {
    return std::visit([](const auto& own) { return own.needs_ranking(); }, solution);
  }
};

}  // namespace whowins::check
