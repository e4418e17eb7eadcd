#pragma once

#include <memory>

#include "search/solution.hpp"

/// Each engine is a function in a file of its own, with one entry in the table of engines.cpp.
/// It takes bound rules and a request with no sums, and throws `shape::Obstacle` if it does not
/// fit.
namespace whowins::search {

std::unique_ptr<Solution> solve_by_lines(const rules::Rules&, const Request&, Budget&);
std::unique_ptr<Solution> solve_by_sieve(const rules::Rules&, const Request&, Budget&);
std::unique_ptr<Solution> solve_by_sparse_space(const rules::Rules&, const Request&, Budget&);
std::unique_ptr<Solution> solve_by_intervals(const rules::Rules&, const Request&, Budget&);
std::unique_ptr<Solution> solve_by_table(const rules::Rules&, const Request&, Budget&);
std::unique_ptr<Solution> solve_by_graph(const rules::Rules&, const Request&, Budget&);

/// About what `solve_by_intervals` costs; 0 if it will refuse for lack of memory. Throws
/// `shape::Obstacle` if it does not fit the rules, or if listing the moves is faster.
std::int64_t interval_steps(const rules::Rules&, const Request&, const Budget&);

}  // namespace whowins::search

/// Compiles a hot loop twice, and picks the wide vector instructions where the processor has them.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WHOWINS_VECTOR_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define WHOWINS_VECTOR_LOOP
#endif
