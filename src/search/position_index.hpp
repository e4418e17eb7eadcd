#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace whowins::search {

/// Numbers the distinct keys that it is given, from 0. A key is a run of `Integer`s or of words.
template <typename Value>
class PositionIndex {
 public:
  using Key = std::span<const Value>;

  PositionIndex();
  PositionIndex(const PositionIndex&) = delete;
  PositionIndex& operator=(const PositionIndex&) = delete;
  ~PositionIndex();

  [[nodiscard]] std::optional<std::uint32_t> find(Key key) const;
  /// `key` must be new. The keys of `key_at` do not outlast this call.
  std::uint32_t insert(Key key);
  [[nodiscard]] Key key_at(std::uint32_t number) const {
    return {values_.data() + starts_[number], starts_[number + 1] - starts_[number]};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// What holding `key` costs, with room for the containers to grow.
  static std::size_t bytes_for(Key key);

 private:
  struct Table;

  std::vector<Value> values_;
  std::vector<std::size_t> starts_{0};
  std::unique_ptr<Table> table_;
};

}  // namespace whowins::search
