// Tested in tests/api/.
#include <algorithm>
#include <exception>
#include <utility>

#include "api/inside.hpp"
#include "core/error.hpp"
#include "solve/explain.hpp"
#include "solve/table.hpp"

namespace whowins {
namespace {

/// An explanation is wanted most when the search has used up its time, so it has steps of its own.
Budget budget_to_explain(const Limits& limits) {
  return Budget({.seconds = {},
                 .memory_bytes = limits.memory_bytes,
                 .stop = limits.stop,
                 .progress = {}})
      .with_steps(5 * Budget::steps_in_a_second);
}

/// Changes `query` from the batch's query `before` to `next`, and leaves alone the common
/// parameters, which may be long.
void step_to(Query& query, const solve::Query* before, const solve::Query& next,
             const rules::Rules& rules) {
  copy_to(query.position, next.game, rules);
  query.player = next.player;
  query.line = next.line;
  if (before != nullptr) {
    for (const auto& [name, values] : before->arguments) {
      if (!next.arguments.contains(name)) query.parameters.erase(name);
    }
  }
  for (const auto& [name, values] : next.arguments) {
    std::vector<mpz_class>& items = query.parameters[name];
    items.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i].copy_to(items[i]);
  }
}

}  // namespace

void copy_to(Answer& answer, const solve::Reply& reply, const Wanted& wanted,
             const rules::Rules& rules, int player) {
  answer.outcome = reply.verdict.outcome;
  answer.winner = solve::winner_name(rules, player, answer.outcome);
  answer.engine = reply.method->engine;
  answer.unknown.clear();
  if (reply.move && (answer.outcome != Outcome::lose || reply.verdict.score.is_known())) {
    copy_to(answer.move ? *answer.move : answer.move.emplace(), *reply.move, rules);
  } else {
    answer.move.reset();
  }
  const auto copy = [&](const Measure& measure, bool is_wanted, const char* name, auto& target) {
    if (is_wanted && measure.is_unknown()) answer.unknown.emplace_back(name);
    if (!measure.is_known()) return target.reset();
    measure.value.copy_to(target ? *target : target.emplace());
  };
  copy(reply.verdict.turns, wanted.turns, "turns", answer.turns);
  copy(reply.verdict.grundy, wanted.grundy, "grundy", answer.grundy);
  copy(reply.verdict.score, false, "score", answer.score);
  answer.moves.reset();
  if (reply.winning_moves) {
    answer.moves.emplace();
    for (const Parts& move : *reply.winning_moves) answer.moves->push_back(outer(move, rules));
  } else if (wanted.all_moves) {
    answer.unknown.emplace_back("moves");
  }
  answer.shortfall.clear();
  if (answer.outcome == Outcome::unknown || !answer.unknown.empty()) {
    answer.shortfall = reply.method->shortfall;
  }
  if (wanted.log) answer.log = reply.method->reasons;
}

void Solver::State::require_own(const Game& other) const {
  if (&Inside::rules_of(other) == &rules) return;
  throw bad_input("a batch or ranges must be made from the solver's own game, or a copy of it");
}

Solver::Solver(Game game, SolverOptions options)
    : state_(std::make_shared<State>(std::move(game), std::move(options))) {}

const Game& Solver::game() const { return state_->game; }
const Limits& Solver::limits() const { return state_->limits; }
void Solver::set_limits(Limits limits) { state_->limits = std::move(limits); }

Answer Solver::solve(const Query& query, const Wanted& wanted) {
  Answer only;
  solve_each(Batch(game(), {query}), wanted,
             [&](const Query&, const Answer& answer) { only = answer; });
  return only;
}

void Solver::solve_each(const Batch& batch, const Wanted& wanted,
                        const std::function<void(const Query&, const Answer&)>& visit) {
  const rules::Rules& rules = state_->rules;
  const Limits& limits = state_->limits;
  const auto& [game, source, read] = state_->open(batch);
  const std::vector<solve::Query>& queries = read.queries;
  rules::Arguments common = state_->arguments();
  for (const auto& [name, values] : read.arguments) common[name] = values;
  const search::Needs needs{wanted.move, wanted.all_moves, wanted.turns, wanted.grundy};
  Query query{.parameters = outer(read.arguments)};
  Answer answer;
  const auto pass_on = [&](std::size_t index, const solve::Reply& reply) {
    if (limits.stop != nullptr && *limits.stop)
      throw Error(Error::Kind::interrupted, "interrupted");
    step_to(query, index == 0 ? nullptr : &queries[index - 1], queries[index], rules);
    copy_to(answer, reply, wanted, rules, query.player);
    visit(query, answer);
  };
  // Whatever a visit throws ends the call, and must not be taken for a failure of the search.
  struct Abandoned : std::exception {};
  std::exception_ptr from_visit;
  try {
    Call call(limits, rules, read.memory.get());
    solve::answer_each(state_->inner, queries, needs, call, common,
                       [&](std::size_t index, const solve::Reply& reply) {
                         try {
                           if (!from_visit) return pass_on(index, reply);
                         } catch (...) {
                           from_visit = std::current_exception();
                         }
                         throw Abandoned();
                       });
  } catch (const Abandoned&) {
    std::rethrow_exception(from_visit);
  } catch (const Error& error) {
    if (error.line() == 0 || !error.source().empty()) throw;
    throw Error(error.kind(), error.what(), source, error.line(), error.column());
  }
}

std::vector<std::string> Solver::explain(const Query& query) const {
  Budget brief = budget_to_explain(state_->limits);
  const solve::Query asked = inner(query, state_->rules);
  const rules::Rules rules =
      rules::bind(state_->rules, solve::arguments_of(asked, state_->arguments()), brief);
  std::vector<std::string> lines;
  for (const Position& part : asked.game) {
    rules::require_in_range(rules, part, brief);
    std::ranges::move(solve::explain_position(rules, part, brief), std::back_inserter(lines));
  }
  return lines;
}

Table Solver::table(const Ranges& ranges, const TableOptions& options) {
  Call call = state_->start();
  return solve::make_table(state_->inner, state_->open(ranges).ranges, options, call);
}

Blocks Solver::survey(const Ranges& ranges, Value value, const mpz_class& width,
                      const mpz_class& height) {
  Call call = state_->start();
  return solve::take_survey(state_->inner, state_->open(ranges).ranges, value,
                            {Integer(width), Integer(height)}, call);
}

}  // namespace whowins
