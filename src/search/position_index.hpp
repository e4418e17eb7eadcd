#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/meter.hpp"

namespace whowins::search {

/// Numbers the distinct keys that it is given, from 0. A key is a run of `Integer`s or of words.
template <typename Value>
class PositionIndex {
 public:
  using Key = std::span<const Value>;

  PositionIndex() = default;
  PositionIndex(const PositionIndex&) = delete;
  PositionIndex& operator=(const PositionIndex&) = delete;

  [[nodiscard]] std::optional<std::uint32_t> find(Key key) const {
    const auto found = numbers_.find(key);
    return found == numbers_.end() ? std::nullopt : std::optional(*found);
  }
  /// `key` must be new. The keys of `key_at` do not outlast this call.
  std::uint32_t insert(Key key) {
    const auto number = static_cast<std::uint32_t>(size());
    values_.insert(values_.end(), key.begin(), key.end());
    starts_.push_back(values_.size());
    numbers_.insert(number);
    return number;
  }
  [[nodiscard]] Key key_at(std::uint32_t number) const {
    return {values_.data() + starts_[number], starts_[number + 1] - starts_[number]};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// What holding `key` costs, with room for the containers to grow.
  static std::size_t bytes_for(Key key) {
    constexpr std::size_t overhead = 28;
    std::size_t bytes = overhead + 2 * key.size_bytes();
    for (const Value& value : key) bytes += static_cast<std::size_t>(extra_bytes(value));
    return bytes;
  }

 private:
  /// The set holds only numbers, and looks up their keys to hash and compare them.
  struct ByKey {
    using is_transparent = void;
    const PositionIndex* index;

    [[nodiscard]] Key key(Key given) const { return given; }
    [[nodiscard]] Key key(std::uint32_t number) const { return index->key_at(number); }
    static std::size_t hash_of(std::int64_t value) { return static_cast<std::size_t>(value); }
    static std::size_t hash_of(const Integer& value) { return value.hash(); }

    std::size_t operator()(const auto& item) const {
      std::size_t hash = 0;
      for (const Value& value : key(item)) boost::hash_combine(hash, hash_of(value));
      return hash;
    }
    bool operator()(const auto& a, const auto& b) const {
      return std::equal(key(a).begin(), key(a).end(), key(b).begin(), key(b).end());
    }
  };

  std::vector<Value> values_;
  std::vector<std::size_t> starts_{0};
  boost::unordered_flat_set<std::uint32_t, ByKey, ByKey> numbers_{0, ByKey{this}, ByKey{this}};
};

}  // namespace whowins::search
