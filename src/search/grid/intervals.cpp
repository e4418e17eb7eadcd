// Intervals: retrograde analysis without listing the moves, when the targets of a position are a
// few arithmetic progressions. A track lays out the cells so that each progression of one step is
// an interval, leaving out those that are no target. A new losing position takes out every interval
// that contains it, and their owners win. A new winning position joins the winning runs beside it,
// and the run takes out every interval inside it; an owner with none left loses. Breadth-first
// order gives the turns, and what remains is drawn. The cost is O(log n) for each position and
// progression. Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <limits>
#include <list>
#include <numeric>
#include <utility>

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
constexpr std::int64_t steps_for_sorting_one = 2;
constexpr std::int64_t steps_for_a_search = 16;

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

/// Places on a track. `end` is one past the last.
struct Interval {
  Cell start;
  Cell end;
};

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

  /// The places of the targets among so many cells.
  [[nodiscard]] Interval places(Cell first, Cell count) const {
    const Cell start = slot_of(first);
    const Cell end = start + count;
    return ranks_ ? Interval{(*ranks_)[start], (*ranks_)[end]} : Interval{start, end};
  }

  // Intervals are sorted by their start as they are added, so each is first counted.
  void count_interval(Interval interval) { ++starts_[interval.start]; }
  void make_room() {
    std::partial_sum(starts_.data(), starts_.data() + slots() + 1, starts_.data());
    const std::size_t count = starts_[slots()];
    owners_.emplace(count);
    ends_.emplace(count);
  }
  void add_interval(Interval interval, Cell owner) {
    const Cell index = --starts_[interval.start];
    (*owners_)[index] = owner;
    ends_->set(index, interval.end);
  }
  void finish_adding() { ends_->build(); }

  /// Takes out the intervals that hold a lost cell, and visits their owners.
  void take_around(Cell cell, const auto& visit) {
    const auto [start, end] = places(cell, 1);
    if (start == end) return;
    ends_->take<false>(0, starts_[end], end, [&](std::size_t at) { visit((*owners_)[at]); });
  }

  void add_win(Cell cell) {
    auto [start, end] = places(cell, 1);
    if (start == end) return;
    // Each end of a winning run holds the run's length, one place up so that 0 has a neighbour.
    start -= run_ends_[start];
    end += run_ends_[end + 1];
    run_ends_[start + 1] = run_ends_[end] = end - start;
    grown_.push_back({start, end});
  }

  /// The same for the intervals inside the winning runs that have grown.
  void take_inside_runs(const auto& visit) {
    for (const auto [start, end] : grown_) {
      const bool grew_again = run_ends_[start + 1] != end - start || run_ends_[end] != end - start;
      if (grew_again) continue;
      ends_->take<true>(starts_[start], starts_[end], end,
                        [&](std::size_t at) { visit((*owners_)[at]); });
    }
    grown_.clear();
  }

 private:
  [[nodiscard]] std::size_t slots() const { return std::size_t{step_} * class_size_; }
  [[nodiscard]] Cell slot_of(Cell cell) const {
    const auto quotient = static_cast<Cell>(__uint128_t{reciprocal_} * 2 * cell >> 64);
    return (cell - quotient * step_) * class_size_ + quotient;
  }

  Cell step_;
  Cell class_size_;
  std::uint64_t reciprocal_ = (std::uint64_t{1} << 63) / step_ + 1;  // Exact for cells below 2^31.
  Expr filter_;
  std::optional<kernel::ValueKernel> test_;
  std::optional<ZeroedArray<Cell>> ranks_;  // How many targets come before each slot.
  ZeroedArray<Cell> starts_;                // How many intervals start before each place.
  ZeroedArray<Cell> run_ends_;
  std::vector<Interval> grown_;
  std::optional<ZeroedArray<Cell>> owners_;
  std::optional<MaxTree> ends_;
};

