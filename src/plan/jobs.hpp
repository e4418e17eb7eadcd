#pragma once

#include <cstddef>

#include "core/budget.hpp"
#include "core/function_ref.hpp"

namespace whowins {

/// Runs `job(i, budget)` for each i below `count` on up to `threads` threads; 0 means one for each
/// core. A job that ran short of memory because of the others is run again alone, so it must be
/// safe to repeat. If jobs fail, the failure of the lowest i is thrown.
void run_jobs(std::size_t count, unsigned threads, const Budget& budget,
              FunctionRef<void(std::size_t, Budget&)> job);

}  // namespace whowins
