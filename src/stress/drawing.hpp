#pragma once

#include <optional>

#include "stress/demands.hpp"
#include "stress/random.hpp"
#include "stress/room.hpp"

namespace whowins::stress {

/// How large one field may be, counted from its simplest value.
struct Reach {
  Integer numbers;
  /// Of the lists whose length is not fixed.
  Integer length;
};

enum class Style : std::uint8_t {
  /// The sizes at their reach, and numbers from all over their range.
  full,
  /// The same sizes, with each number at that end of its reach.
  highest,
  lowest,
  /// Anything within reach: also repeats, runs and the ends of the ranges.
  varied,
};

/// A random value that meets the field's conditions, given the earlier `names`, among which it is
/// then set. Where the conditions need it, it goes beyond `reach`. Lists of lists of any length
/// hold about `most_items` at most. If it finds none, `unmet` is a condition that was in the way.
std::optional<Datum> draw_value(const Demands& demands, const Room& room, const Reach& reach,
                                Style style, std::int64_t most_items, problem::Names& names,
                                Random& random, Budget& budget, const Condition*& unmet);

/// The list, sorted, mirrored or renumbered if its demands are such.
Datum in_shape(const Datum& list, const Demands& demands);

}  // namespace whowins::stress
