// Intervals: retrograde analysis without listing the moves, when the targets of a position are a
// few arithmetic progressions. A track lays out the cells so that each progression of one step is
// an interval, leaving out those that are no target. A new losing position takes out every interval
// that contains it, and their owners win. A new winning position joins the winning runs beside it,
// and takes out every interval inside that run; an owner with none left loses. Breadth-first order
// gives the turns, and what remains is drawn. The cost is O(log n) for each position and
// progression. Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <limits>
#include <list>
#include <numeric>

#include "kernel/kernels.hpp"
#include "search/grid/max_tree.hpp"
#include "search/region.hpp"
#include "search/searcher.hpp"
#include "shape/bounds.hpp"
#include "shape/flat_moves.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using rules::Expr;
using rules::Op;
using shape::LinearForm;
using shape::Obstacle;
using shape::Progression;
using Cell = std::uint32_t;

constexpr std::size_t most_progressions = 32;
constexpr std::int64_t steps_for_an_interval = 20;

std::vector<Progression> read_progressions(const rules::Rules& rules) {
  constexpr std::int64_t most_unrolled = 8;
  const shape::KnownBounds declared = shape::declared_bounds(rules);
  std::vector<Progression> progressions;
  for (const rules::MoveRule& flat : shape::straight_moves(rules, most_unrolled)) {
    if (flat.parts.size() > 1) throw Obstacle(flat.place, "splits");
    if (progressions.size() == most_progressions)
      throw Obstacle(flat.place, "makes too many progressions");
    Progression& move = progressions.emplace_back(shape::as_progression(flat, rules));
    for (std::size_t i = 0; i < move.base.size(); ++i) {
      const shape::Bounds& range = declared.at(rules.coordinates[i].slot);
      move.confine(i, range.low, range.high);
      if (move.slope[i].bit_length() > 30) throw Obstacle(flat.place, "takes too long a step");
    }
  }
  return progressions;
}

/// The move's filters as one condition on its target, whose coordinates go by their usual names.
Expr filter_on_target(const Progression& move, const rules::Rules& rules) {
  const rules::Slot first_free = rules.variable_names.size() + 1;
  rules::Substitution from_target;
  rules::Substitution usual_names;
  for (std::size_t i = 0; i < move.base.size(); ++i) {
    const rules::Slot slot = rules.coordinates[i].slot;
    usual_names[first_free + i] = rules::variable(slot);
    if (move.slope[i] == 0 && move.base[i] == LinearForm::of_variable(slot)) {
      from_target[slot] = rules::variable(first_free + i);
    }
  }
  for (std::size_t i = 0; i < move.base.size(); ++i) {
    if (abs(move.slope[i]) != 1 || from_target.contains(move.counter)) continue;
    const LinearForm base(substitute(move.base[i].to_expr(), from_target));
    from_target[move.counter] =
        ((LinearForm::of_variable(first_free + i) - base) * move.slope[i]).to_expr();
  }
  Expr all = rules::number(1);
  for (const Expr& filter : move.filters) {
    const Expr test = shape::simplify(substitute(filter, from_target));
    const auto is_used = [&](const rules::Declaration& name) { return mentions(test, name.slot); };
    if (mentions(test, move.counter) ||
        std::any_of(rules.coordinates.begin(), rules.coordinates.end(), is_used)) {
      throw Obstacle(move.place, "has a condition that is not about the target alone");
    }
    all = make(Op::logical_and, {all, test});
  }
  return substitute(all, usual_names);
}

/// One layout of the cells, and the intervals in it.
class Track {
 public:
  Track(std::int64_t step, Expr filter, std::int64_t cells)
      : step_(static_cast<Cell>(step)),
        class_size_(static_cast<Cell>((cells + step - 1) / step)),
        filter_(std::move(filter)),
        starts_(slots() + 2),
        run_ends_(slots() + 2) {}

  [[nodiscard]] bool is_for(std::int64_t step, const Expr& filter) const {
    return step == step_ && same_tree(filter, filter_);
  }

  void prepare_filter(const rules::Rules& rules, Budget& budget) {
    if (rules::is_number(filter_) && filter_->value != 0) return;
    ranks_.emplace(slots() + 1);
    test_.emplace(rules, std::vector{filter_}, budget);
  }
  [[nodiscard]] bool has_filter() const { return ranks_.has_value(); }
  void filter(Cell cell, const std::int64_t* position) {
    if (ranks_) (*ranks_)[slot_of(cell) + 1] = *test_->run(position) != 0 ? 1 : 0;
  }
  void finish_filtering() {
    if (ranks_) std::partial_sum(ranks_->data(), ranks_->data() + slots() + 1, ranks_->data());
  }

