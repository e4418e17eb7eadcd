#pragma once

#include "stress/random.hpp"
#include "stress/room.hpp"

namespace whowins::stress {

/// Changes a value, within its room, until some conditions hold.
class Repairer {
 public:
  using Distance = FunctionRef<Integer(const Datum&)>;

  /// `constants` are values that the conditions name, for a part at each level.
  Repairer(const Room& room, std::vector<std::vector<Datum>> constants, Random& random,
           Budget& budget)
      : room_(room), constants_(std::move(constants)), random_(random), budget_(budget) {}

  /// Whether it has brought the distance of `value`, a part at this level and place, to 0.
  bool repair(Datum& value, std::size_t level, std::size_t place, Distance distance);

 private:
  enum class Way : std::uint8_t { one_item, whole_sum, length, swap, constant, cap, recount };
  static constexpr std::size_t ways = 7;

  Datum varied(const Datum& value, std::size_t level, std::size_t place, const Integer& step,
               Way way);
  Integer varied_number(const Integer& value, const Domain& domain, const Integer& step);
  Datum with_sum_changed(const Datum& list, std::size_t level, const Integer& step);
  Datum capped(const Datum& list, const Integer& step);
  Datum recounted(const Datum& list, std::size_t level, const Integer& step);
  Datum resized(const Datum& list, std::size_t level, const Integer& length);

  const Room& room_;
  std::vector<std::vector<Datum>> constants_;
  Random& random_;
  Budget& budget_;
};

}  // namespace whowins::stress
