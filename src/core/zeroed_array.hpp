#pragma once

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace whowins {

/// An array that will be used throughout gets huge pages, which makes first use far cheaper.
enum class Use : bool { in_places, throughout };

/// A fixed array of zeros. Most systems hand over a large one without writing to it.
template <typename Item>
class ZeroedArray {
  static_assert(std::is_trivial_v<Item>);

 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t size, Use use = Use::throughout) : bytes_(size * sizeof(Item)) {
    // A large one starts on a huge page, and has room to end on one.
    const std::size_t slack = size < huge_page / sizeof(Item) ? 0 : 2 * huge_page;
    block_.reset(std::calloc(size + 1 + slack / sizeof(Item), sizeof(Item)));
    if (!block_) throw std::bad_alloc();
    void* start = block_.get();
    std::size_t room = slack;
    items_ = static_cast<Item*>(slack == 0 ? start : std::align(huge_page, 0, start, room));
    if (use == Use::throughout) expect_full_use();
  }

  void expect_full_use() {
#ifdef MADV_HUGEPAGE
    const std::size_t pages = (bytes_ + huge_page / 2) / huge_page;
    if (bytes_ >= huge_page) madvise(items_, pages * huge_page, MADV_HUGEPAGE);
#endif
  }

  [[nodiscard]] Item* data() const { return items_; }
  Item& operator[](auto index) const { return data()[index]; }

 private:
  static constexpr std::size_t huge_page = 2 << 20;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> block_;
  Item* items_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace whowins
