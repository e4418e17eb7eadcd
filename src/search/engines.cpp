#include "search/engines.hpp"

#include <array>
#include <utility>

#include "search/sums.hpp"

namespace whowins::search {

// Each is in a file of its own.
StartSearcher start_lines, start_sieve, start_sparse_space, start_intervals, start_table,
    start_memo, start_graph, start_reference;

std::span<const EngineEntry> engines() {
  constexpr rules::Features but_list_positions{
      .list_values = true, .scores = true, .repeated_parts = true};
  static constexpr auto table = std::to_array<EngineEntry>({
      {.name = "lines",
       .start = start_lines,
       .covers_the_board = true,
       .reads = {.list_values = true}},
      {.name = "sieve", .start = start_sieve, .covers_the_board = true},
      {.name = "sparse-space", .start = start_sparse_space, .covers_the_board = true},
      {.name = "intervals",
       .start = start_intervals,
       .steps_to_start = 1e6,
       .covers_the_board = true},
      {.name = "table",
       .start = start_table,
       .share = 1.0 / 16,
       .steps_to_start = 5e4,
       .reads = but_list_positions},
      {.name = "memo",
       .start = start_memo,
       .share = 1.0 / 16,
       .steps_to_start = 5e4,
       .reads = rules::Features::all()},
      {.name = "graph",
       .start = start_graph,
       .share = 1.0 / 256,
       .steps_to_start = 1e5,
       .reads = rules::Features::all()},
      {.name = "reference",
       .start = start_reference,
       .share = 1.0 / 8192,
       .steps_to_start = 1e5,
       .reads = rules::Features::all()},
  });
  return table;
}

namespace {

/// Enough for a query that reaches few positions of a board that is too large.
constexpr std::int64_t last_chance = Budget::steps_in_a_second / 10;

template <typename Work>
auto declining_faults(const EngineEntry& engine, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (!engine.covers_the_board || error.kind() != Error::Kind::bad_input) throw;
    throw plan::Declined("the rules fail at some position, which play may never reach");
  }
}

/// Every engine but the reference makes copies of the rules, in forms of its own.
std::unique_ptr<Reservation> room_to_read(const EngineEntry& engine, const rules::Rules& rules,
                                          const Budget& budget) {
  const double bytes = 3 * rules::bytes_for_a_node * static_cast<double>(rules.terms());
  if (&engine == &engines().back()) return nullptr;
  if (bytes > static_cast<double>(budget.memory_left()))
    throw plan::Declined("the rules are too long for the memory limit");
  return std::make_unique<Reservation>(budget, "reading the rules", bytes);
}

struct EngineTrial : plan::Trial {
  EngineTrial(const EngineEntry& entry, const Problem& problem, Budget& budget)
      : engine(entry),
        memory(room_to_read(entry, problem.rules, budget)),
        searcher(declining_faults(entry, [&] { return entry.start(problem, budget); })) {}
  explicit EngineTrial(std::unique_ptr<Searcher> started) : searcher(std::move(started)) {}

  State advance() override {
    return declining_faults(engine, [&] { return searcher->advance(); });
  }
  [[nodiscard]] plan::Forecast forecast() const override { return searcher->forecast(); }
  std::optional<State> salvage(const Error& limit) override { return searcher->salvage(limit); }

  EngineEntry engine{};
  std::unique_ptr<Reservation> memory;
  std::unique_ptr<Searcher> searcher;
};

Solved run_to_the_end(Search search) {
  while (search.advance() == plan::Trial::State::paused) {
  }
  return search.take();
}

}  // namespace

Search::Search(const rules::Rules& rules, const Request& request, Budget& budget,
               std::span<const EngineEntry> allowed)
    : rules_(rules),
      request_(request),
      budget_(budget),
      normal_play_(normal_play_for(rules, request)),
      parts_(request_for_parts(rules, request)),
      problem_(normal_play_ ? *normal_play_ : rules, parts_ ? *parts_ : request) {
  std::vector<plan::Method> methods;
  for (const EngineEntry& engine : allowed) {
    const auto start = [this, &engine](Budget& own) {
      if (const auto feature = unread_feature(rules_, engine.reads)) throw plan::Declined(*feature);
      return std::make_unique<EngineTrial>(engine, problem_, own);
    };
    methods.push_back(
        {std::string(engine.name), start, engine.share, engine.steps_to_start, last_chance});
  }
  plan_.emplace(std::move(methods), budget);
}

plan::Trial::State Search::advance() {
  const State state = plan_->advance();
  if (state == State::paused || !normal_play_) return state;
  solved_parts_ = take();
  const std::shared_ptr<rules::Rules> kept = std::move(normal_play_);
  const std::shared_ptr<Solution> parts = std::move(solved_parts_->solution);
  const auto start = [this, kept, parts](Budget& own) {
    return std::make_unique<EngineTrial>(start_whole_sums(rules_, request_, {kept, parts}, own));
  };
  plan_.emplace(std::vector<plan::Method>{{.name = "sums", .start = start}}, budget_);
  return State::paused;
}

std::optional<plan::Trial::State> Search::salvage(const Error& limit) {
  return normal_play_ ? std::nullopt : plan_->salvage(limit);
}

Solved Search::take() {
  Solved solved{std::move(static_cast<EngineTrial&>(plan_->winner()).searcher),
                plan_->winner_name(), log()};
  solved.solution->continue_with(budget_);
  if ((parts_ || rules_.has_scores()) && !solved_parts_) {
    Budget grace = solved.solution->shortfall().empty() ? budget_ : budget_.without_deadline();
    require_play_to_end(rules_, request_, *solved.solution, grace);
  }
  return solved;
}

std::vector<std::string> Search::log() const {
  std::vector<std::string> lines = plan_->log();
  if (solved_parts_) {
    lines.insert(lines.begin(), solved_parts_->reasons.begin(), solved_parts_->reasons.end());
  }
  return lines;
}

Solved solve(const rules::Rules& rules, const Request& request, Budget& budget) {
  return run_to_the_end({rules, request, budget});
}

Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget) {
  return run_to_the_end({rules, request, budget, engines().last(1)});
}

}  // namespace whowins::search
