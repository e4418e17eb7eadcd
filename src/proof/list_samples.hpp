#pragma once

#include <random>

#include "check/local_rules.hpp"
#include "rules/evaluator.hpp"

namespace whowins::proof {

/// Seeded states of rules with one list. The rules must outlive it.
class ListSamples {
 public:
  /// The *landmarks* are the numbers in the rules, and in `more`.
  ListSamples(const check::LocalRules& local, const std::vector<rules::Expr>& more);

  /// `near` has up to six small items, and `far` has numbers near landmarks too. In `long_list`,
  /// the length may also be near one, and most of the items are equal.
  enum class Kind : std::uint8_t { near, far, long_list };
  /// A position in range, if this try finds one. It sets the parameters in `evaluator` and `given`.
  std::optional<Position> draw(Kind kind, rules::Evaluator& evaluator);

  rules::Substitution given;

 private:
  std::size_t below(std::size_t end) { return static_cast<std::size_t>(random_() % end); }
  Integer near_a_landmark();
  Integer number_for(const rules::Declaration& name, Kind kind, rules::Evaluator& evaluator);

  const check::LocalRules& local_;
  std::vector<Integer> landmarks_;
  std::mt19937_64 random_;
};

}  // namespace whowins::proof
