#pragma once

#include "infer/formula.hpp"
#include "infer/terms.hpp"

namespace whowins::infer {

constexpr int most_learning_effort = 1;

struct Learned {
  Formula formula;
  /// See `Term::cost`.
  int cost;
};

/// A short formula that gives each example of the lesson its answer. More effort tries more terms.
std::optional<Learned> learn(const Lesson& lesson, bool is_outcome, int effort, Budget& budget);

}  // namespace whowins::infer
