#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plan/planner.hpp"
#include "rules/features.hpp"
#include "search/searcher.hpp"

namespace whowins::search {

struct Solved {
  std::unique_ptr<Solution> solution;
  std::string engine;
  /// For `--explain`: the plan's log.
  std::vector<std::string> reasons{};
};

struct EngineEntry {
  std::string_view name;
  StartSearcher* start;
  /// See `plan::Method`.
  double share = 1;
  double steps_to_start = 0;
  /// It solves positions that play may never reach, so a fault of the rules there only stops it.
  bool covers_the_board = false;
  rules::Features reads{};
};

/// The most frugal come first. The last is the reference engine, which fits everything.
std::span<const EngineEntry> engines();

/// A plan over the engines, for any request on bound rules. Throws if it has sums that the rules
/// forbid. The rules must outlive the solution, and the other arguments the search.
class Search : public plan::Trial {
 public:
  Search(const rules::Rules& rules, const Request& request, Budget& budget,
         std::span<const EngineEntry> allowed = engines());

  State advance() override;
  [[nodiscard]] plan::Forecast forecast() const override { return plan_->forecast(); }
  [[nodiscard]] Pauses pauses() const override { return Pauses::always; }
  std::optional<State> salvage(const Error& limit) override;

  /// Once it is done, or partly done. Later questions draw on the search's budget.
  Solved take();
  /// At any time.
  [[nodiscard]] std::vector<std::string> log() const;

 private:
  const rules::Rules& rules_;
  const Request& request_;
  Budget& budget_;
  /// Where the xor of the parts' values is not enough, they are still solved first, in this game.
  std::unique_ptr<rules::Rules> normal_play_;
  std::optional<Request> parts_;
  Problem problem_;
  std::optional<plan::Planner> plan_;
  std::optional<Solved> solved_parts_;
};

/// Runs a `Search` to its end. Throws `Error` at a limit, and soon where the work cannot fit.
Solved solve(const rules::Rules& rules, const Request& request, Budget& budget);

/// Solves with the plain reference engine.
Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget);

}  // namespace whowins::search
