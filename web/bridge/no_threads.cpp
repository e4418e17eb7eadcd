// The page has no threads, so nothing ever waits for one. But the library's code names these two
// functions, whose compiled names in libc++ change with the type of `int64_t` (see CMakeLists.txt).
#ifdef __EMSCRIPTEN__

#include <atomic>
#include <condition_variable>
#include <cstdlib>

_LIBCPP_BEGIN_NAMESPACE_STD

void __libcpp_atomic_wait(void const volatile*, __cxx_contention_t) noexcept { abort(); }

void condition_variable::__do_timed_wait(
    unique_lock<mutex>&, chrono::time_point<chrono::system_clock, chrono::nanoseconds>) noexcept {
  abort();
}

_LIBCPP_END_NAMESPACE_STD

#endif
