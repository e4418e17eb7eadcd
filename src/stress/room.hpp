#pragma once

#include <string>
#include <vector>

#include "problem/names.hpp"

namespace whowins::stress {

/// The values that one number, character or length may have.
struct Domain {
  Integer low;
  Integer high;
  /// For a character, all that it may be, in rising order.
  std::string letters{};

  [[nodiscard]] bool is_empty() const { return low > high; }

  // These are for one that is not empty.

  [[nodiscard]] Integer nearest(const Integer& value) const;
  [[nodiscard]] Integer simplest() const { return nearest(0); }
  /// The part that is at most `reach` values from the simplest.
  [[nodiscard]] Domain within(const Integer& reach) const;
  /// The simplest is number 0, and a positive value comes before its negative. None past the last.
  [[nodiscard]] std::optional<Integer> nth(std::int64_t rank) const;
};

/// What a field may hold, once the names of its limits have values. It is finite, and has only what
/// the input's format can spell.
class Room {
 public:
  /// These stand in for an end that is not declared.
  static constexpr std::int64_t open_number = 1'000'000'000;
  static constexpr std::int64_t open_length = 100'000;

  Room(const rules::Declaration& declared, problem::Names& names, bool is_json);

  [[nodiscard]] std::size_t depth() const { return lengths_.size(); }
  [[nodiscard]] const Domain& length(std::size_t level) const { return lengths_[level]; }
  /// Of a number at this place of an innermost list.
  [[nodiscard]] const Domain& numbers(std::size_t place) const {
    return numbers_[std::min(place, numbers_.size() - 1)];
  }
  /// Whether no value fits.
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  [[nodiscard]] double fewest_items() const;
  /// The nearest value that fits, as a part at this level: cut, padded and clamped.
  [[nodiscard]] Datum fitted(const Datum& value, std::size_t level = 0,
                             std::size_t place = 0) const;

 private:
  std::vector<Domain> lengths_;
  std::vector<Domain> numbers_;  // The last is for all further places.
  bool is_empty_ = false;
};

inline std::vector<Datum> items_of(const Datum& list) {
  return {list.items().begin(), list.items().end()};
}

}  // namespace whowins::stress
