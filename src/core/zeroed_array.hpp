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
  explicit ZeroedArray(std::size_t size, Use use = Use::throughout)
      : items_(static_cast<Item*>(std::calloc(size + 1, sizeof(Item)))), size_(size) {
    if (!items_) throw std::bad_alloc();
    if (use == Use::throughout) expect_full_use();
  }

  void expect_full_use() {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2 << 20;
    void* start = data();
    std::size_t bytes = size_ * sizeof(Item);
    if (std::align(huge_page, huge_page, start, bytes)) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  }

  [[nodiscard]] Item* data() const { return items_.get(); }
  Item& operator[](auto index) const { return data()[index]; }

 private:
  struct Free {
    void operator()(Item* items) const { std::free(items); }
  };

  std::unique_ptr<Item, Free> items_;
  std::size_t size_ = 0;
};

}  // namespace whowins
