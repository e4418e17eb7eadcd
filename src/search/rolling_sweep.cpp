// Tested through the table engine, in tests/search/list_games_test.cpp.
#include "search/rolling_sweep.hpp"

#include <bit>
#include <cstring>

#include "search/region.hpp"
#include "shape/linear_form.hpp"

namespace whowins::search {
namespace {

/// How many rows back a move can reach. None if one may reach forward.
std::optional<Integer> rows_back(const Problem& problem, bool goes_up) {
  constexpr std::int64_t longest_target = 200;
  const rules::Rules& rules = problem.rules;
  const shape::KnownBounds known = known_in(rules, problem.reach());
  const auto row = shape::LinearForm::of_variable(rules.coordinates[0].slot);
  Integer most;
  for (const rules::MoveRule& move : rules.moves) {
    if (move.is_split() || move.parts[0][0]->size > longest_target) return std::nullopt;
    const shape::LinearForm back = (row - shape::LinearForm(move.parts[0][0])) * (goes_up ? 1 : -1);
    const auto bounds = shape::bounds_of(back.to_expr(), shape::with_clauses(move.clauses, known));
    if (!bounds.is_finite() || *bounds.low < 0) return std::nullopt;
    most = std::max(most, *bounds.high);
  }
  return most;
}

}  // namespace

std::unique_ptr<RollingSweep> RollingSweep::make(const Problem& problem,
                                                 const kernel::SweepOrder& order, Budget& budget) {
  constexpr std::int64_t least_saving = 16;
  const Request& request = problem.request;
  const Box& box = order.box();
  const auto [outermost, goes_up] = order.axes()[0];
  if (request.window || request.games.size() != 1 || request.needs.move ||
      request.needs.all_moves || outermost != 0 ||
      request.games[0][0][0] != (goes_up ? box.highest(0) : box.lowest(0))) {
    return nullptr;
  }
  const std::optional<Integer> back = rows_back(problem, goes_up);
  if (!back || (*back + 1) * least_saving > box.extent(0)) return nullptr;
  const auto cells = static_cast<std::uint64_t>((back->word() + 1) * box.stride(0) +
                                                kernel::SweepKernel::marks_in_a_word);
  return std::make_unique<RollingSweep>(problem, order, std::bit_ceil(cells), budget);
}

RollingSweep::RollingSweep(const Problem& problem, kernel::SweepOrder order, std::int64_t ring,
                           Budget& budget)
    : order_(std::move(order)),
      goal_(kernel::require_words(problem.request.games[0][0])),
      ring_(ring),
      memory_(budget, "the table of positions",
              static_cast<double>(ring) * (1 + sizeof(std::int64_t))),
      table_(static_cast<std::size_t>(2 * ring + ring / 4)),
      kernel_(problem.rules,
              {.box = order_.box(),
               .table = {marks(), table_.data()},
               .counts = kernel::SweepKernel::Counts::score,
               .order = order_,
               .keeps_order = false,
               .ring = ring},
              budget) {
  order_.go_to_start(position_.data());
  const auto [innermost, goes_up] = order_.axes().back();
  position_[innermost] -= goes_up ? 1 : -1;  // The kernel begins with the cell after.
}

bool RollingSweep::advance() {
  using Stop = kernel::SweepKernel::Stop;
  const Stop stop = kernel_.run_after(position_.data());
  if (stop == Stop::at_the_end) position_ = goal_;
  done_ = std::max(done_, order_.rank_of(position_.data()));
  return stop == Stop::paused && !result();
}

std::optional<Worth<std::int64_t>> RollingSweep::result() const {
  if (done_ < order_.rank_of(goal_.data())) return std::nullopt;
  const std::int64_t place = order_.box().index_of(goal_.data()) & (ring_ - 1);
  if (static_cast<Outcome>(marks()[place]) == Outcome::unknown) return std::nullopt;
  std::int64_t score = 0;
  std::memcpy(&score, &table_[2 * place], sizeof score);
  return Worth<std::int64_t>{outcome_by_sign(score), score};
}

}  // namespace whowins::search
