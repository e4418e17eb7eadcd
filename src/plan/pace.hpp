#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "plan/trial.hpp"

namespace whowins::plan {

/// Forecasts work on a known number of items from its pace so far. Later items often cost more, so
/// the whole is taken to grow as a power of the items, at most the square, as it has lately.
class Pace {
 public:
  Pace() = default;
  /// For work that starts now.
  Pace(std::int64_t items, const Budget& budget)
      : items_(static_cast<double>(items)), start_(budget.steps_spent()) {}

  Forecast after(std::int64_t items_done, const Budget& budget) {
    const Mark now{static_cast<double>(items_done),
                   static_cast<double>(budget.steps_spent() - start_)};
    if (now.steps >= 2 * newer_.steps) older_ = std::exchange(newer_, now);
    if (now.items <= older_.items || now.items >= items_) return {};
    const double growth =
        older_.items > 0 ? std::log(now.steps / older_.steps) / std::log(now.items / older_.items)
                         : 1;
    const auto left = [&](double power) {
      return now.steps * (std::pow(items_ / now.items, power) - 1);
    };
    // In whole eighths, so that the last bits of a logarithm decide nothing.
    return {left(1) / 2, left(std::clamp(std::round(8 * growth) / 8, 1.0, 2.0))};
  }

 private:
  struct Mark {
    double items = 0;
    double steps = 0;
  };

  double items_ = 0;
  std::int64_t start_ = 0;
  Mark older_;
  Mark newer_;
};

}  // namespace whowins::plan
