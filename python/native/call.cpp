#include "call.hpp"

#include <nanobind/stl/optional.h>
#include <unistd.h>

#include <chrono>
#include <exception>
#include <thread>

#include "values.hpp"

namespace whowins::python {
namespace {

void take_gil(PyThreadState* state) try { PyEval_RestoreThread(state); } catch (...) {
  // Python is exiting, and ends a daemon thread by unwinding it, which would abort the process.
  while (true) pause();
}

}  // namespace

Call::Call(nb::handle settings) {
  limits_.seconds = nb::cast<std::optional<double>>(settings.attr("seconds"));
  limits_.memory_bytes = nb::cast<std::uint64_t>(settings.attr("memory"));
  limits_.since = std::chrono::steady_clock::now();
  limits_.stop = &stop_;
  // A solver may keep and drop copies of these without the GIL, so they own no Python object.
  if (!nb::object(settings.attr("progress")).is_none()) {
    limits_.progress = [this, settings](std::uint64_t done, std::uint64_t total) {
      on_caller([&] { settings.attr("progress")(done, total); });
    };
  }
  if (!nb::object(settings.attr("notice")).is_none()) {
    limits_.notice = [this, settings](const std::string& text) {
      on_caller([&] { settings.attr("notice")(text); });
    };
  }
}

void Call::wait_for(const std::function<void()>& work) {
  constexpr std::chrono::milliseconds between_looks{50};
  std::exception_ptr from_work;
  std::exception_ptr from_python;
  is_finished_ = false;
  std::thread worker([&] {
    try {
      work();
    } catch (...) {
      from_work = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    is_finished_ = true;
    changed_.notify_all();
  });
  for (bool is_over = false; !is_over;) {
    PyThreadState* const state = PyEval_SaveThread();
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, between_looks, [&] { return is_finished_ || errand_ != nullptr; });
    const std::function<void()>* const errand = errand_;
    is_over = is_finished_;
    lock.unlock();
    take_gil(state);
    try {
      if (!from_python && PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!from_python && errand != nullptr) (*errand)();
    } catch (const std::exception&) {
      from_python = std::current_exception();
      stop_ = true;
    }
    if (errand == nullptr) continue;
    lock.lock();
    errand_ = nullptr;
    changed_.notify_all();
  }
  worker.join();
  if (from_python) std::rethrow_exception(from_python);
  if (from_work) std::rethrow_exception(from_work);
}

void Call::on_caller(const std::function<void()>& errand) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return errand_ == nullptr; });
  errand_ = &errand;
  changed_.notify_all();
  changed_.wait(lock, [&] { return errand_ != &errand; });
}

}  // namespace whowins::python
