#pragma once

#include <vector>

#include "core/affine.hpp"
#include "emit/ranges.hpp"

namespace whowins::emit {

/// Linear inequalities over integer unknowns. Its bounds are always true, but not always the best.
class Inequalities {
 public:
  std::size_t add_unknown(const Range& range);
  /// That `sum >= 0`.
  void assume(const Affine& sum) { assume(sum, 2); }

  // These describe one unknown in terms of earlier ones, and say nothing about those: it may stand
  // for a calculation that is never made.

  void narrow(std::size_t unknown, const Range& range);
  void describe(std::size_t unknown, const Affine& at_least_zero);
  void set_cases(std::size_t unknown, std::vector<Affine> one_of);

  [[nodiscard]] Integer highest(const Affine& sum) const;
  [[nodiscard]] Integer lowest(const Affine& sum) const { return -highest(-1 * sum); }
  [[nodiscard]] Range range(const Affine& sum) const { return {lowest(sum), highest(sum)}; }
  [[nodiscard]] bool is_impossible() const { return is_impossible_; }

 private:
  struct Unknown {
    Range range;
    std::vector<Affine> limits{};  // Each is at least 0, and has no later unknown.
    std::vector<Affine> cases{};
  };

  void assume(const Affine& sum, int depth);
  Integer highest(Affine sum, int& fuel) const;

  std::vector<Unknown> unknowns_;
  bool is_impossible_ = false;
};

}  // namespace whowins::emit
