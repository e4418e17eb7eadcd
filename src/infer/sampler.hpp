#pragma once

#include <set>

#include "infer/box.hpp"
#include "infer/formula.hpp"

namespace whowins::infer {

/// Whether the formula gives the example its answer. One that fails there does not.
bool is_right(Predictor& predictor, const Example& example);

/// Gathers examples, from the smallest to the largest that can be solved.
class Sampler {
 public:
  Sampler(Box& box, Budget& budget) : box_(box), budget_(budget) {}

  /// Many examples that are quick to solve.
  void survey();
  /// Larger ones, and ones near the formula's borders. It soon stops if the formula is wrong.
  void examine(Predictor& predictor);
  /// One as small as it can find, from those on which the formula is wrong.
  std::optional<Example> smallest_miss(Predictor& predictor);

  [[nodiscard]] const std::vector<Example>& examples() const { return examples_; }
  /// Whether some values were too hard to solve.
  [[nodiscard]] bool has_met_its_limit() const { return has_met_its_limit_; }
  /// The first error of the rules, and how many values have had one.
  [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }
  [[nodiscard]] std::size_t faults() const { return faults_; }
  stress::Random& random() { return random_; }

 private:
  enum class Yield : std::uint8_t { examples, nothing_new, too_hard };
  struct Effort {
    std::int64_t steps_for_one;
    std::int64_t steps;
    std::size_t examples;
  };

  void explore(const Effort& effort, Predictor* predictor);
  Yield take(const std::optional<Values>& values, std::int64_t steps);
  std::optional<Values> across_a_border(const Values& from, Predictor* predictor);

  Box& box_;
  Budget& budget_;
  stress::Random random_{1};
  std::vector<Example> examples_;
  std::set<Values> seen_;
  bool has_met_its_limit_ = false;
  std::optional<Error> fault_;
  std::size_t faults_ = 0;
};

}  // namespace whowins::infer
