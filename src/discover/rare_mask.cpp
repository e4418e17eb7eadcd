// The Walsh-Hadamard transform of how often each key occurs gives, for every mask at once, the rows
// that are common less those that are rare. Tested in tests/proof/octal_test.cpp.

#include "discover/rare_mask.hpp"

#include <algorithm>
#include <bit>

namespace whowins::discover {

std::int64_t choose_rare_mask(const std::vector<check::SplitTable::Value>& values) {
  // Marking the cut at one rare row costs as much as searching so many others.
  constexpr std::int64_t rows_for_a_rare_one = 16;
  const std::int64_t rows = std::ssize(values);
  std::vector<std::int64_t> excess(4 * std::bit_ceil(std::size_t{std::ranges::max(values)} + 1));
  for (std::int64_t row = 0; row < rows; ++row) {
    ++excess[check::SplitTable::key_of(values[row], row)];
  }
  for (std::size_t bit = 1; bit < excess.size(); bit *= 2) {
    for (std::size_t key = 0; key < excess.size(); ++key) {
      if ((key & bit) != 0) continue;
      const std::int64_t with_bit = excess[key | bit];
      excess[key | bit] = excess[key] - with_bit;
      excess[key] += with_bit;
    }
  }
  std::size_t best = 0;
  std::int64_t fewest = rows / rows_for_a_rare_one;
  // A mask must look at the value, and two common parts must give a rare one, in some rows at
  // least. Otherwise the common values would still have to be searched for.
  for (std::size_t mask = 4; mask < excess.size(); ++mask) {
    const std::int64_t rare = (rows - excess[mask]) / 2;
    if (mask % 4 != 0 && rare < fewest) best = mask, fewest = rare;
  }
  return static_cast<std::int64_t>(best);
}

}  // namespace whowins::discover
