#include "search/position_store.hpp"

#include <algorithm>

#include "kernel/kernels.hpp"
#include "search/region.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

constexpr std::int64_t most_cells = std::int64_t{1} << 44;
/// For the box and the hash table each, so that a count of turns or a Grundy value fits in 31 bits.
constexpr std::int64_t most_numbered_entries = std::int64_t{1} << 29;

/// Well above every number of the request, and every one that could turn play back.
std::int64_t horizon_for(const rules::Rules& rules, const Window& start) {
  Integer scale = 1 << 14;
  for (std::size_t i = 0; i < start.lowest.size(); ++i)
    scale += std::max(abs(start.lowest[i]), abs(start.highest[i]));
  const auto cover = [&](const rules::Expr& expr) {
    if (!expr) return;
    any_node(expr, [&](const rules::Node& node) {
      scale = std::max(scale, abs(node.value));
      if (node.op == rules::Op::data) {
        const shape::Bounds items = shape::bounds_of(node.data);
        scale = std::max({scale, abs(*items.low), abs(*items.high)});
      }
      return false;
    });
  };
  for (const rules::Ending& ending : rules.endings) cover(ending.condition);
  for (const rules::MoveRule& move : rules.moves) {
    for (const rules::Clause& clause : move.clauses) cover(clause.expr);
  }
  for (const rules::Declaration& coordinate : rules.coordinates) {
    cover(coordinate.lowest);
    cover(coordinate.highest);
  }
  for (const auto& parameter : rules.parameter_values) cover(parameter.second);
  return (4 * scale).word();
}

double bytes_per_entry(std::int64_t limbs) {
  return 1 + sizeof(PositionStore::Limb) * static_cast<double>(limbs);
}

}  // namespace

Box PositionStore::best_box(const Problem& problem, std::int64_t limbs, const Budget& budget) {
  const double bytes = bytes_per_entry(limbs);
  for (const auto& window : {std::optional(problem.reach()), problem.request.window}) {
    if (window && has_small_numbers(*window) &&
        window->volume().to_double() * bytes < 0.75 * static_cast<double>(budget.memory_left()) &&
        window->volume() <= (bytes > 1 ? most_numbered_entries : most_cells)) {
      return box_of(*window, bytes, most_cells, budget);
    }
  }
  return {};
}

PositionStore::PositionStore(const Problem& problem, Box box, std::int64_t limbs, Budget& budget)
    : budget_(budget),
      width_(problem.rules.coordinates.size()),
      limbs_(limbs),
      bytes_per_entry_(bytes_per_entry(limbs)),
      horizon_(horizon_for(problem.rules, problem.hull)),
      reach_(problem.reach().volume()),
      box_(std::move(box)),
      memory_(budget, "the table of positions",
              bytes_per_entry_ * static_cast<double>(box_.volume())),
      marks_(box_.volume()),
      numbers_(box_.volume() * limbs) {}

double PositionStore::bytes_per_hashed_entry() const {
  const kernel::Words any{};
  return bytes_per_entry_ +
         static_cast<double>(PositionIndex<std::int64_t>::bytes_for({any.data(), width_}));
}

std::int64_t PositionStore::find(const std::int64_t* position) const {
  if (const std::int64_t cell = box_.index_of(position); cell != Box::outside) return cell;
  const auto number = hashed_.find({position, width_});
  return number ? box_.volume() + *number : missing;
}

std::int64_t PositionStore::entry_off_the_box(const std::int64_t* position) {
  constexpr std::int64_t steps_for_a_lookup = 40;
  constexpr std::int64_t steps_for_an_entry = 80;
  constexpr std::size_t charged_at_once = 256;
  budget_.tick(steps_for_a_lookup);
  ++lookups_;
  if (const auto number = hashed_.find({position, width_})) return box_.volume() + *number;
  if (std::any_of(position, position + width_,
                  [&](std::int64_t value) { return value > horizon_ || value < -horizon_; })) {
    throw shape::Obstacle("positions keep growing");
  }
  budget_.tick(steps_for_an_entry);
  if (hashed_.size() % charged_at_once == 0) {
    memory_.resize(bytes_per_entry_ * static_cast<double>(box_.volume()) +
                   bytes_per_hashed_entry() *
                       static_cast<double>(hashed_.size() + charged_at_once));
    const std::size_t room = hashed_.size() + charged_at_once;
    if (room > most_numbered_entries)
      throw TooLarge("there are too many positions for one table; ask about a smaller case");
    marks_.others.resize(room);
    numbers_.others.resize(room * static_cast<std::size_t>(limbs_));
  }
  return box_.volume() + hashed_.insert({position, width_});
}

void PositionStore::refuse_if_hopeless() const {
  constexpr std::int64_t fair_try = 10'000'000;
  if (lookups_ < fair_try || budget_.has_time_limit() || reach_ == box_.volume()) return;
  try {
    const Reservation whole(budget_, "a table of all the positions",
                            bytes_per_entry_ * reach_.to_double());
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(std::string(error.what()) +
                      "; or set --time, to search a part of them for that long");
  }
}

Box PositionStore::box_for_window(const Window& window) {
  if (window.volume() * 16 > box_.volume()) expect_full_use();
  return box_of(window, box_.volume() > 0 ? 0 : bytes_per_hashed_entry(), most_cells, budget_);
}

bool PositionStore::for_each_row(
    const Window& window,
    FunctionRef<void(const std::int64_t*, std::span<const Mark>)> visit) const {
  if (box_.volume() == 0) return false;
  Window starts = window;
  starts.highest.back() = starts.lowest.back();
  const auto length =
      static_cast<std::size_t>((window.highest.back() - window.lowest.back() + 1).word());
  const Box rows = box_of(starts, 0, most_cells, budget_);
  kernel::Words start = kernel::require_words(window.lowest);
  do {
    budget_.tick(static_cast<std::int64_t>(length / 16 + 1));
    visit(start.data(), {&marks_.in_box[box_.index_of(start.data())], length});
  } while (rows.advance(start.data()));
  return true;
}

}  // namespace whowins::search
