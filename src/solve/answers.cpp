#include "solve/answers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "plan/jobs.hpp"
#include "search/sums.hpp"

namespace whowins::solve {
namespace {

using Members = std::vector<std::size_t>;

constexpr double seconds_of_grace = 0.5;

/// Answers the queries that have one set of parameters.
class Group {
 public:
  Group(Solver& solver, const std::vector<Query>& queries, const search::Needs& needs,
        std::vector<Reply>& replies, const rules::Rules& rules, Budget& budget)
      : solver_(solver),
        queries_(queries),
        needs_(needs),
        replies_(replies),
        rules_(rules),
        budget_(budget) {}

  /// One huge query must not cost the others their answers. So where a joint search is not quick,
  /// the queries go by size, smallest first: each class costs a fraction of the next.
  void answer(const Members& members) {
    std::map<std::int64_t, Members> by_size;
    for (const std::size_t i : members) by_size[size_class(queries_[i])].push_back(i);
    if (by_size.size() > 1 && answer_if_quick(members)) return;
    for (const auto& [size, alike] : by_size) {
      try {
        record(alike, solver_.solve(rules_, request_for(alike), budget_));
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::limit) throw;
        const auto failure = std::make_shared<const Method>(Method{.shortfall = error.what()});
        // Each may fit alone, as (10**6, 3) and (3, 10**6) do.
        int misses_left = alike.size() > 1 ? most_misses : 0;
        for (const std::size_t i : alike) {
          if (misses_left > 0 && !budget_.must_stop() && answer_if_quick({i})) continue;
          --misses_left;
          replies_[i] = {.method = failure};
        }
      }
    }
  }

 private:
  static constexpr int most_misses = 8;

  static std::int64_t size_class(const Query& query) {
    constexpr std::int64_t all_small = 6;
    constexpr std::int64_t all_huge = 64;
    std::int64_t bits = all_small;
    for (const Position& part : query.game) {
      for (const Integer& coordinate : part) bits = std::max(bits, coordinate.bit_length());
    }
    return std::min(bits, all_huge) / 2;
  }

  [[nodiscard]] search::Request request_for(const Members& members) const {
    search::Request request{.needs = needs_};
    for (const std::size_t i : members) request.games.push_back(queries_[i].game);
    return request;
  }

  bool answer_if_quick(const Members& members) {
    try {
      auto solved = solver_.solve_if_quick(rules_, request_for(members), budget_);
      if (solved) record(members, std::move(*solved));
      return solved.has_value();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      return false;
    }
  }

  void record(const Members& members, search::Solved solved) {
    search::Solution& solution = *solved.solution;
    const auto method = std::make_shared<const Method>(
        Method{std::move(solved.engine), std::move(solved.reasons), solution.shortfall()});
    for (const std::size_t i : members) {
      const Parts& game = queries_[i].game;
      Reply reply{.verdict = solution.judge(game), .method = method};
      if (needs_.move) reply.move = solution.best_move(game);
      if (needs_.all_moves) reply.winning_moves = solution.winning_moves(game);
      if (rules_.why_no_grundy()) reply.verdict.grundy = Measure::none();
      if (!needs_.turns) reply.verdict.turns = {};
      if (!needs_.grundy) reply.verdict.grundy = {};
      replies_[i] = std::move(reply);
    }
  }

  Solver& solver_;
  const std::vector<Query>& queries_;
  const search::Needs& needs_;
  std::vector<Reply>& replies_;
  const rules::Rules& rules_;
  Budget& budget_;
};

void check_ranges(const rules::Rules& unbound, const std::vector<Query>& queries,
                  const Members& members, const rules::Arguments& common, Budget& budget) {
  std::size_t line = queries[members[0]].line;
  try {
    const rules::Rules rules =
        rules::bind(unbound, arguments_of(queries[members[0]], common), budget);
    rules::Evaluator evaluator(rules, budget);
    for (const std::size_t i : members) {
      const Parts& game = queries[i].game;
      line = queries[i].line;
      if (game.size() > 1) search::require_sums_allowed(rules, {.games = {game}});
      for (const Position& part : game) {
        if (!evaluator.in_range(part)) rules::require_in_range(rules, part, budget);
      }
    }
  } catch (const Error& error) {
    if (line == 0 || error.kind() != Error::Kind::bad_input) throw;
    throw bad_input("line {} of the batch: {}", line, error.what());
  }
}

}  // namespace

bool Reply::is_complete(const search::Needs& needs) const {
  return verdict.outcome != Outcome::unknown && !(needs.turns && verdict.turns.is_unknown()) &&
         !(needs.grundy && verdict.grundy.is_unknown()) && (!needs.all_moves || winning_moves);
}

rules::Arguments arguments_of(const Query& query, rules::Arguments common) {
  common.insert(query.arguments.begin(), query.arguments.end());
  return common;
}

std::vector<Reply> answer(Solver& solver, const std::vector<Query>& queries,
                          const search::Needs& needs, Budget& budget,
                          const rules::Arguments& common) {
  constexpr std::int64_t steps_for_a_query = 100;
  Budget only_ctrl_c = budget.without_deadline();
  std::map<std::reference_wrapper<const rules::Arguments>, std::size_t, std::less<rules::Arguments>>
      group_of;  // NOLINT(modernize-use-transparent-functors)
  std::vector<Members> groups;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    only_ctrl_c.tick(steps_for_a_query);
    const auto [entry, is_new] = group_of.try_emplace(queries[i].arguments, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(i);
  }

  std::vector<Reply> replies(queries.size());
  const auto within_limits = [&](Members& members, FunctionRef<void()> work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      const auto failure = std::make_shared<const Method>(Method{.shortfall = error.what()});
      for (const std::size_t i : members) replies[i] = {.method = failure};
      members.clear();
    }
  };
  // A few quick queries are still answered after a slow one has used up the time.
  const auto is_too_late = [&] { return budget.seconds_left() < -seconds_of_grace; };
  for (Members& members : groups) {
    if (is_too_late()) break;
    within_limits(members,
                  [&] { check_ranges(solver.unbound(), queries, members, common, budget); });
  }
  run_jobs(groups.size(), solver.threads(), budget, [&](std::size_t index, Budget& own) {
    Members& members = groups[index];
    if (members.empty() || is_too_late()) return;
    within_limits(members, [&] {
      Budget unhurried = own.without_deadline();  // `check_ranges` has done the same in time.
      const rules::Rules rules =
          rules::bind(solver.unbound(), arguments_of(queries[members[0]], common), unhurried);
      Group(solver, queries, needs, replies, rules, own).answer(members);
    });
  });
  Members skipped;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    if (!replies[i].method) skipped.push_back(i);
  }
  if (!skipped.empty()) within_limits(skipped, [&] { budget.check(); });
  return replies;
}

}  // namespace whowins::solve
