#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/integer_set.hpp"

namespace whowins::check {

/// Cuts of a heap in two, as runs that can be walked without the evaluator: checking an octal
/// game's period looks at billions of them.
class SplitLines {
 public:
  static constexpr std::int64_t most_heap = std::int64_t{1} << 31;

  /// The cuts into `a` and `base + slope * a`, for each `a` from `first` to `last`.
  struct Run {
    std::int64_t base;
    std::int64_t slope;
    std::int64_t first;
    std::int64_t last;
  };

  /// `cuts` is a heap and its two parts. False, and nothing is added, unless in each convex piece
  /// the heap, the first part and the amount taken fix the second.
  bool add(const IntegerSet& cuts);

  /// Replaces `runs`, for a heap from 0 to `most_heap`. None is empty.
  void find_runs(std::int64_t heap, std::vector<Run>& runs) const;

 private:
  struct Form {
    std::int64_t constant;
    std::int64_t per_heap;
    std::int64_t per_part;  // For the first part.
  };
  struct Line {
    Form second;
    std::vector<Form> non_negative{};
  };
  static std::optional<Line> line_of(const Conjunction& piece);

  std::vector<Line> lines_;
};

}  // namespace whowins::check
