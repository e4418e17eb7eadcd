#include "plan/jobs.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <vector>

namespace whowins {

void run_jobs(std::size_t count, unsigned threads, const Budget& budget,
              FunctionRef<void(std::size_t, Budget&)> job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> first_failed = count;
  std::mutex recording;
  std::exception_ptr failure;
  std::set<std::size_t> crowded;

  const auto run = [&](std::size_t index, bool is_alone) {
    try {
      Budget own = count > 1 ? budget.for_job(index, count) : budget;
      job(index, own);
    } catch (const Crowded&) {
      if (is_alone) throw OutOfMemory("the results need more memory; raise --memory");
      const std::lock_guard lock(recording);
      crowded.insert(index);
    } catch (...) {
      const std::lock_guard lock(recording);
      if (index >= first_failed) return;
      first_failed = index;
      failure = std::current_exception();
    }
  };
  {
    const auto work = [&] {
      for (std::size_t index = next++; index < first_failed; index = next++) run(index, false);
    };
    const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    std::vector<std::jthread> others;
    try {
      for (std::size_t i = 1; i < std::min(wanted, count); ++i) others.emplace_back(work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The machine has no room for another thread, and fewer do the same jobs.
    }
    work();
  }
  for (const std::size_t index : crowded) {
    if (index < first_failed) run(index, true);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace whowins
