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
#include "search/fast_engines.hpp"
#include "search/max_tree.hpp"
#include "search/reach.hpp"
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
constexpr std::int64_t steps_for_an_interval = 30;

double bytes_per_interval_cell(std::size_t progressions) {
  return 16 + 25 * static_cast<double>(progressions);
}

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

  void leave_out_non_targets(const rules::Rules& rules, const Box& box, Budget& budget) {
    if (rules::is_number(filter_) && filter_->value != 0) return;
    ranks_.emplace(slots() + 1);
    kernel::ValueKernel test(rules, {filter_}, budget);
    kernel::Words position;
    box.position_at(0, position.data());
    for (Cell cell = 0; cell < box.volume(); ++cell, box.advance(position.data())) {
      budget.tick(steps_for_an_interval);
      (*ranks_)[slot_of(cell) + 1] = *test.run(position.data()) != 0 ? 1 : 0;
    }
    std::partial_sum(ranks_->data(), ranks_->data() + slots() + 1, ranks_->data());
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
  std::optional<ZeroedArray<Cell>> ranks_;  // How many targets come before each slot.
  ZeroedArray<Cell> starts_;                // How many intervals start before each place.
  ZeroedArray<Cell> run_ends_;
  std::optional<ZeroedArray<Cell>> owners_;
  std::optional<MaxTree> by_latest_end_;
  std::optional<MaxTree> by_earliest_end_;
};

class Intervals : public Solution {
 public:
  Intervals(const rules::Rules& rules, const Request& request, Budget& budget)
      : Solution(rules, budget),
        moves_(read_progressions(rules)),
        filters_(target_filters()),
        box_(box_of(likely_reach(rules, request.hull()), bytes_per_cell(), most_cells(), budget)),
        memory_(budget, "a table of intervals",
                bytes_per_cell() * static_cast<double>(box_.volume())),
        cells_(static_cast<std::size_t>(box_.volume())),
        solved_(static_cast<std::size_t>(box_.volume())) {
    budget_.expect(
        static_cast<double>(2 * steps_for_an_interval * box_.volume() * std::ssize(moves_)));
    lay_tracks();
    read_intervals();
    work_back();
    tracks_.clear();
  }

  Verdict verdict(const Position& position) override {
    const std::int64_t cell = cell_of(position);
    if (cell == Box::outside) return {};
    const State& state = cells_[cell];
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
    const State& state = cells_[cell_of(game[0])];
    if (state.turns == 0) return std::nullopt;
    kernel::Words target;
    box_.position_at(state.best_target, target.data());
    return Parts{kernel::to_position(target.data(), game[0].size())};
  }

 private:
  struct State {
    Cell turns;
    Cell best_target;
    Outcome outcome;
    std::uint8_t intervals_left;
  };

  [[nodiscard]] double bytes_per_cell() const { return bytes_per_interval_cell(moves_.size()); }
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
        track->leave_out_non_targets(rules_, box_, budget_);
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

  void read_intervals() {
    const Expr is_cell = kernel::range_condition(rules_);
    const Expr ended =
        make(Op::choice, {is_cell, kernel::ending_expression(rules_), rules::number(-1)});
    std::vector<Expr> ends;
    for (const Progression& move : moves_) {
      ends.insert(ends.end(), {move.first(), move.last()});
      for (const LinearForm& base : move.base) ends.push_back(move.guarded(base.to_expr(), 0));
    }
    kernel::ValueKernel ending(rules_, {ended}, budget_);
    kernel::ValueKernel progressions(rules_, ends, budget_);
    for (const bool is_counting : {true, false}) {
      kernel::Words position;
      box_.position_at(0, position.data());
      for (Cell cell = 0; cell < box_.volume(); ++cell, box_.advance(position.data())) {
        budget_.tick(steps_for_an_interval / 3 * std::ssize(moves_));
        State& state = cells_[cell];
        if (!is_counting) {
          if (state.intervals_left > 0) read_cell(cell, progressions.run(position.data()), false);
          continue;
        }
        const std::int64_t result = *ending.run(position.data());
        if (result == 0) read_cell(cell, progressions.run(position.data()), true);
        if (result >= 0 && state.intervals_left == 0) {
          settle(cell, result == 0 ? rules_.stuck_outcome() : static_cast<Outcome>(result), 0);
        }
      }
      for (Track& track : tracks_) is_counting ? track.make_room() : track.finish_adding();
    }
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

  void work_back() {
    for (Cell next = 0; next < solved_count_; ++next) {
      budget_.set_progress(next, static_cast<std::uint64_t>(box_.volume()));
      const Cell cell = solved_[next];
      const bool is_lost = cells_[cell].outcome == Outcome::lose;
      for (Track& track : tracks_) {
        budget_.tick(steps_for_an_interval);
        track.learn(cell, is_lost, [&](Cell owner) {
          State& state = cells_[owner];
          if (state.outcome != Outcome::unknown || (!is_lost && --state.intervals_left > 0)) return;
          state.best_target = cell;
          settle(owner, is_lost ? Outcome::win : Outcome::lose, cells_[cell].turns + 1);
        });
      }
    }
  }

  std::vector<Progression> moves_;
  std::vector<Expr> filters_;
  Box box_;
  Reservation memory_;
  double padding_bytes_ = 0;
  ZeroedArray<State> cells_;
  ZeroedArray<Cell> solved_;  // In the order of their turns.
  Cell solved_count_ = 0;
  std::list<Track> tracks_;
  std::vector<Track*> track_of_;
};

}  // namespace

std::int64_t interval_steps(const rules::Rules& rules, const Request& request,
                            const Budget& budget) {
  if (request.needs.grundy && !rules.why_no_grundy())
    throw Obstacle("it does not find Grundy values");
  const std::vector<Progression> moves = read_progressions(rules);
  const Window reach = likely_reach(rules, request.hull());
  const shape::KnownBounds known = known_in(rules, reach);
  Integer targets;
  for (const Progression& move : moves) {
    filter_on_target(move, rules);
    const auto most =
        shape::bounds_of(shape::simplify(make(Op::subtract, {move.last(), move.first()})), known)
            .high;
    targets += std::max(most.value_or(reach.volume()), Integer(0));
  }
  // Intervals cover the whole board. The larger it is, the more a search of part of it may save.
  const Integer cells = reach.volume();
  const bool fits = cells.to_double() * bytes_per_interval_cell(moves.size()) <
                    static_cast<double>(budget.memory_left());
  const std::int64_t break_even = !fits ? 1000 : cells > 4'000'000 ? 64 : 2;
  if (targets <= break_even * std::ssize(moves))
    throw Obstacle("positions have so few moves that listing them is faster");
  return fits ? cells.word() * std::ssize(moves) * steps_for_an_interval : 0;
}

std::unique_ptr<Solution> solve_by_intervals(const rules::Rules& rules, const Request& request,
                                             Budget& budget) {
  return std::make_unique<Intervals>(rules, request, budget);
}

}  // namespace whowins::search
