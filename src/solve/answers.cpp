#include "solve/answers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "plan/jobs.hpp"
#include "search/sums.hpp"

namespace whowins::solve {
namespace {

using Members = std::vector<std::size_t>;

/// Passes replies on in the order of their queries, whichever thread finds them.
class Outbox {
 public:
  Outbox(std::size_t count, ReplyVisitor visit) : replies_(count), visit_(visit) {}

  /// A job that is run again may post a reply twice, and the first counts.
  void post(std::size_t index, Reply reply) {
    const std::lock_guard lock(mutex_);
    if (index < next_ || replies_[index].method) return;
    replies_[index] = std::move(reply);
    while (next_ < replies_.size() && replies_[next_].method) {
      const std::size_t ready = next_++;
      visit_(ready, std::exchange(replies_[ready], {}));
    }
  }

  void post_failure(const Members& members, const Error& limit,
                    const std::vector<std::string>& log = {}) {
    const auto failure = std::make_shared<const Method>(Method{"", log, limit.what()});
    for (const std::size_t i : members) post(i, {.method = failure});
  }

  /// A fault of the rules takes the place of the first reply that is missing, so all before it are
  /// still passed on, whichever jobs were running.
  void post_fault(const Members& members, const Error& fault) {
    const std::lock_guard lock(mutex_);
    const auto is_missing = [&](std::size_t i) { return i >= next_ && !replies_[i].method; };
    if (const auto first = std::ranges::find_if(members, is_missing); first != members.end()) {
      faults_.emplace(*first, fault);
    }
  }

  [[nodiscard]] bool has_fault_before(std::size_t index) {
    const std::lock_guard lock(mutex_);
    return !faults_.empty() && faults_.begin()->first < index;
  }

  void throw_first_fault() const {
    if (!faults_.empty()) throw Error(faults_.begin()->second);
  }

 private:
  std::mutex mutex_;
  std::map<std::size_t, Error> faults_;
  std::vector<Reply> replies_;
  std::size_t next_ = 0;
  ReplyVisitor visit_;
};

/// The error, if `work` meets a limit.
std::optional<Error> limit_in(FunctionRef<void()> work) try {
  work();
  return std::nullopt;
} catch (const Error& error) {
  if (error.kind() != Error::Kind::limit) throw;
  return error;
}

/// Answers the queries that have one set of parameters.
class Group {
 public:
  Group(Session& session, const std::vector<Query>& queries, const search::Needs& needs,
        Outbox& outbox, Budget& budget)
      : session_(session), queries_(queries), needs_(needs), outbox_(outbox), budget_(budget) {}

  /// Each query is solved together with all that are no larger, so none waits for a larger one.
  void answer(const Members& members) {
    std::map<std::int64_t, Members> by_size;
    for (const std::size_t i : members) by_size[size_class(queries_[i])].push_back(i);
    for (auto next = members.begin(); !by_size.empty(); ++next) {
      const auto end = by_size.upper_bound(size_class(queries_[*next]));
      Members all;
      for (auto alike = by_size.begin(); alike != end; ++alike) {
        all.insert(all.end(), alike->second.begin(), alike->second.end());
      }
      // One huge query must not cost the others their answers. Each size costs a part of the next.
      if (std::distance(by_size.begin(), end) < 2 || !answer_briefly(all)) {
        std::for_each(by_size.begin(), end, [&](const auto& alike) { answer_alike(alike.second); });
      }
      by_size.erase(by_size.begin(), end);
    }
  }

 private:
  static std::int64_t size_class(const Query& query) {
    constexpr std::int64_t all_small = 6;
    constexpr std::int64_t all_huge = 64;
    std::int64_t bits = all_small;
    for (const Position& part : query.game) {
      for (const Integer& coordinate : part) bits = std::max(bits, coordinate.bit_length());
    }
    return std::min(bits, all_huge) / 2;
  }

  void answer_alike(const Members& members) {
    const auto limit = limit_in([&] { record(members, solve(members, budget_)); });
    if (!limit) return;
    const std::vector<std::string> log = session_.log();
    // Each may fit alone, as (10**6, 3) and (3, 10**6) do.
    int misses_left = members.size() > 1 ? 8 : 0;
    for (const std::size_t i : members) {
      if (misses_left > 0 && !budget_.must_stop() && answer_briefly({i})) continue;
      --misses_left;
      outbox_.post_failure({i}, *limit, log);
    }
  }

