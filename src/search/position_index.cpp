#include "search/position_index.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "core/integer.hpp"

namespace whowins::search {
namespace {

std::size_t hash_of(std::int64_t value) { return static_cast<std::size_t>(value); }
std::size_t hash_of(const Integer& value) { return value.hash(); }

std::size_t heap_bytes(std::int64_t /*value*/) { return 0; }
std::size_t heap_bytes(const Integer& value) {
  constexpr std::size_t overhead = 64;
  return value.is_word() ? 0 : overhead + static_cast<std::size_t>(value.bit_length()) / 8;
}

}  // namespace

/// The set holds only numbers, and looks up their keys to hash and compare them.
template <typename Value>
struct PositionIndex<Value>::Table {
  struct ByKey {
    using is_transparent = void;
    const PositionIndex* index;

    [[nodiscard]] Key key(Key given) const { return given; }
    [[nodiscard]] Key key(std::uint32_t number) const { return index->key_at(number); }

    std::size_t operator()(const auto& item) const {
      std::size_t hash = 0;
      for (const Value& value : key(item)) boost::hash_combine(hash, hash_of(value));
      return hash;
    }
    bool operator()(const auto& a, const auto& b) const {
      return std::equal(key(a).begin(), key(a).end(), key(b).begin(), key(b).end());
    }
  };

  explicit Table(const PositionIndex* index) : numbers(0, ByKey{index}, ByKey{index}) {}

  boost::unordered_flat_set<std::uint32_t, ByKey, ByKey> numbers;
};

template <typename Value>
PositionIndex<Value>::PositionIndex() : table_(std::make_unique<Table>(this)) {}

template <typename Value>
PositionIndex<Value>::~PositionIndex() = default;

template <typename Value>
std::optional<std::uint32_t> PositionIndex<Value>::find(Key key) const {
  const auto found = table_->numbers.find(key);
  if (found == table_->numbers.end()) return std::nullopt;
  return *found;
}

template <typename Value>
std::uint32_t PositionIndex<Value>::insert(Key key) {
  const auto number = static_cast<std::uint32_t>(size());
  values_.insert(values_.end(), key.begin(), key.end());
  starts_.push_back(values_.size());
  table_->numbers.insert(number);
  return number;
}

template <typename Value>
std::size_t PositionIndex<Value>::bytes_for(Key key) {
  constexpr std::size_t overhead = 28;
  std::size_t bytes = overhead + 2 * key.size_bytes();
  for (const Value& value : key) bytes += heap_bytes(value);
  return bytes;
}

template class PositionIndex<std::int64_t>;
template class PositionIndex<Integer>;

}  // namespace whowins::search
