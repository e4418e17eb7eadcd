#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer.hpp"

namespace whowins {

/// In one list, those of its inner lists included.
constexpr std::int64_t max_list_items = 10'000'000;
constexpr int max_list_depth = 8;

class ListIndex;

/// A value of the rule language: an integer, or a list of values of one depth. It never changes,
/// so a copy or a slice takes constant time.
class Datum {
 public:
  Datum() = default;
  Datum(const Integer& number) : word_(number.word()) {
    if (!number.is_word()) store_ = std::make_shared<const Store>(Store{.big = number});
  }
  explicit Datum(std::vector<Datum> items);
  /// A list of its bytes.
  static Datum of_text(std::string_view text);
  /// A list that will be asked about many times: see `index`.
  static Datum indexed(std::vector<Datum> items);

  [[nodiscard]] bool is_list() const { return store_ && !store_->big; }
  [[nodiscard]] Integer number() const { return store_ ? *store_->big : Integer(word_); }

  // These are for a list.

  [[nodiscard]] std::size_t size() const { return static_cast<std::uint32_t>(word_); }
  [[nodiscard]] std::span<const Datum> items() const {
    return {store_->items.data() + (word_ >> 32), size()};
  }
  [[nodiscard]] const Datum& operator[](std::size_t i) const { return items()[i]; }
  [[nodiscard]] Datum slice(std::size_t first, std::size_t count) const;
  /// It answers for `items()`. Null unless this is a part of an `indexed` list.
  [[nodiscard]] const ListIndex* index() const { return store_->index.get(); }
  /// Its items and theirs; 0 for a number.
  [[nodiscard]] std::int64_t weight() const;
  /// Its items as bytes; of a number, that one byte.
  [[nodiscard]] std::string text() const;

  /// Lists compare as the words of a dictionary do.
  friend std::strong_ordering operator<=>(const Datum& a, const Datum& b) {
    return a.store_ || b.store_ ? compare(a, b) : a.word_ <=> b.word_;
  }
  friend bool operator==(const Datum& a, const Datum& b) { return std::is_eq(a <=> b); }

 private:
  struct Store {
    std::optional<Integer> big{};
    std::vector<Datum> items{};
    std::shared_ptr<const ListIndex> index{};
  };
  static std::strong_ordering compare(const Datum& a, const Datum& b);

  std::int64_t word_ = 0;  // Of a list: where it starts in the store, and in the low half its size.
  std::shared_ptr<const Store> store_;  // Null for a number that fits in a word.
};

/// Cuts `items` into lists of these lengths, which share one store and its index.
std::vector<Datum> slices_of(std::vector<Datum> items, std::span<const std::size_t> lengths);
/// The list, sorted.
Datum in_order(const Datum& list);

// Positions and arguments hold values packed: a list is its length, and then each item packed.

void pack(const Datum& value, std::vector<Integer>& packed);
/// Takes one value from the front of `packed`. Throws `Error` if that holds none of this depth.
Datum unpack(std::span<const Integer>& packed, int depth);

/// The argument of a parameter is packed without its outermost length, which its end tells.
std::vector<Integer> pack_argument(const Datum& value);
/// Every list of the result is `indexed`.
Datum unpack_argument(std::span<const Integer> packed, int depth);

}  // namespace whowins
