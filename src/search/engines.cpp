#include "search/engines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "search/fast_engines.hpp"
#include "search/reach.hpp"
#include "search/reference.hpp"
#include "search/sums.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Covers = EngineEntry::Covers;

constexpr std::int64_t brief_chance = 40'000'000;

void require_nothing(const rules::Rules& /*rules*/, const Request& /*request*/,
                     const Budget& /*budget*/) {}

void require_only_outcomes(const rules::Rules& rules, const Request& request,
                           const Budget& /*budget*/) {
  if (request.needs.turns) throw shape::Obstacle("it does not count turns");
  if (request.needs.grundy && !rules.why_no_grundy())
    throw shape::Obstacle("it does not find Grundy values");
}

void require_intervals_to_pay(const rules::Rules& rules, const Request& request,
                              const Budget& budget) {
  interval_steps(rules, request, budget);
}

/// How soon a table's positions find their first winning move cannot be foreseen. So it may spend
/// a part of what intervals would, which keeps the better of the two within a small factor.
/// It may also plunge down an endless line of play, past an ending that the graph finds at once.
std::optional<std::int64_t> table_trial(const rules::Rules& rules, const Request& request,
                                        const Budget& budget) {
  try {
    const std::int64_t steps = interval_steps(rules, request, budget);
    return steps > 0 ? steps : brief_chance;
  } catch (const shape::Obstacle&) {
    if (rules.endings.empty()) return std::nullopt;
    const auto has_floor = [](const rules::Declaration& coordinate) {
      return coordinate.lowest != nullptr;
    };
    const double cells = likely_reach(rules, request.hull()).volume().to_double();
    const bool is_bounded = cells < static_cast<double>(budget.memory_left()) &&
                            std::ranges::all_of(rules.coordinates, has_floor);
    return is_bounded ? std::nullopt : std::optional(brief_chance);
  }
}

/// Tries the engines in turn. Once one has found the work plainly too large, the later ones, which
/// would only find that out slowly, get a brief chance: the query may reach few positions.
class EngineChooser {
 public:
  EngineChooser(const rules::Rules& rules, const Request& request, Budget& budget)
      : rules_(rules), request_(request), budget_(budget) {}

  Solved run() {
    const EngineEntry* postponed = nullptr;
    for (const EngineEntry& engine : engines()) {
      if (postponed != nullptr && engine.covers == Covers::only_the_reachable) {
        if (!rules_.endings.empty() && attempt(engine, brief_chance / 4) == Result::settled) break;
        if (attempt(*std::exchange(postponed, nullptr), std::nullopt) == Result::settled) break;
      }
      const bool has_trial = engine.trial_steps != nullptr && !only_briefly_;
      const Result result =
          attempt(engine, has_trial ? engine.trial_steps(rules_, request_, budget_) : std::nullopt);
      if (result == Result::settled) break;
      if (result == Result::postponed) postponed = &engine;
    }
    if (!solved_.solution) throw OutOfMemory(refusal_.value());
    return std::move(solved_);
  }

  /// Why engines were passed over, up to the first that takes the work.
  std::vector<std::string> reasons() {
    try {
      return run().reasons;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      return solved_.reasons;
    }
  }

 private:
  enum class Result : std::uint8_t { declined, postponed, settled };

  Result attempt(const EngineEntry& engine, std::optional<std::int64_t> trial_steps) {
    const auto note = [&](std::string_view reason) {
      solved_.reasons.push_back(fmt::format("{}: {}", engine.name, reason));
    };
    const bool is_general = engine.covers == Covers::only_the_reachable;
    const std::optional<std::int64_t> steps = only_briefly_ ? brief_chance : trial_steps;
    try {
      Budget allowed = steps ? budget_.with_steps(*steps) : budget_;
      engine.require_suited(rules_, request_, allowed);
      std::unique_ptr<Solution> solution = engine.solve(rules_, request_, allowed);
      if (steps && !solution->shortfall().empty())
        return only_briefly_ ? Result::settled : Result::postponed;
      if (steps) solution->continue_with(budget_);
      note(fmt::format("suits {}", engine.summary));
      solved_.solution = std::move(solution);
      solved_.engine = engine.name;
      return Result::settled;
    } catch (const shape::Obstacle& obstacle) {
      note(obstacle.what());
    } catch (const OutOfMemory& error) {
      note("the work is too large for it");
      if (trial_steps && !only_briefly_ && engine.trial_steps == nullptr) return Result::declined;
      if (!refusal_) refusal_ = error.what();
      only_briefly_ |=
          engine.covers != Covers::whole_board_hungrily || rules_.named_coordinates() == 1;
    } catch (const OutOfSteps&) {
      if (!steps) {
        note(fmt::format("suits {}, but did not finish", engine.summary));
        throw;
      }
      budget_.check();
      if (only_briefly_) return is_general ? Result::settled : Result::declined;
      note("it did not finish in a short trial");
      return Result::postponed;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input || is_general) throw;
      note("the rules fail at some position, which play may never reach");
    }
    return Result::declined;
  }

  const rules::Rules& rules_;
  const Request& request_;
  Budget& budget_;
  Solved solved_;
  std::optional<std::string> refusal_;
  bool only_briefly_ = false;
};

}  // namespace

std::span<const EngineEntry> engines() {
  static constexpr auto table = std::to_array<EngineEntry>({
      {"lines", "moves that are any multiple of a direction", require_only_outcomes, solve_by_lines,
       Covers::whole_board},
      {"sieve", "a fixed set of amounts from one heap", require_only_outcomes, solve_by_sieve,
       Covers::whole_board},
      {"sparse-space", "a heap that is cut in two", require_nothing, solve_by_sparse_space,
       Covers::whole_board},
      {"table", "any rules while play ends", require_nothing, solve_by_table,
       Covers::only_the_reachable, table_trial},
      {"intervals", "a few long progressions of targets", require_intervals_to_pay,
       solve_by_intervals, Covers::whole_board_hungrily},
      {"graph", "any rules without splits", require_nothing, solve_by_graph,
       Covers::only_the_reachable},
      {"reference", "any rules", require_nothing, solve_plainly, Covers::only_the_reachable},
  });
  return table;
}

Solved solve(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_with_sums(rules, request, budget, [&](const auto& game, const Request& parts) {
    return EngineChooser(game, parts, budget).run();
  });
}

std::vector<std::string> reasons_for(const rules::Rules& rules, Request request,
                                     const Budget& budget) {
  request.needs.grundy |= request.has_sums() || rules.has_splits();
  for (Parts& game : request.games) game = {*std::max_element(game.begin(), game.end())};
  Budget brief = budget.with_steps(brief_chance / 4);
  return EngineChooser(rules, request, brief).reasons();
}

Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_with_sums(rules, request, budget, [&](const auto& game, const Request& parts) {
    return Solved{solve_plainly(game, parts, budget), "reference", {"reference: it was asked for"}};
  });
}

}  // namespace whowins::search
