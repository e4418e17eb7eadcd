#pragma once

#include <span>
#include <type_traits>

#include "core/box.hpp"
#include "core/budget.hpp"
#include "core/zeroed_array.hpp"
#include "search/position_index.hpp"
#include "search/searcher.hpp"

namespace whowins::search {

/// Gives each word-sized position an entry, with a mark and a number of so many `Limb`s, all zero
/// at first. The cells of a box have entries from the start; others get theirs through a hash
/// table.
class PositionStore {
 public:
  using Mark = std::uint8_t;
  using Limb = std::int32_t;
  static constexpr std::int64_t missing = -1;
  template <typename Number>
  static constexpr std::int64_t limbs_in =
      std::is_empty_v<Number> ? 0 : (sizeof(Number) + sizeof(Limb) - 1) / sizeof(Limb);

  /// The likely reach if that leaves memory to spare, or else the window, or else no cells.
  static Box best_box(const Problem& problem, std::int64_t limbs, const Budget& budget);

  PositionStore(const Problem& problem, Box box, std::int64_t limbs, Budget& budget);

  [[nodiscard]] const Box& box() const { return box_; }
  Mark& mark(std::int64_t entry) { return marks_[entry]; }
  Limb* number(std::int64_t entry) { return &numbers_[entry * limbs_]; }

  /// Throws `shape::Obstacle` for a position far larger than anything asked about.
  std::int64_t entry_for(const std::int64_t* position) {
    const std::int64_t cell = box_.index_of(position);
    return cell != Box::outside ? cell : entry_off_the_box(position);
  }
  [[nodiscard]] std::int64_t find(const std::int64_t* position) const;

  /// How often the hash table has been asked.
  [[nodiscard]] std::int64_t lookups() const { return lookups_; }
  /// Throws `OutOfMemory` if the likely reach is far beyond the memory, a fair try at the part that
  /// matters has not ended, and the user has set no time for a longer one.
  void refuse_if_hopeless() const;

  /// Says that most of the box is about to be used.
  void expect_full_use() {
    marks_.in_box.expect_full_use();
    numbers_.in_box.expect_full_use();
  }
  /// The window's cells. Throws `OutOfMemory` if they cannot all have entries.
  Box box_for_window(const Window& window);
  /// Visits the first position and the marks of each row. False if the window is not in the box.
  bool for_each_row(const Window& window,
                    FunctionRef<void(const std::int64_t*, std::span<const Mark>)> visit) const;

 private:
  /// Native code keeps the address of the box's items, so only the others may move.
  template <typename Item>
  struct Column {
    explicit Column(std::int64_t size)
        : box_size(size), in_box(static_cast<std::size_t>(size), Use::in_places) {}
    Item& operator[](std::int64_t entry) {
      return entry < box_size ? in_box[entry] : others[static_cast<std::size_t>(entry - box_size)];
    }

    std::int64_t box_size;
    ZeroedArray<Item> in_box;
    std::vector<Item> others;
  };

  std::int64_t entry_off_the_box(const std::int64_t* position);
  [[nodiscard]] double bytes_per_hashed_entry() const;

  Budget& budget_;
  std::size_t width_;
  std::int64_t limbs_;
  double bytes_per_entry_;
  std::int64_t horizon_;
  Integer reach_;
  std::int64_t lookups_ = 0;
  Box box_;
  Reservation memory_;
  Column<Mark> marks_;
  Column<Limb> numbers_;
  PositionIndex<std::int64_t> hashed_;
};

}  // namespace whowins::search