class Intervals : public Searcher {
 public:
  Intervals(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        moves_(read_progressions(rules_)),
        filters_(target_filters()),
        keeps_plays_(problem.request.needs.turns || problem.request.needs.move),
        box_(box_worth_solving(problem.reach())),
        memory_(budget, "a table of intervals") {
    // A long step scatters neighbouring cells over its track, beyond the reach of the cache.
    constexpr std::int64_t short_step = 16;
    for (const Progression& move : moves_)
      steps_for_a_cell_ += step_of(move) <= short_step ? 6 : 20;
  }

  State advance() override {
    if (tracks_.empty() && phase_ == Phase::filtering) begin();
    if (phase_ == Phase::filtering && !filter_cells()) return State::paused;
    if (phase_ == Phase::reading && !read_intervals()) return State::paused;
    if (phase_ == Phase::sorting && !sort_intervals()) return State::paused;
    if (!work_back()) return State::paused;
    tracks_.clear();
    return State::done;
  }

  [[nodiscard]] plan::Forecast forecast() const override {
    // Reading costs about as much as working back, and the other phases little.
    const double phases_left = phase_ <= Phase::reading ? 2 : 1;
    const double cells = phases_left * static_cast<double>(box_.volume()) - next_;
    return plan::Forecast::exactly(cells * static_cast<double>(steps_for_a_cell_));
  }

  Verdict verdict(const Position& position) override {
    const std::int64_t cell = cell_of(position);
    if (cell == Box::outside) return {};
    const Known& state = cells_[cell];
    if (state.outcome == Outcome::unknown) return {Outcome::draw, Measure::none()};
    if (!keeps_plays_) return {state.outcome};
    return {state.outcome, Measure::of(std::int64_t{plays_[cell].turns})};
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
    if (!keeps_plays_) return std::nullopt;
    const Play& state = plays_[cell_of(game[0])];
    if (state.turns == 0) return std::nullopt;
    kernel::Words target;
    box_.position_at(state.best_target, target.data());
    return Parts{kernel::to_position(target.data(), game[0].size())};
  }

 private:
  enum class Phase : std::uint8_t { filtering, reading, sorting, working_back };

  /// A move, in the form that reading its targets needs.
  struct Course {
    kernel::Words slope;
    Track* track;
    const rules::Place* place;
    ZeroedArray<Interval> intervals;  // One for each cell, until they are sorted.
  };
  struct Known {
    Outcome outcome;
    std::uint8_t intervals_left;
  };
  struct Play {
    Cell turns;
    Cell best_target;
  };

  [[nodiscard]] double bytes_per_cell() const {
    return (keeps_plays_ ? 14 : 6) + 29 * static_cast<double>(moves_.size());
  }
  [[nodiscard]] std::int64_t most_cells() const {
    return std::numeric_limits<std::int32_t>::max() / (2 + std::ssize(moves_));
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
    if (keeps_plays_) plays_ = ZeroedArray<Play>(static_cast<std::size_t>(box_.volume()));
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
      constexpr std::int64_t cells_at_a_time = 16;
      const auto end = static_cast<Cell>(std::min(next_ + cells_at_a_time, box_.volume()));
      budget_.tick((end - next_) * (steps_for_a_cell_ + 1));
      for (Cell cell = std::exchange(next_, end); cell < end; ++cell, box_.advance(position.data()))
        visit(cell, position.data());
    } while (next_ < box_.volume() && !budget_.turn_is_over());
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
    phase_ = Phase::reading;
    return true;
  }

  [[nodiscard]] std::int64_t step_of(const Progression& move) const {
    Integer stride;
    for (std::size_t i = 0; i < width_; ++i) stride += move.slope[i] * box_.stride(i);
    return stride == 0 || abs(stride) > box_.volume() ? 1 : abs(stride).word();
  }

  void lay_tracks() {
    for (std::size_t m = 0; m < moves_.size(); ++m) {
      Course& course = courses_.emplace_back();
      for (std::size_t i = 0; i < width_; ++i) course.slope[i] = moves_[m].slope[i].word();
      const std::int64_t step = step_of(moves_[m]);
      auto track = std::find_if(tracks_.begin(), tracks_.end(),
                                [&](const Track& laid) { return laid.is_for(step, filters_[m]); });
      if (track == tracks_.end()) {
        // A long step pads its classes, by up to as many slots again.
        padding_bytes_ += 3 * sizeof(Cell) * static_cast<double>(step);
        memory_.resize(bytes_per_cell() * static_cast<double>(box_.volume()) + padding_bytes_);
        track = tracks_.emplace(track, step, filters_[m], box_.volume());
        track->prepare_filter(rules_, budget_);
      }
      course.intervals = ZeroedArray<Interval>(static_cast<std::size_t>(box_.volume()));
      course.track = &*track;
      course.place = &moves_[m].place;
    }
  }

  /// The first cell among the move's targets, and how many there are. `values` are the ends of its
  /// counter, and then its base.
  [[nodiscard]] std::pair<Cell, Cell> targets(const Course& move,
                                              const std::int64_t* values) const {
    std::array<std::int64_t, 2> cells{};
    for (std::size_t i = 0; i < width_; ++i) {
      for (std::size_t end = 0; end < 2; ++end) {
        std::int64_t at = 0;
        if (__builtin_mul_overflow(values[end], move.slope[i], &at) ||
            __builtin_add_overflow(at, values[2 + i], &at) || at < box_.lowest(i) ||
            at > box_.highest(i))
          throw Obstacle(*move.place, "leads to ever larger positions");
        cells[end] += (at - box_.lowest(i)) * box_.stride(i);
      }
    }
    return {std::min(cells[0], cells[1]), cells[0] == cells[1] ? 1 : values[1] - values[0] + 1};
  }

