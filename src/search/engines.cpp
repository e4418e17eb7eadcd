#include "search/engines.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "search/fast_engines.hpp"
#include "search/reference.hpp"
#include "search/sums.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Covers = EngineEntry::Covers;

void require_nothing(const rules::Rules& /*rules*/, const Request& /*request*/) {}

void require_only_outcomes(const rules::Rules& rules, const Request& request) {
  if (request.needs.turns) throw shape::Obstacle("it does not count turns");
  if (request.needs.grundy && !rules.why_no_grundy())
    throw shape::Obstacle("it does not find Grundy values");
}

/// Tries the engines in turn. Once one has found the work plainly too large, the later ones, which
/// would only find that out slowly, get a brief chance: the query may reach few positions.
Solved solve_parts(const rules::Rules& rules, const Request& request, Budget& budget) {
  constexpr std::int64_t brief_chance = 20'000'000;
  std::vector<std::string> reasons;
  std::optional<std::string> refusal;
  bool only_briefly = false;
  for (const EngineEntry& engine : engines()) {
    const auto note = [&](std::string_view reason) {
      reasons.push_back(fmt::format("{}: {}", engine.name, reason));
    };
    const bool visits_only_the_reachable = engine.covers == Covers::only_the_reachable;
    try {
      Budget allowed = only_briefly ? budget.with_steps(brief_chance) : budget;
      engine.require_suited(rules, request);
      std::unique_ptr<Solution> solution = engine.solve(rules, request, allowed);
      if (only_briefly && !solution->shortfall().empty()) break;
      if (only_briefly) solution->continue_with(budget);
      note(fmt::format("suits {}", engine.summary));
      return {std::move(solution), std::string(engine.name), std::move(reasons)};
    } catch (const shape::Obstacle& obstacle) {
      note(obstacle.what());
    } catch (const OutOfMemory& error) {
      note("the work is too large for it");
      if (!refusal) refusal = error.what();
      only_briefly |=
          engine.covers != Covers::whole_board_hungrily || rules.named_coordinates() == 1;
    } catch (const OutOfTime&) {
      if (!only_briefly) throw;
      budget.check();
      if (visits_only_the_reachable) break;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input || visits_only_the_reachable) throw;
      note("the rules fail at some position, which play may never reach");
    }
  }
  throw OutOfMemory(refusal.value());
}

}  // namespace

std::span<const EngineEntry> engines() {
  static constexpr auto table = std::to_array<EngineEntry>({
      {"lines", "moves that are any multiple of a direction", require_only_outcomes, solve_by_lines,
       Covers::whole_board},
      {"sieve", "a fixed set of amounts from one heap", require_only_outcomes, solve_by_sieve,
       Covers::whole_board},
      {"sparse-space", "a heap that is cut in two", require_nothing, solve_by_sparse_space,
       Covers::whole_board},
      {"intervals", "a few long progressions of targets", require_long_progressions,
       solve_by_intervals, Covers::whole_board_hungrily},
      {"table", "any rules while play ends", require_nothing, solve_by_table,
       Covers::only_the_reachable},
      {"graph", "any rules without splits", require_nothing, solve_by_graph,
       Covers::only_the_reachable},
      {"reference", "any rules", require_nothing, solve_plainly, Covers::only_the_reachable},
  });
  return table;
}

Solved solve(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_with_sums(rules, request, budget, [&](const auto& game, const Request& parts) {
    return solve_parts(game, parts, budget);
  });
}

Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_with_sums(rules, request, budget, [&](const auto& game, const Request& parts) {
    return Solved{solve_plainly(game, parts, budget), "reference", {"reference: it was asked for"}};
  });
}

}  // namespace whowins::search
