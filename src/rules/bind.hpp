#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::rules {

/// Values of parameters by name. A number is a list of one, and a list is as `pack_argument` gives
/// it.
using Arguments = std::map<std::string, std::vector<Integer>>;

/// The memory of an item of a bound list: itself, its index, and the copies among the arguments.
inline double bytes_for_an_item(const Integer& value) {
  constexpr double copies = 2;
  return 2 * sizeof(Datum) + copies * sizeof(Integer) + (copies + 1) * extra_bytes(value);
}

/// A value lies outside its declared range. A table skips such cells; a query fails.
class OutOfRange : public Error {
 public:
  explicit OutOfRange(const std::string& message) : Error(Kind::bad_input, message) {}
};

/// The rules ready to play: every parameter replaced by its argument or else its default.
/// Where `A[N]` is given, N need not be. One that is not `is_needed` may stay without a value.
/// Throws on an unknown name, a missing value, or a value out of range.
Rules bind(const Rules& rules, const Arguments& arguments, Budget& budget);

/// Puts in only the given values; the rest stay in `Rules::parameters`. A range that involves
/// one of the rest is not checked here.
Rules bind_some(const Rules& rules, const Arguments& arguments, Budget& budget);

Error needs_a_value(const Declaration& parameter);

/// Throws `OutOfRange` unless `position` lies in the ranges of the bound `rules`.
void require_in_range(const Rules& rules, const Position& position, Budget& budget);

}  // namespace whowins::rules
