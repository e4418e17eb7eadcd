#pragma once

#include <cstdint>
#include <vector>

#include "check/integer_set.hpp"

namespace whowins::count {

/// Sorts points into bins by their *row*. After `start` rows, the bins of the rest repeat for ever.
struct Bins {
  static constexpr std::int32_t none = -1;

  Affine row{};  // A point at which it is negative is in no bin.
  std::int64_t start = 0;
  std::vector<std::int32_t> by_row{0};
};

/// The same points, each followed by its quotients, which are then plain variables.
check::Conjunction with_quotients_shown(const check::Conjunction& piece, std::size_t variables);

/// Adds `weight` at each point of a bounded piece to the sum for its bin. The piece has so many
/// `variables`, and a quotient for each hidden one. The time grows with the number of rows that
/// are listed, and only with the digits of all else.
void add_up(const check::Conjunction& piece, std::size_t variables, const Affine& weight,
            const Bins& bins, std::vector<Integer>& sums, Budget& budget);

}  // namespace whowins::count
