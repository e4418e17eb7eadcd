// Tested in tests/proof/beyond_linear_test.cpp.
#include "discover/ratio_guess.hpp"

#include <fmt/format.h>

#include <array>

#include "core/number_theory.hpp"

namespace whowins::discover {
namespace {

struct RatioCell {
  std::int64_t larger;
  std::int64_t smaller;
  bool is_lost;
};

std::string signed_term(int factor, const std::string& product) {
  if (factor == 0) return "";
  return fmt::format(" {} {}{}", factor < 0 ? '-' : '+',
                     std::abs(factor) == 1 ? "" : fmt::format("{}*", std::abs(factor)), product);
}

/// For the test a * larger² + b * larger * smaller + c * smaller² < 0.
std::optional<std::string> fitted_ratio(const std::vector<RatioCell>& cells, int a, int b, int c,
                                        const Names& names, Budget& budget) {
  enum Line : std::uint8_t { axis, diagonal, neither };
  // By line, and then by whether the test is right there.
  std::array<std::array<bool, 2>, 3> seen{};
  for (const auto& [larger, smaller, is_lost] : cells) {
    budget.tick(4);
    const Line line = smaller == 0 ? axis : smaller == larger ? diagonal : neither;
    const bool holds = a * larger * larger + b * larger * smaller + c * smaller * smaller < 0;
    seen.at(line).at(holds == is_lost ? 1 : 0) = true;
    if (seen.at(line)[0] && (line == neither || seen.at(line)[1])) return std::nullopt;
  }
  const std::string both = names[0] + ", " + names[1];
  return fmt::format("{}{}{}max({})**2{}{} < 0", seen[axis][0] ? "min(" + both + ") == 0 or " : "",
                     seen[diagonal][0] ? names[0] + " != " + names[1] + " and " : "",
                     a == 1 ? "" : fmt::format("{}*", a), both,
                     signed_term(b, names[0] + "*" + names[1]),
                     signed_term(c, "min(" + both + ")**2"));
}

}  // namespace

std::optional<std::string> guess_ratio(const SampleTable& table, const Names& names,
                                       Budget& budget) {
  constexpr int largest = 6;
  if (table.axes.size() != 2) return std::nullopt;
  std::vector<RatioCell> cells;
  for (std::size_t cell = table.labels.size(); cell-- > 0;) {
    if (table.labels[cell] < 0) continue;
    const check::State state = table.state_of(cell);
    const auto [smaller, larger] = std::minmax(state[0], state[1]);
    if (smaller < 0 || larger.bit_length() > 24) return std::nullopt;
    cells.push_back({larger.word(), smaller.word(), table.labels[cell] == label_of(Outcome::lose)});
  }
  for (int a = 1; a <= largest; ++a) {
    for (int c = -1; c >= -largest; --c) {
      for (int b = -2 * largest; a + b + c < 0; ++b) {
        const std::int64_t root = integer_root(b * b - 4 * a * c);
        if (root * root == b * b - 4 * a * c) continue;
        if (auto text = fitted_ratio(cells, a, b, c, names, budget)) return text;
      }
    }
  }
  return std::nullopt;
}

}  // namespace whowins::discover
