// Tested in tests/stress/inputs_test.cpp.
#include "stress/room.hpp"

#include <algorithm>

namespace whowins::stress {
namespace {

Domain closed(const rules::Extent::Range& range, const Integer& open) {
  const Integer high =
      range.highest ? *range.highest : std::max(open, range.lowest.value_or(0) * 2);
  return {range.lowest ? *range.lowest : std::min(-open, high * 2), high};
}

Domain letters_at(std::size_t place, const rules::Extent& extent, bool is_json) {
  const bool is_open = !extent.numbers(place).highest;
  std::string letters;
  for (char letter = is_open   ? 'a'
                     : is_json ? ' '
                               : '!';
       letter <= (is_open ? 'z' : '~'); ++letter) {
    if (extent.allows(letter, place)) letters += letter;
  }
  return letters.empty() ? Domain{1, 0} : Domain{letters.front(), letters.back(), letters};
}

}  // namespace

Integer Domain::nearest(const Integer& value) const {
  const Integer& inside = std::clamp(value, low, high);
  return letters.empty() ? inside : *std::ranges::lower_bound(letters, inside.word());
}

Domain Domain::within(const Integer& reach) const {
  if (letters.empty()) {
    return {std::max(low, simplest() - reach), std::min(high, simplest() + reach)};
  }
  const std::string first = letters.substr(0, static_cast<std::size_t>(reach.word()) + 1);
  return {low, first.back(), first};
}

std::optional<Integer> Domain::nth(std::int64_t rank) const {
  if (!letters.empty()) {
    if (rank >= std::ssize(letters)) return std::nullopt;
    return letters[static_cast<std::size_t>(rank)];
  }
  const Integer middle = simplest();
  if (high - low < rank) return std::nullopt;
  const Integer both_ways = std::min(high - middle, middle - low);
  if (both_ways * 2 >= rank) return middle + (rank % 2 == 1 ? (rank + 1) / 2 : -rank / 2);
  return high - middle > both_ways ? low + rank : high - rank;
}

Room::Room(const rules::Declaration& declared, problem::Names& names, bool is_json) {
  const rules::Extent extent(declared, [&](const rules::Expr& end) {
    const bool is_known = is_number(end) || names.knows(end);
    return is_known ? std::optional(names.evaluator.value(end)) : std::nullopt;
  });
  for (std::size_t place = 0; place < std::max<std::size_t>(declared.columns.size(), 1); ++place) {
    numbers_.push_back(declared.is_text ? letters_at(place, extent, is_json)
                                        : closed(extent.numbers(place), open_number));
  }
  is_empty_ = std::ranges::any_of(numbers_, &Domain::is_empty);
  lengths_.resize(declared.lengths.size());
  for (std::size_t level = depth(); level-- > 0;) {
    Domain& length = lengths_[level] = closed(extent.length(level), open_length);
    const bool is_word = declared.is_text && !is_json && level + 1 == depth() && length.high > 0;
    length.low = std::max(length.low, Integer(is_word));
    length.high = std::min(length.high, Integer(is_empty_ ? 0 : max_list_items));
    is_empty_ = length.is_empty();
  }
}

double Room::fewest_items() const {
  double items = 1;
  for (const Domain& length : lengths_) items *= length.low.to_double();
  return items;
}

Datum Room::fitted(const Datum& value, std::size_t level, std::size_t place) const {
  if (level == depth()) return numbers(place).nearest(value.number());
  const std::size_t given = value.is_list() ? value.size() : 0;
  std::vector<Datum> items(
      static_cast<std::size_t>(length(level).nearest(static_cast<std::int64_t>(given)).word()));
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[i] = fitted(i < given ? value[i] : Datum(), level + 1, i);
  }
  return Datum(std::move(items));
}

}  // namespace whowins::stress
