#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/natural_game.hpp"

namespace whowins::discover {

/// Lists the cells of a box that meet linear constraints, in runs of equal stride.
class BoxScanner {
 public:
  struct Run {
    std::int64_t first;
    std::int64_t stride;
    std::int64_t count;
  };

  /// The values of `given` come with each scan. `sought` are a cell's coordinates, below `extents`
  /// and with the last changing fastest; some may be given too.
  BoxScanner(const check::NaturalPiece& piece, const std::vector<automata::Variable>& given,
             const std::vector<automata::Variable>& sought, std::span<const std::int64_t> extents);

  /// Adds to `runs`, which may hold a cell twice.
  void scan(std::span<const std::int64_t> given, std::vector<Run>& runs, Budget& budget);

 private:
  /// A constant, then a factor for each given variable and each loop.
  using Row = std::vector<std::int64_t>;

  [[nodiscard]] std::int64_t partial_sum(const Row& row, std::size_t columns) const;
  void loop(std::size_t column, std::vector<Run>& runs, Budget& budget);

  std::size_t first_loop_;
  /// What must not be negative, under the last column that it uses; `guards_` use no loop's.
  std::vector<std::vector<Row>> bounds_;
  std::vector<Row> guards_;
  Row cell_;
  std::vector<std::int64_t> values_;
};

}  // namespace whowins::discover
