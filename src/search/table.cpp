// The table engine, for rules of no special shape in which play always ends. It is the usual
// memoised search with the rules compiled: a dense table over the likely positions, a hash table
// for any others, and a stop at a position's first winning move when only outcomes are wanted. A
// position waits on an explicit stack while its unsolved targets are solved, so they always come
// first, and only what is needed is visited.
//
// It declines as soon as it meets a loop. When a move is wanted, the targets
// are settled strictly in the order written. Then the positions examined do not depend on what was
// asked before and hold no loop, so following first winning moves ends the game even if loops lie
// elsewhere. Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <limits>
#include <utility>

#include "kernel/kernels.hpp"
#include "kernel/sweep.hpp"
#include "search/position_store.hpp"
#include "search/searcher.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using kernel::MoveKernel;
using kernel::SweepKernel;
using Entry = std::int64_t;
using Mark = PositionStore::Mark;

Mark mark_for(Outcome outcome) { return static_cast<Mark>(outcome); }

class Table : public Searcher {
 public:
  Table(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        problem_(problem),
        width_(rules_.coordinates.size()),
        finds_turns_(problem.request.needs.turns),
        finds_grundy_(problem.needs_grundy()),
        stops_early_(!finds_turns_ && !finds_grundy_),
        keeps_order_(problem.request.needs.move || problem.request.needs.all_moves),
        stack_memory_(budget, "the search's stack"),
        every_move_(rules_, budget_),
        in_range_(rules_, {kernel::range_condition(rules_)}, budget_) {
    if (const auto& window = problem.request.window)
      forecast_.least = steps_for_a_swept_cell * window->volume().to_double();
  }

  State advance() override {
    // A large box is made only once hashing has cost a small part of what filling it would.
    constexpr std::int64_t cells_for_a_lookup = 1 << 12;
    constexpr std::int64_t small_box = 1 << 24;
    if (!store_) {
      best_box_ = PositionStore::best_box(problem_, budget_);
      begin(problem_.request.window || best_box_.volume() <= small_box ? best_box_ : Box());
    } else if (store_->box().volume() < best_box_.volume() &&
               store_->lookups() > best_box_.volume() / cells_for_a_lookup) {
      try {
        begin(best_box_);
      } catch (const std::bad_alloc&) {
        begin(best_box_ = Box());  // The query may need little of it.
      }
    }
    while (work()) {
      if (!budget_.turn_is_over()) continue;
      forecast_ = sweep_ ? sweep_->pace.after(sweep_->done, budget_) : plan::Forecast{};
      return State::paused;
    }
    return State::done;
  }

  Verdict verdict(const Position& position) override {
    const auto words = kernel::to_words(position);
    const Entry entry = words ? store_->find(words->data()) : PositionStore::missing;
    if (entry == PositionStore::missing || !is_solved(entry)) return {};
    Verdict result{static_cast<Outcome>(store_->mark(entry))};
    if (finds_turns_)
      result.turns = store_->turns(entry) < 0 ? Measure::none() : Measure::of(store_->turns(entry));
    if (finds_grundy_) result.grundy = Measure::of(store_->grundy(entry));
    return result;
  }

  bool for_each_lost(const Window& window, FunctionRef<void(const Position&)> visit) override {
    Position position(width_);
    return store_->for_each_row(window, [&](const std::int64_t* start, std::span<const Mark> row) {
      const auto next_lost = [&](auto from) {
        return std::find(from, row.end(), mark_for(Outcome::lose));
      };
      for (auto lost = next_lost(row.begin()); lost != row.end(); lost = next_lost(lost + 1)) {
        std::copy_n(start, width_, position.begin());
        position.back() += lost - row.begin();
        visit(position);
      }
    });
  }

  std::optional<Integer> count(const Window& window, Outcome outcome) override {
    std::int64_t found = 0;
    const bool is_dense =
        store_->for_each_row(window, [&](const std::int64_t*, std::span<const Mark> row) {
          found += std::count(row.begin(), row.end(), mark_for(outcome));
        });
    return is_dense ? std::optional<Integer>(found) : std::nullopt;
  }

 protected:
  void list_moves(const Position& from, rules::MoveVisitor visit) override {
    const auto visit_parts = [&](const std::int64_t* words, std::int64_t count) {
      Parts target;
      for (; count > 0; --count, words += width_)
        target.push_back(kernel::to_position(words, width_));
      return visit(target);
    };
    try {
      every_move_.scan(kernel::require_words(from).data(), visit_parts);
    } catch (const shape::Obstacle&) {
      Solution::list_moves(from, visit);  // A target needs more than a word.
    }
  }

 private:
  static constexpr Mark unsolved = 0;
  static constexpr Mark open = 4;  // On the stack. The marks between are outcomes.
  static constexpr std::uint32_t first_quota = 4;
  static constexpr std::int64_t deep = 1 << 14;
  static constexpr std::int64_t steps_for_a_position = 20;
  static constexpr std::int64_t steps_for_a_swept_cell = 2;

  /// A position that waits for some of its targets. Each position on `waiting_` is its entry and
  /// then its coordinates; this one is at `own`, and its targets run from `first` to the top.
  struct Frame {
    std::size_t own;
    std::size_t first;
    std::size_t next;
    std::uint32_t
        quota;  // How many targets a scan may add. It doubles, so that rescans stay cheap.
    bool needs_rescan;
    bool can_draw;
  };

  /// What one scan has learnt.
  struct Findings {
    std::uint32_t quota;
    std::uint32_t missing = 0;
    bool can_win = false;
    bool can_draw = false;
    std::int32_t fastest_win = std::numeric_limits<std::int32_t>::max();
    std::int32_t longest_loss = 0;
  };

  /// Goes through the cells of a window that are in range, in order.
  struct Sweep {
    Box window;
    bool goes_up;
    std::int64_t cells;
    /// A query began it, and may never reach a position where the rules fail or play loops.
    bool is_a_shortcut;
    plan::Pace pace;
    std::int64_t done = 0;
    kernel::Words position{};
    std::unique_ptr<SweepKernel> kernel{};
  };

  void begin(const Box& box) {
    frames_.clear();
    queries_.clear();
    next_game_ = 0;
    store_.emplace(problem_, box, budget_);
    if (stops_early_ && box.volume() > 0) {
      unwon_moves_.emplace(
          rules_, budget_,
          MoveKernel::Skip{store_->box(), &store_->mark(0), mark_for(Outcome::win)});
    }
    if (const auto& window = problem_.request.window) {
      window_ = store_->box_for_window(*window);
      // If the first cell needs many others, as when moves make numbers larger, it sweeps down.
      const kernel::Words first = kernel::require_words(window->lowest);
      if (*in_range_.run(first.data()) != 0) queries_.assign(first.data(), first.data() + width_);
    }
  }

  /// Does the most urgent piece of work; false if there is none.
  bool work() {
    if (sweep_) {
      sweep_on();
    } else if (!frames_.empty()) {
      if (!search_on(!has_swept_)) turn_to_sweeping();
    } else if (!queries_.empty()) {
      const std::int64_t* position = &queries_[queries_.size() - width_];
      if (settle_or_push(position)) queries_.resize(queries_.size() - width_);
    } else if (window_) {
      begin_sweep(*window_, true, window_->volume(), false);
      window_.reset();
    } else if (next_game_ < problem_.request.games.size()) {
      const kernel::Words position = kernel::require_words(problem_.request.games[next_game_][0]);
      if (settle_or_push(position.data()) && !asks_about_targets(position.data())) ++next_game_;
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] bool is_solved(Entry entry) { return (store_->mark(entry) & 3) != 0; }

  void wait_for(Entry entry, const std::int64_t* position) {
    if (waiting_.capacity() < waiting_.size() + width_ + 1) {
      const std::size_t room = 2 * waiting_.size() + 1024;
      stack_memory_.resize(
          static_cast<double>(room * sizeof(Entry) * 2 + frames_.size() * 4 * sizeof(Frame)));
      waiting_.reserve(room);
    }
    waiting_.push_back(entry);
    waiting_.insert(waiting_.end(), position, position + width_);
  }

  Next note_outcome(const std::int64_t* target, Findings& found) {
    const Entry entry = store_->entry_for(target);
    const Mark mark = store_->mark(entry);
    if (mark == mark_for(Outcome::win)) return Next::proceed;
    if (mark == mark_for(Outcome::draw)) {
      found.can_draw = true;
      return Next::proceed;
    }
    if (mark == mark_for(Outcome::lose) && (found.missing == 0 || !keeps_order_)) {
      found.can_win = true;
      found.missing = 0;
      return Next::stop;
    }
    wait_for(entry, target);
    return ++found.missing >= found.quota || mark != unsolved ? Next::stop : Next::proceed;
  }

  Next note_numbers(const std::int64_t* parts, std::int64_t count, Findings& found) {
    budget_.tick(4);
    const std::uint32_t missing_before = found.missing;
    std::size_t value = 0;
    Entry entry = 0;
    for (; count > 0; --count, parts += width_) {
      entry = store_->entry_for(parts);
      if (!is_solved(entry)) {
        wait_for(entry, parts);
        ++found.missing;
      } else if (finds_grundy_) {
        value ^= static_cast<std::size_t>(store_->grundy(entry));
      }
    }
    if (found.missing > missing_before)
      return found.missing >= found.quota ? Next::stop : Next::proceed;
    if (finds_grundy_) {
      if (value >= last_seen_.size()) last_seen_.resize(2 * value + 1);
      last_seen_[value] = scan_count_;
    }
    if (finds_turns_) {
      const auto outcome = static_cast<Outcome>(store_->mark(entry));
      found.can_draw |= outcome == Outcome::draw;
      found.can_win |= outcome == Outcome::lose;
      if (outcome == Outcome::lose)
        found.fastest_win = std::min(found.fastest_win, store_->turns(entry) + 1);
      found.longest_loss = std::max(found.longest_loss, store_->turns(entry) + 1);
    }
    return Next::proceed;
  }

  void settle(Entry entry, Outcome ended, const Findings& found) {
    Outcome outcome = found.can_win ? Outcome::win : found.can_draw ? Outcome::draw : Outcome::lose;
    if (ended != Outcome::unknown) outcome = ended;
    if (finds_turns_) {
      store_->turns(entry) = ended != Outcome::unknown ? 0
                             : found.can_win           ? found.fastest_win
                             : found.can_draw          ? -1
                                                       : found.longest_loss;
    }
    if (finds_grundy_) {
      std::size_t value = 0;
      while (value < last_seen_.size() && last_seen_[value] == scan_count_) ++value;
      store_->grundy(entry) = static_cast<std::int32_t>(value);
      outcome = value == 0 ? Outcome::lose : Outcome::win;
    }
    store_->mark(entry) = mark_for(outcome);
  }

  /// Settles the position, or else leaves its first unsolved targets on `waiting_` and returns the
  /// frame in which it waits for them.
  std::optional<Frame> scan(Entry entry, const std::int64_t* position, std::uint32_t quota) {
    budget_.tick(steps_for_a_position);
    ++scan_count_;
    const std::int64_t lookups_before = store_->lookups();

    const std::size_t first = waiting_.size();
    Findings found{quota};
    MoveKernel::Scan result;
    if (stops_early_) {
      MoveKernel& moves = entry < store_->box().volume() ? *unwon_moves_ : every_move_;
      result = moves.scan(position, [&](const std::int64_t* target, std::int64_t) {
        return note_outcome(target, found);
      });
    } else {
      result = every_move_.scan(position, [&](const std::int64_t* parts, std::int64_t count) {
        return note_numbers(parts, count, found);
      });
    }
    is_vast_ |= std::ssize(frames_) >= deep || store_->lookups() - lookups_before >= deep / 4;
    if (is_vast_) store_->refuse_if_hopeless();
    if (found.missing == 0) {
      waiting_.resize(first);
      settle(entry, result.ended, found);
      return std::nullopt;
    }
    store_->mark(entry) = open;
    return Frame{0, first, first, quota, result.was_stopped || !stops_early_, found.can_draw};
  }

  /// Scans the position at this place on `waiting_`.
  void start(std::size_t own, std::uint32_t quota) {
    kernel::Words position;
    std::copy_n(&waiting_[own + 1], width_, position.begin());
    if (auto frame = scan(waiting_[own], position.data(), quota)) {
      frame->own = own;
      frames_.push_back(*frame);
    }
  }

  /// True if the position is solved, and otherwise it begins the stack.
  bool settle_or_push(const std::int64_t* position) {
    const Entry entry = store_->entry_for(position);
    waiting_.clear();
    // Most positions of a sweep are settled at once, so they are put on the stack only if not.
    if (is_solved(entry) || !scan(entry, position, 1)) return true;
    store_->mark(entry) = unsolved;
    waiting_.clear();
    wait_for(entry, position);
    start(0, first_quota);
    return false;
  }

  /// Works on the stack until it is empty or the turn is over. With `may_give_way`, it returns
  /// false as soon as a sweep looks cheaper.
  bool search_on(bool may_give_way) {
    while (!frames_.empty() && !budget_.turn_is_over()) {
      if (may_give_way && should_sweep(waiting_[0])) return false;
      Frame& frame = frames_.back();
      const bool has_target = frame.next < waiting_.size();
      const Mark mark = has_target ? store_->mark(waiting_[frame.next]) : open;
      if (has_target && mark == open) throw shape::Obstacle("play can come back to a position");
      if (mark == unsolved) {
        start(frame.next, first_quota);
        continue;
      }
      const bool wins = stops_early_ && mark == mark_for(Outcome::lose);
      if (has_target && !wins) {
        frame.can_draw |= mark == mark_for(Outcome::draw);
        frame.next += width_ + 1;
        continue;
      }
      const Frame done = frame;
      frames_.pop_back();
      waiting_.resize(done.first);
      if (wins || !done.needs_rescan) {
        settle(waiting_[done.own], Outcome::unknown,
               {.quota = 0, .can_win = wins, .can_draw = done.can_draw});
      } else {
        start(done.own, std::min(done.quota, 1U << 28) * 4);
      }
    }
    return true;
  }

  void undo_open_search() {
    for (const Frame& frame : frames_) store_->mark(waiting_[frame.own]) = unsolved;
    frames_.clear();
    waiting_.clear();
  }

  /// A search that has seen much of the table, or is deep in a game of short steps, will visit most
  /// of it. A sweep does that many times faster, and with no stack.
  [[nodiscard]] bool should_sweep(Entry query) const {
    constexpr std::int64_t short_step = 64;
    const std::int64_t volume = store_->box().volume();
    const Entry reached = waiting_[frames_.back().own];
    if (std::max(query, reached) >= volume || query == reached) return false;
    const std::int64_t share = stops_early_ ? 16 : 64;
    return scan_count_ > static_cast<std::uint64_t>(volume / share) ||
           (std::ssize(frames_) == deep && std::abs(query - reached) < deep * short_step);
  }

  void turn_to_sweeping() {
    const bool goes_up = waiting_[frames_.back().own] < waiting_[0];
    undo_open_search();
    has_swept_ = true;
    store_->expect_full_use();
    const Box& box = store_->box();
    const auto corner =
        kernel::require_words(goes_up ? problem_.hull.highest : problem_.hull.lowest);
    const Entry goal = box.index_of(corner.data());
    begin_sweep(box, goes_up,
                goal == Box::outside ? box.volume()
                : goes_up            ? goal
                                     : box.volume() - 1 - goal,
                true);
  }

  void begin_sweep(const Box& window, bool goes_up, std::int64_t cells, bool is_a_shortcut) {
    sweep_ = {window, goes_up, cells, is_a_shortcut, plan::Pace(cells, budget_)};
    window.position_at(goes_up ? 0 : window.volume() - 1, sweep_->position.data());
    if (store_->box().volume() == 0 || (finds_turns_ && finds_grundy_)) return;
    using Counts = SweepKernel::Counts;
    const Counts counts = finds_turns_    ? Counts::turns
                          : finds_grundy_ ? Counts::grundy
                                          : Counts::nothing;
    std::int32_t* numbers = finds_turns_ ? &store_->turns(0) : &store_->grundy(0);
    sweep_->kernel = std::make_unique<SweepKernel>(
        rules_,
        SweepKernel::Plan{
            store_->box(), {&store_->mark(0), numbers}, counts, window, goes_up, keeps_order_},
        budget_);
  }

  void sweep_on() {
    try {
      if (sweep_->done < sweep_->cells) return sweep_a_stretch(*sweep_);
    } catch (const Error& error) {
      if (!sweep_->is_a_shortcut || error.kind() != Error::Kind::bad_input) throw;
    } catch (const shape::Obstacle&) {
      if (!sweep_->is_a_shortcut) throw;
    }
    undo_open_search();
    sweep_.reset();
  }

  void sweep_a_stretch(Sweep& sweep) {
    std::int64_t* position = sweep.position.data();
    search_on(false);
    if (!frames_.empty() || (*in_range_.run(position) != 0 && !settle_or_push(position))) return;
    const bool goes_on = sweep.kernel    ? sweep.kernel->run_after(position)
                         : sweep.goes_up ? sweep.window.advance(position)
                                         : sweep.window.retreat(position);
    const std::int64_t start = sweep.goes_up ? 0 : sweep.window.volume() - 1;
    const std::int64_t now =
        goes_on ? std::abs(sweep.window.index_of(position) - start) : sweep.cells;
    budget_.tick(steps_for_a_swept_cell * (now - std::exchange(sweep.done, now)));
  }

  /// Where all the winning moves are wanted, it makes queries of the unsolved targets. The more
  /// that are solved, the more it takes, so that rescans stay cheap.
  bool asks_about_targets(const std::int64_t* position) {
    if (!stops_early_ || !problem_.request.needs.all_moves) return false;
    std::size_t room = 1 << 12;
    every_move_.scan(position, [&](const std::int64_t* target, std::int64_t) {
      budget_.tick(steps_for_a_position);
      if (is_solved(store_->entry_for(target))) {
        ++room;
      } else {
        queries_.insert(queries_.end(), target, target + width_);
      }
      return queries_.size() < room ? Next::proceed : Next::stop;
    });
    query_memory_.resize(static_cast<double>(queries_.capacity() * sizeof(Entry)));
    return !queries_.empty();
  }

  const Problem& problem_;
  std::size_t width_;
  bool finds_turns_;
  bool finds_grundy_;
  bool stops_early_;
  bool keeps_order_;
  bool has_swept_ = false;
  bool is_vast_ = false;  // Games are very long, or positions have very many moves.
  Box best_box_;
  std::optional<PositionStore> store_;
  std::optional<Box> window_;  // Until its sweep begins.
  std::optional<Sweep> sweep_;
  std::size_t next_game_ = 0;
  std::vector<std::int64_t> queries_;
  Reservation stack_memory_;
  Reservation query_memory_{budget_, "the targets of the moves"};
  MoveKernel every_move_;
  std::optional<MoveKernel> unwon_moves_;
  kernel::ValueKernel in_range_;
  std::vector<std::int64_t> waiting_;
  std::vector<Frame> frames_;
  std::uint64_t scan_count_ = 0;
  std::vector<std::uint64_t> last_seen_;  // For each Grundy value, the last scan that met it.
};

}  // namespace

std::unique_ptr<Searcher> start_table(const Problem& problem, Budget& budget) {
  return std::make_unique<Table>(problem, budget);
}

}  // namespace whowins::search
