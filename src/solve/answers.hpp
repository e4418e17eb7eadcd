#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solve/query.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

/// How some queries were solved, or why they were not.
struct Method {
  std::string engine{};
  std::vector<std::string> reasons{};
  std::string shortfall{};
};

struct Reply {
  /// A measure that was not asked for is left unknown.
  Verdict verdict{};
  /// `Solution::best_move`, which from a loss is the longest resistance.
  std::optional<Parts> move{};
  std::optional<std::vector<Parts>> winning_moves{};
  std::shared_ptr<const Method> method{};
};

using ReplyVisitor = FunctionRef<void(std::size_t index, Reply&& reply)>;

/// Visits the reply to each query as soon as those before it are known, from any of the solver's
/// threads but one at a time. Queries with the same parameters share one search, and
/// different parameters run on different threads. A query beyond the limits gets an unknown reply;
/// one outside the declared ranges is an error, before anything is solved. `common` holds
/// parameters of every query, beside its own.
void answer_each(Solver& solver, const std::vector<Query>& queries, const search::Needs& needs,
                 Budget& budget, const rules::Arguments& common, ReplyVisitor visit);
std::vector<Reply> answer(Solver& solver, const std::vector<Query>& queries,
                          const search::Needs& needs, Budget& budget,
                          const rules::Arguments& common = {});

/// The query's own parameters, and the others of `common`.
rules::Arguments arguments_of(const Query& query, rules::Arguments common);

}  // namespace whowins::solve