  /// The places of the targets from one cell to another, the second being one past the last.
  [[nodiscard]] std::pair<Cell, Cell> places(Cell first, Cell last) const {
    const Cell start = slot_of(first);
    const Cell end = slot_of(last) + 1;
    return ranks_ ? std::pair((*ranks_)[start], (*ranks_)[end]) : std::pair(start, end);
  }

  // Intervals are sorted by their start as they are added, so each is first counted.
  void count_interval(Cell start) { ++starts_[start]; }
  void make_room() {
    std::partial_sum(starts_.data(), starts_.data() + slots() + 1, starts_.data());
    const std::size_t count = starts_[slots()];
    owners_.emplace(count);
    by_latest_end_.emplace(count);
    by_earliest_end_.emplace(count);
  }
  void add_interval(Cell start, Cell end, Cell owner) {
    const Cell index = --starts_[start];
    (*owners_)[index] = owner;
    by_latest_end_->set(index, static_cast<MaxTree::Key>(end));
    by_earliest_end_->set(index, -static_cast<MaxTree::Key>(end));
  }
  void finish_adding() {
    by_latest_end_->build();
    by_earliest_end_->build();
  }

  /// Visits the owners of the intervals that the news about `cell` settles.
  template <typename Visit>
  void learn(Cell cell, bool is_lost, const Visit& visit) {
    auto [start, end] = places(cell, cell);
    if (start == end) return;
    const auto visit_owner = [&](std::size_t index) { visit((*owners_)[index]); };
    if (is_lost)
      return by_latest_end_->take(0, starts_[end], static_cast<MaxTree::Key>(end), visit_owner);
    // Each end of a winning run holds the run's length, one place up so that 0 has a neighbour.
    start -= run_ends_[start];
    end += run_ends_[end + 1];
    run_ends_[start + 1] = run_ends_[end] = end - start;
    by_earliest_end_->take(starts_[start], starts_[end], -static_cast<MaxTree::Key>(end),
                           visit_owner);
  }

 private:
  [[nodiscard]] std::size_t slots() const { return std::size_t{step_} * class_size_; }
  [[nodiscard]] Cell slot_of(Cell cell) const { return cell % step_ * class_size_ + cell / step_; }

  Cell step_;
  Cell class_size_;
  Expr filter_;
  std::optional<kernel::ValueKernel> test_;
  std::optional<ZeroedArray<Cell>> ranks_;  // How many targets come before each slot.
  ZeroedArray<Cell> starts_;                // How many intervals start before each place.
  ZeroedArray<Cell> run_ends_;
  std::optional<ZeroedArray<Cell>> owners_;
  std::optional<MaxTree> by_latest_end_;
  std::optional<MaxTree> by_earliest_end_;
};