  bool answer_briefly(const Members& members) {
    bool is_whole = false;
    const auto limit = limit_in([&] {
      Budget brief = budget_.with_steps(Budget::steps_in_a_second / 3);
      const search::Solved& solved = solve(members, brief);
      is_whole = solved.solution->shortfall().empty();
      if (is_whole) solved.solution->continue_with(budget_);
      if (is_whole) record(members, solved);
    });
    return is_whole && !limit;
  }

  const search::Solved& solve(const Members& members, Budget& budget) {
    search::Request request{.needs = needs_};
    for (const std::size_t i : members) request.games.push_back(queries_[i].game);
    return session_.solve(request, budget);
  }

  void record(const Members& members, const search::Solved& solved) {
    search::Solution& solution = *solved.solution;
    const auto method =
        std::make_shared<const Method>(Method{solved.engine, session_.log(), solution.shortfall()});
    const bool has_no_grundy = needs_.grundy && session_.rules().why_no_grundy();
    for (const std::size_t i : members) {
      const Parts& game = queries_[i].game;
      Reply reply{.verdict = solution.judge(game), .method = method};
      if (needs_.move) reply.move = solution.best_move(game);
      if (needs_.all_moves) reply.winning_moves = solution.winning_moves(game);
      if (has_no_grundy) reply.verdict.grundy = Measure::none();
      if (!needs_.turns) reply.verdict.turns = {};
      if (!needs_.grundy) reply.verdict.grundy = {};
      outbox_.post(i, std::move(reply));
    }
  }

  Session& session_;
  const std::vector<Query>& queries_;
  const search::Needs& needs_;
  Outbox& outbox_;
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
    throw Error(error.kind(), fmt::format("line {} of the batch: {}", line, error.what()), "",
                static_cast<int>(line), 1);
  }
}

}  // namespace

rules::Arguments arguments_of(const Query& query, rules::Arguments common) {
  for (const auto& [name, values] : query.arguments) common[name] = values;
  return common;
}

void answer_each(Solver& solver, const std::vector<Query>& queries, const search::Needs& needs,
                 Budget& budget, const rules::Arguments& common, ReplyVisitor visit) {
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
  // A few quick queries are still answered after a slow one has used up the time.
  constexpr double seconds_of_grace = 0.5;
  const auto is_too_late = [&] { return budget.seconds_left() < -seconds_of_grace; };
  std::map<std::size_t, Error> unread;
  for (std::size_t i = 0; i < groups.size() && !is_too_late(); ++i) {
    const auto check = [&] { check_ranges(solver.unbound(), queries, groups[i], common, budget); };
    if (const auto limit = limit_in(check)) unread.emplace(i, *limit);
  }
  Outbox outbox(queries.size(), visit);
  run_jobs(groups.size(), solver.threads(), budget, [&](std::size_t index, Budget& own) {
    const Members& members = groups[index];
    if (unread.contains(index)) return outbox.post_failure(members, unread.at(index));
    if (is_too_late() || outbox.has_fault_before(members[0])) return;
    try {
      Budget unhurried = own.without_deadline();  // `check_ranges` has done the same in time.
      const auto session = solver.session(arguments_of(queries[members[0]], common), unhurried);
      Group(*session, queries, needs, outbox, own).answer(members);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      if (error.kind() == Error::Kind::limit) return outbox.post_failure(members, error);
      outbox.post_fault(members, error);
    }
  });
  outbox.throw_first_fault();
  if (const auto limit = is_too_late() ? limit_in([&] { budget.check(); }) : std::nullopt) {
    for (const Members& members : groups) outbox.post_failure(members, *limit);
  }
}

std::vector<Reply> answer(Solver& solver, const std::vector<Query>& queries,
                          const search::Needs& needs, Budget& budget,
                          const rules::Arguments& common) {
  std::vector<Reply> replies;
  answer_each(solver, queries, needs, budget, common,
              [&](std::size_t /*index*/, Reply reply) { replies.push_back(std::move(reply)); });
  return replies;
}

}  // namespace whowins::solve
