#include "search/position_store.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/kernels.hpp"
#include "search/reach.hpp"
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

/// The likely reach if that leaves memory to spare, or else the window, or else nothing.
Box choose_box(const Window& reach, const Request& request, double bytes_per_entry,
               const Budget& budget) {
  std::vector<Window> choices{reach};
  if (request.window) choices.push_back(*request.window);
  for (const Window& window : choices) {
    if (window.volume().to_double() * bytes_per_entry <
            0.75 * static_cast<double>(budget.memory_left()) &&
        window.volume() <= (bytes_per_entry > 1 ? most_numbered_entries : most_cells) &&
        has_small_numbers(window)) {
      return box_of(window, bytes_per_entry, most_cells, budget);
    }
  }
  return {};
}

}  // namespace

PositionStore::PositionStore(const rules::Rules& rules, const Request& request, bool with_turns,
                             bool with_grundy, Budget& budget)
    : budget_(budget),
      width_(rules.coordinates.size()),
      bytes_per_entry_(1 + (with_turns ? 4 : 0) + (with_grundy ? 4 : 0)),
      horizon_(horizon_for(rules, request.hull())),
      reach_(likely_reach(rules, request.hull())),
      box_(choose_box(reach_, request, bytes_per_entry_, budget)),
      memory_(budget, "the table of positions",
              bytes_per_entry_ * static_cast<double>(box_.volume())),
      most_hashed_(static_cast<std::size_t>(
          std::min(static_cast<double>(budget.memory_left()) / bytes_per_hashed_entry() + 1,
                   double{most_numbered_entries}))),
      marks_(most_entries(), ZeroedArray<Mark>::Use::in_places),
      turns_(with_turns ? most_entries() : 0, ZeroedArray<std::int32_t>::Use::in_places),
      grundy_(with_grundy ? most_entries() : 0, ZeroedArray<std::int32_t>::Use::in_places) {}

std::size_t PositionStore::most_entries() const {
  return static_cast<std::size_t>(box_.volume()) + most_hashed_;
}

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
  constexpr std::int64_t steps_for_a_lookup = 80;
  constexpr std::size_t charged_at_once = 256;
  budget_.tick(steps_for_a_lookup);
  ++lookups_;
  if (const auto number = hashed_.find({position, width_})) return box_.volume() + *number;
  if (std::any_of(position, position + width_,
                  [&](std::int64_t value) { return value > horizon_ || value < -horizon_; })) {
    throw shape::Obstacle("positions keep growing");
  }
  if (hashed_.size() % charged_at_once == 0) {
    memory_.resize(bytes_per_entry_ * static_cast<double>(box_.volume()) +
                   bytes_per_hashed_entry() *
                       static_cast<double>(hashed_.size() + charged_at_once));
    budget_.set_progress(hashed_.size(), 0);
  }
  if (hashed_.size() == most_hashed_)
    throw OutOfMemory("there are too many positions for one table; ask about a smaller case");
  return box_.volume() + hashed_.insert({position, width_});
}

void PositionStore::refuse_if_hopeless() const {
  constexpr std::int64_t fair_try = 10'000'000;
  if (lookups_ < fair_try || std::isfinite(budget_.seconds_left()) ||
      reach_.volume() == box_.volume())
    return;
  try {
    const Reservation whole(budget_, "a table of all the positions",
                            bytes_per_entry_ * reach_.volume().to_double());
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(std::string(error.what()) +
                      "; or set --time, to search a part of them for that long");
  }
}

void PositionStore::expect_full_use() {
  marks_.expect_use_of(static_cast<std::size_t>(box_.volume()));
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
    visit(start.data(), {marks() + box_.index_of(start.data()), length});
  } while (rows.advance(start.data()));
  return true;
}

}  // namespace whowins::search
