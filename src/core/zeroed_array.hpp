#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <type_traits>

namespace whowins {

/// A fixed array of zeros whose pages cost nothing until they are first written.
template <typename Item>
class ZeroedArray {
  static_assert(std::is_trivial_v<Item>);

 public:
  /// An array that will be used throughout gets huge pages, which makes first use far cheaper.
  enum class Use : bool { in_places, throughout };

  explicit ZeroedArray(std::size_t size, Use use = Use::throughout)
      : bytes_((size + 1) * sizeof(Item)) {
    void* pages = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    items_ = static_cast<Item*>(pages);
    if (use == Use::throughout) expect_use_of(size);
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ~ZeroedArray() { munmap(items_, bytes_); }

  /// Says that the first `count` items will all be used.
  void expect_use_of([[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2 << 20;
    if (count * sizeof(Item) >= huge_page) madvise(items_, count * sizeof(Item), MADV_HUGEPAGE);
#endif
  }

  [[nodiscard]] Item* data() const { return items_; }
  Item& operator[](auto index) const { return items_[index]; }

 private:
  std::size_t bytes_;
  Item* items_ = nullptr;
};

}  // namespace whowins
