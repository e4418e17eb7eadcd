#include "plan/jobs.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <vector>

namespace whowins {
namespace {

/// Says how much is left by the jobs in their order, so that threads make no difference to it.
class JobReports {
 public:
  JobReports(std::size_t count, const Budget& budget) : count_(count), budget_(budget) {}

  void add_notice(std::size_t index, const std::string& text) {
    const std::lock_guard lock(mutex_);
    jobs_[index].notice = "in one of several games, " + text;
    pass_on();
  }

  void finish(std::size_t index, std::int64_t steps) {
    const std::lock_guard lock(mutex_);
    jobs_[index].steps = steps;
    pass_on();
  }

 private:
  struct Job {
    std::string notice;
    std::optional<std::int64_t> steps;
  };

  void pass_on() {
    for (auto job = jobs_.begin(); job != jobs_.end() && job->first == finished_;
         job = jobs_.erase(job)) {
      if (!job->second.notice.empty()) budget_.give_notice(job->second.notice);
      if (!job->second.steps) break;
      spent_ += *job->second.steps;
      const double each = static_cast<double>(spent_) / static_cast<double>(++finished_);
      const double left = each * static_cast<double>(count_ - finished_);
      budget_.report(spent_, left, left);
    }
  }

  std::size_t count_;
  Budget budget_;
  std::mutex mutex_;
  std::map<std::size_t, Job> jobs_;
  std::size_t finished_ = 0;
  std::int64_t spent_ = 0;
};

}  // namespace

void run_jobs(std::size_t count, unsigned threads, const Budget& budget,
              FunctionRef<void(std::size_t, Budget&)> job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> first_failed = count;
  std::mutex recording;
  std::exception_ptr failure;
  std::set<std::size_t> crowded;
  const auto reports = std::make_shared<JobReports>(count, budget);

  const Budget start = budget.for_job(0, count, {});  // With the memory that was in use before any.
  const auto run = [&](std::size_t index, bool is_alone) {
    try {
      const auto notice = [=](const std::string& text) { reports->add_notice(index, text); };
      Budget own = count > 1 ? start.for_job(index, count, notice) : budget;
      job(index, own);
      reports->finish(index, own.steps_spent());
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
      while (others.size() + 1 < std::min(wanted, count)) others.emplace_back(work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    work();
  }
  for (const std::size_t index : crowded) {
    if (index < first_failed) run(index, true);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace whowins
