#pragma once

#include <optional>

#include "search/valuation.hpp"

namespace whowins::search {

/// The most that a move gains, less the score of its target (negamax); 0 with no move. The general
/// searches see an ending as a last move, which gains its points.
template <typename Points>
class Scores {
 public:
  using Number = Points;
  static constexpr Backward backward = Backward::nothing;

  static Worth<Number> ended(Outcome /*outcome*/) { return {Outcome::draw}; }
  void begin() { best_.reset(); }
  void add(const Worth<Number>& target, const Number& gain) {
    Number score{};
    if constexpr (std::is_integral_v<Number>) {
      if (__builtin_sub_overflow(gain, target.number, &score))
        throw plan::Declined("a score needs more than 64 bits");
    } else {
      score = gain - target.number;
    }
    if (!best_ || score > *best_) best_ = std::move(score);
  }
  [[nodiscard]] Worth<Number> total() const {
    return best_ ? Worth<Number>{outcome_by_sign(*best_), *best_} : ended(Outcome::draw);
  }
  static void report(const std::optional<Number>& score, Verdict& verdict) {
    verdict.score = score ? Measure::of(*score) : Measure::none();
    verdict.turns = Measure::none();
    verdict.grundy = Measure::none();
  }

 private:
  std::optional<Number> best_;
};

}  // namespace whowins::search
