#include "core/datum.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/list_index.hpp"

namespace whowins {
namespace {

Integer take_number(std::span<const Integer>& packed) {
  if (packed.empty()) throw bad_input("a list has fewer items than its length says");
  return std::exchange(packed, packed.subspan(1)).front();
}

std::size_t take_length(std::span<const Integer>& packed) {
  const Integer length = take_number(packed);
  if (length < 0 || length > std::ssize(packed)) {
    throw bad_input("a list is its length and then its items, and {} is not the length here",
                    shortened(length));
  }
  return static_cast<std::size_t>(length.word());
}

/// Gathers the numbers of one value, and the lengths of its lists at each depth.
void take_apart(std::span<const Integer>& packed, int depth, std::vector<Datum>& numbers,
                std::vector<std::vector<std::size_t>>& lengths) {
  if (depth == 0) return numbers.push_back(take_number(packed));
  const std::size_t length = take_length(packed);
  lengths[static_cast<std::size_t>(depth) - 1].push_back(length);
  for (std::size_t i = 0; i < length; ++i) take_apart(packed, depth - 1, numbers, lengths);
}

}  // namespace

Datum::Datum(std::vector<Datum> items)
    : word_(std::ssize(items)),
      store_(std::make_shared<const Store>(Store{.items = std::move(items)})) {}

Datum Datum::of_text(std::string_view text) {
  std::vector<Datum> codes;
  codes.reserve(text.size());
  for (const unsigned char code : text) codes.emplace_back(Integer(code));
  return indexed(std::move(codes));
}

Datum Datum::indexed(std::vector<Datum> items) {
  constexpr std::size_t quick_to_scan = 16;
  if (items.size() <= quick_to_scan) return Datum(std::move(items));
  Datum list;
  list.word_ = std::ssize(items);
  const auto index = std::make_shared<const ListIndex>(items);
  list.store_ = std::make_shared<const Store>(Store{.items = std::move(items), .index = index});
  return list;
}

Datum Datum::slice(std::size_t first, std::size_t count) const {
  Datum part = *this;
  part.word_ =
      ((word_ >> 32) + static_cast<std::int64_t>(first)) << 32 | static_cast<std::int64_t>(count);
  return part;
}

std::int64_t Datum::weight() const {
  if (!is_list()) return 0;
  std::int64_t weight = std::ssize(items());
  if (weight > 0 && items()[0].is_list()) {
    for (const Datum& item : items()) weight += item.weight();
  }
  return weight;
}

std::string Datum::text() const {
  if (!is_list()) return {static_cast<char>(word_)};
  std::string bytes;
  for (const Datum& code : items()) bytes += static_cast<char>(code.word_);
  return bytes;
}

std::strong_ordering Datum::compare(const Datum& a, const Datum& b) {
  if (a.is_list() != b.is_list()) return a.is_list() <=> b.is_list();
  if (!a.is_list()) return a.number() <=> b.number();
  if (a.store_ == b.store_ && a.word_ == b.word_) return std::strong_ordering::equal;
  return std::lexicographical_compare_three_way(a.items().begin(), a.items().end(),
                                                b.items().begin(), b.items().end());
}

Datum in_order(const Datum& list) {
  if (std::is_sorted(list.items().begin(), list.items().end())) return list;
  std::vector<Datum> items(list.items().begin(), list.items().end());
  std::sort(items.begin(), items.end());
  return list.index() != nullptr ? Datum::indexed(std::move(items)) : Datum(std::move(items));
}

void pack(const Datum& value, std::vector<Integer>& packed) {
  if (!value.is_list()) return packed.push_back(value.number());
  packed.emplace_back(std::ssize(value.items()));
  for (const Datum& item : value.items()) pack(item, packed);
}

Datum unpack(std::span<const Integer>& packed, int depth) {
  if (depth == 0) return take_number(packed);
  std::vector<Datum> items(take_length(packed));
  for (Datum& item : items) item = unpack(packed, depth - 1);
  return Datum(std::move(items));
}

std::vector<Integer> pack_argument(const Datum& value) {
  if (!value.is_list()) return {value.number()};
  std::vector<Integer> packed;
  packed.reserve(static_cast<std::size_t>(value.weight()));
  for (const Datum& item : value.items()) pack(item, packed);
  return packed;
}

// The lists of one depth are slices of one long list, so a table of pairs is two allocations.
Datum unpack_argument(std::span<const Integer> packed, int depth) {
  if (depth == 0) return take_number(packed);
  std::vector<Datum> items;
  items.reserve(packed.size());
  std::vector<std::vector<std::size_t>> lengths(static_cast<std::size_t>(depth) - 1);
  while (!packed.empty()) take_apart(packed, depth - 1, items, lengths);
  for (const std::vector<std::size_t>& level : lengths) items = slices_of(std::move(items), level);
  return Datum::indexed(std::move(items));
}

std::vector<Datum> slices_of(std::vector<Datum> items, std::span<const std::size_t> lengths) {
  const Datum all = Datum::indexed(std::move(items));
  std::vector<Datum> slices;
  slices.reserve(lengths.size());
  std::size_t first = 0;
  for (const std::size_t length : lengths) {
    slices.push_back(all.slice(std::exchange(first, first + length), length));
  }
  return slices;
}

}  // namespace whowins
