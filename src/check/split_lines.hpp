#pragma once

#include <optional>
#include <vector>

#include "check/linear_game.hpp"

namespace whowins::check {

/// The two-part splits of a game of one coordinate, as runs that can be walked without the
/// evaluator: checking an octal game's period looks at hundreds of millions of them.
class SplitLines {
 public:
  /// `count` splits: the first part rises by 1 from `first`, and the second by `slope`.
  struct Run {
    Integer first;
    Integer second;
    Integer slope;
    Integer count;
  };

  /// None unless, in each convex piece of the splits, the first part and the amount taken fix the
  /// second.
  static std::optional<SplitLines> of(const LinearGame& game);

  [[nodiscard]] std::vector<Run> runs_from(const Integer& heap) const;

 private:
  /// Its forms are over the heap and the first part.
  struct Line {
    Affine second;
    std::vector<Affine> non_negative{};
  };
  std::vector<Line> lines_;
};

}  // namespace whowins::check
