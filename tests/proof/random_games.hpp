#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/bind.hpp"

namespace whowins::test {

struct RandomGame {
  std::string text;
  bool wants_grundy = false;
  /// Values for its parameter, if it has one, at which to compare.
  std::vector<rules::Arguments> arguments;
  /// How far the reference can afford to go along the first coordinate, and along a second.
  std::int64_t reach = 0;
  std::int64_t width = 0;
  /// The numbers in its text.
  std::vector<std::int64_t> constants;
};

/// Mostly linear rules: overlapping ranges, steps, remainders, floors of negatives, large
/// constants, parameters, loops and splits. A seed gives the same game everywhere.
RandomGame random_linear_game(unsigned seed);

}  // namespace whowins::test