  bool read_intervals() {
    const auto read = [&](Cell cell, const std::int64_t* position) {
      const std::int64_t result = *ending_->run(position);
      if (result < 0 || (result == 0 && read_cell(cell, progressions_->run(position)))) return;
      settle(cell, result == 0 ? rules_.stuck_outcome() : static_cast<Outcome>(result));
    };
    if (!for_the_cells_left(read)) return false;
    for (Track& track : tracks_) track.make_room();
    phase_ = Phase::sorting;
    return true;
  }

  /// False if it has no move.
  bool read_cell(Cell cell, const std::int64_t* values) {
    std::uint8_t found = 0;
    for (const Course& move : courses_) {
      const std::int64_t* own = std::exchange(values, values + 2 + width_);
      if (own[0] > own[1]) continue;
      const auto [first, count] = targets(move, own);
      const Interval interval = move.intervals[cell] = move.track->places(first, count);
      if (interval.start == interval.end) continue;
      move.track->count_interval(interval);
      ++found;
    }
    cells_[cell].intervals_left = found;
    return found > 0;
  }

  bool sort_intervals() {
    for (; !courses_.empty(); courses_.pop_back()) {
      if (budget_.turn_is_over()) return false;
      budget_.tick(steps_for_sorting_one * box_.volume());
      const Course& move = courses_.back();
      for (Cell cell = 0; cell < box_.volume(); ++cell) {
        const Interval interval = move.intervals[cell];
        if (interval.start < interval.end) move.track->add_interval(interval, cell);
      }
    }
    for (Track& track : tracks_) track.finish_adding();
    phase_ = Phase::working_back;
    return true;
  }

  void settle(Cell cell, Outcome outcome, Cell best_target = 0) {
    cells_[cell].outcome = outcome;
    if (keeps_plays_) plays_[cell] = {turns_, best_target};
    if (outcome != Outcome::draw) solved_[solved_count_++] = cell;
  }

  /// Goes by batches of cells with the same turns, so that a run is searched once for many wins.
  bool work_back() {
    constexpr Cell batch = 256;
    while (next_ < solved_count_) {
      if (budget_.turn_is_over()) return false;
      if (next_ == layer_end_) {
        layer_end_ = solved_count_;
        ++turns_;
      }
      const Cell end = std::min(next_ + batch, layer_end_);
      budget_.tick(steps_for_a_cell_ * (end - next_) + steps_for_a_search * std::ssize(tracks_));
      for (; next_ < end; ++next_) learn(solved_[next_]);
      for (Track& track : tracks_) {
        track.take_inside_runs([&](Cell owner) {
          Known& state = cells_[owner];
          if (state.outcome == Outcome::unknown && --state.intervals_left == 0)
            settle(owner, Outcome::lose);
        });
      }
    }
    return true;
  }

  void learn(Cell cell) {
    for (Track& track : tracks_) {
      if (cells_[cell].outcome == Outcome::win) {
        track.add_win(cell);
        continue;
      }
      budget_.tick(steps_for_a_search);
      track.take_around(cell, [&](Cell owner) {
        if (cells_[owner].outcome == Outcome::unknown) settle(owner, Outcome::win, cell);
      });
    }
  }

  std::vector<Progression> moves_;
  std::vector<Expr> filters_;
  bool keeps_plays_;
  std::size_t width_ = rules_.coordinates.size();
  Box box_;
  Reservation memory_;
  std::int64_t steps_for_a_cell_ = 0;  // To read it, and again to work back from it.
  Phase phase_ = Phase::filtering;
  Cell next_ = 0;  // How far the phase has come.
  std::optional<kernel::ValueKernel> ending_;
  std::optional<kernel::ValueKernel> progressions_;
  double padding_bytes_ = 0;
  ZeroedArray<Known> cells_;
  ZeroedArray<Play> plays_;
  ZeroedArray<Cell> solved_;  // In the order of their turns.
  Cell solved_count_ = 0;
  Cell turns_ = 0;      // Of the cells now being settled.
  Cell layer_end_ = 0;  // Where those begin in `solved_`.
  std::list<Track> tracks_;
  std::vector<Course> courses_;
};

}  // namespace

std::unique_ptr<Searcher> start_intervals(const Problem& problem, Budget& budget) {
  if (problem.needs_grundy()) throw Obstacle("it does not find Grundy values");
  return std::make_unique<Intervals>(problem, budget);
}

}  // namespace whowins::search