class Intervals : public Searcher {
 public:
  Intervals(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        moves_(read_progressions(rules_)),
        filters_(target_filters()),
        box_(box_worth_solving(problem.reach())),
        memory_(budget, "a table of intervals") {}

  State advance() override {
    if (tracks_.empty() && phase_ == Phase::filtering) begin();
    if (phase_ == Phase::filtering && !filter_cells()) return State::paused;
    while (phase_ != Phase::working_back) {
      if (!read_intervals()) return State::paused;
    }
    if (!work_back()) return State::paused;
    tracks_.clear();
    return State::done;
  }

  [[nodiscard]] plan::Forecast forecast() const override {
    // Filtering is seldom needed, and the other phases cost about the same.
    const double phases_left = 4 - static_cast<double>(std::max(phase_, Phase::counting));
    const double cells = phases_left * static_cast<double>(box_.volume()) - next_;
    return plan::Forecast::exactly(cells * steps_for_an_interval *
                                   static_cast<double>(moves_.size()));
  }

  Verdict verdict(const Position& position) override {
    const std::int64_t cell = cell_of(position);
    if (cell == Box::outside) return {};
    const Known& state = cells_[cell];
    if (state.outcome == Outcome::unknown) return {Outcome::draw, Measure::none()};
    return {state.outcome, Measure::of(std::int64_t{state.turns})};
  }

  std::optional<Integer> count(const Window& window, Outcome outcome) override {
    const Box wanted = box_of(window, 0, box_.volume(), budget_);
    std::int64_t found = 0;
    kernel::Words position = kernel::require_words(window.lowest);
    do {
      const Outcome known = cells_[box_.index_of(position.data())].outcome;
      found += (known == Outcome::unknown ? Outcome::draw : known) == outcome ? 1 : 0;
    } while (wanted.advance(position.data()));
    return found;
  }

 protected:
  std::optional<Parts> recorded_move(const Parts& game) override {
    const Known& state = cells_[cell_of(game[0])];
    if (state.turns == 0) return std::nullopt;
    kernel::Words target;
    box_.position_at(state.best_target, target.data());
    return Parts{kernel::to_position(target.data(), game[0].size())};
  }

 private:
  enum class Phase : std::uint8_t { filtering, counting, adding, working_back };

  struct Known {
    Cell turns;
    Cell best_target;
    Outcome outcome;
    std::uint8_t intervals_left;
  };

  [[nodiscard]] double bytes_per_cell() const {
    return 16 + 25 * static_cast<double>(moves_.size());
  }
  [[nodiscard]] std::int64_t most_cells() const {
    return std::numeric_limits<MaxTree::Key>::max() / (2 + std::ssize(moves_));
  }

  [[nodiscard]] std::int64_t cell_of(const Position& position) const {
    const auto words = kernel::to_words(position);
    return words ? box_.index_of(words->data()) : Box::outside;
  }

  [[nodiscard]] std::vector<Expr> target_filters() const {
    const bool is_box =
        std::all_of(rules_.coordinates.begin(), rules_.coordinates.end(), [](const auto& name) {
          return (!name.lowest || rules::is_number(name.lowest)) &&
                 (!name.highest || rules::is_number(name.highest));
        });
    std::vector<Expr> filters;
    for (const Progression& move : moves_) {
      const Expr own = filter_on_target(move, rules_);
      filters.push_back(is_box ? own
                               : make(Op::logical_and, {kernel::range_condition(rules_), own}));
    }
    return filters;
  }

  /// Intervals cover the whole board. The larger it is, the longer they must be to repay that.
  [[nodiscard]] Box box_worth_solving(const Window& reach) const {
    const shape::KnownBounds known = known_in(rules_, reach);
    const Integer cells = reach.volume();
    Integer targets;
    for (const Progression& move : moves_) {
      const Expr length = shape::simplify(make(Op::subtract, {move.last(), move.first()}));
      targets += std::max(shape::bounds_of(length, known).high.value_or(cells), Integer(0));
    }
    const bool fits =
        cells.to_double() * bytes_per_cell() < static_cast<double>(budget_.memory_left());
    const std::int64_t break_even = !fits ? 1000 : cells > 4'000'000 ? 64 : 2;
    if (cells > 1 << 12 && targets <= break_even * std::ssize(moves_))
      throw Obstacle("positions have too few moves to repay it");
    // Long moves reach most heaps of a line, but perhaps only a thin part of a larger board.
    if (!fits && rules_.named_coordinates() > 1) throw Obstacle("the whole board would not fit");
    return box_of(reach, bytes_per_cell(), most_cells(), budget_);
  }

  void begin() {
    memory_.resize(bytes_per_cell() * static_cast<double>(box_.volume()));
    cells_ = ZeroedArray<Known>(static_cast<std::size_t>(box_.volume()));
    solved_ = ZeroedArray<Cell>(static_cast<std::size_t>(box_.volume()));
    lay_tracks();
    const Expr is_cell = kernel::range_condition(rules_);
    const Expr ended =
        make(Op::choice, {is_cell, kernel::ending_expression(rules_), rules::number(-1)});
    std::vector<Expr> ends;
    for (const Progression& move : moves_) {
      ends.insert(ends.end(), {move.first(), move.last()});
      for (const LinearForm& base : move.base) ends.push_back(move.guarded(base.to_expr(), 0));
    }
    ending_.emplace(rules_, std::vector{ended}, budget_);
    progressions_.emplace(rules_, ends, budget_);
  }

  /// Goes on through the cells. False if the turn ends first.
  template <typename Visit>
  bool for_the_cells_left(const Visit& visit) {
    kernel::Words position;
    box_.position_at(next_, position.data());
    do {
      budget_.tick(steps_for_an_interval * std::ssize(moves_) + 1);
      visit(next_++, position.data());
    } while (box_.advance(position.data()) && !budget_.turn_is_over());
    if (next_ < box_.volume()) return false;
    next_ = 0;
    return true;
  }

  bool filter_cells() {
    const auto filter = [&](Cell cell, const std::int64_t* position) {
      for (Track& track : tracks_) track.filter(cell, position);
    };
    if (std::ranges::any_of(tracks_, &Track::has_filter) && !for_the_cells_left(filter))
      return false;
    for (Track& track : tracks_) track.finish_filtering();
    phase_ = Phase::counting;
    return true;
  }

  void lay_tracks() {
    for (std::size_t m = 0; m < moves_.size(); ++m) {
      Integer stride;
      for (std::size_t i = 0; i < moves_[m].slope.size(); ++i)
        stride += moves_[m].slope[i] * box_.stride(i);
      const std::int64_t step = stride == 0 || abs(stride) > box_.volume() ? 1 : abs(stride).word();
      auto track = std::find_if(tracks_.begin(), tracks_.end(),
                                [&](const Track& laid) { return laid.is_for(step, filters_[m]); });
      if (track == tracks_.end()) {
        // A long step pads its classes, by up to as many slots again.
        padding_bytes_ += 3 * sizeof(Cell) * static_cast<double>(step);
        memory_.resize(bytes_per_cell() * static_cast<double>(box_.volume()) + padding_bytes_);
        track = tracks_.emplace(track, step, filters_[m], box_.volume());
        track->prepare_filter(rules_, budget_);
      }
      track_of_.push_back(&*track);
    }
  }

  /// The cell of the move's target for this value of its counter.
  [[nodiscard]] Cell target_cell(const Progression& move, const std::int64_t* base,
                                 std::int64_t counter) const {
    kernel::Words target;
    bool overflows = false;
    for (std::size_t i = 0; i < move.slope.size(); ++i) {
      overflows |= __builtin_mul_overflow(counter, move.slope[i].word(), &target[i]);
      overflows |= __builtin_add_overflow(target[i], base[i], &target[i]);
    }
    const std::int64_t cell = overflows ? Box::outside : box_.index_of(target.data());
    if (cell == Box::outside) throw Obstacle(move.place, "leads to ever larger positions");
    return static_cast<Cell>(cell);
  }

  bool read_intervals() {
    const bool is_counting = phase_ == Phase::counting;
    const auto read = [&](Cell cell, const std::int64_t* position) {
      const Known& state = cells_[cell];
      if (!is_counting) {
        if (state.intervals_left > 0) read_cell(cell, progressions_->run(position), false);
        return;
      }
      const std::int64_t result = *ending_->run(position);
      if (result == 0) read_cell(cell, progressions_->run(position), true);
      if (result >= 0 && state.intervals_left == 0) {
        settle(cell, result == 0 ? rules_.stuck_outcome() : static_cast<Outcome>(result), 0);
      }
    };
    if (!for_the_cells_left(read)) return false;
    for (Track& track : tracks_) is_counting ? track.make_room() : track.finish_adding();
    phase_ = is_counting ? Phase::adding : Phase::working_back;
    return true;
  }

  void read_cell(Cell cell, const std::int64_t* values, bool is_counting) {
    for (std::size_t m = 0; m < moves_.size(); ++m, values += 2 + rules_.coordinates.size()) {
      if (values[0] > values[1]) continue;
      const Cell a = target_cell(moves_[m], values + 2, values[0]);
      const Cell b = target_cell(moves_[m], values + 2, values[1]);
      const auto [start, end] = track_of_[m]->places(std::min(a, b), std::max(a, b));
      if (start == end) continue;
      if (is_counting) {
        track_of_[m]->count_interval(start);
        ++cells_[cell].intervals_left;
      } else {
        track_of_[m]->add_interval(start, end, cell);
      }
    }
  }

  void settle(Cell cell, Outcome outcome, Cell turns) {
    cells_[cell].outcome = outcome;
    cells_[cell].turns = turns;
    if (outcome != Outcome::draw) solved_[solved_count_++] = cell;
  }

  bool work_back() {
    for (; next_ < solved_count_; ++next_) {
      if (budget_.turn_is_over()) return false;
      const Cell cell = solved_[next_];
      const bool is_lost = cells_[cell].outcome == Outcome::lose;
      for (Track& track : tracks_) {
        budget_.tick(steps_for_an_interval);
        track.learn(cell, is_lost, [&](Cell owner) {
          Known& state = cells_[owner];
          if (state.outcome != Outcome::unknown || (!is_lost && --state.intervals_left > 0)) return;
          state.best_target = cell;
          settle(owner, is_lost ? Outcome::win : Outcome::lose, cells_[cell].turns + 1);
        });
      }
    }
    return true;
  }

  std::vector<Progression> moves_;
  std::vector<Expr> filters_;
  Box box_;
  Reservation memory_;
  Phase phase_ = Phase::filtering;
  Cell next_ = 0;  // How far the phase has come.
  std::optional<kernel::ValueKernel> ending_;
  std::optional<kernel::ValueKernel> progressions_;
  double padding_bytes_ = 0;
  ZeroedArray<Known> cells_;
  ZeroedArray<Cell> solved_;  // In the order of their turns.
  Cell solved_count_ = 0;
  std::list<Track> tracks_;
  std::vector<Track*> track_of_;
};

}  // namespace

std::unique_ptr<Searcher> start_intervals(const Problem& problem, Budget& budget) {
  if (problem.needs_grundy()) throw Obstacle("it does not find Grundy values");
  return std::make_unique<Intervals>(problem, budget);
}

}  // namespace whowins::search
