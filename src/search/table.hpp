// The table engine, for rules of no special shape in which play always ends. It is the usual
// memoised search with the rules compiled: a dense table over the likely positions, a hash table
// for any others, and a stop at the first move that settles a position, if the valuation has such.
// A position waits on an explicit stack while its unsolved targets are solved, so they always come
// first, and only what is needed is visited.
//
// It declines as soon as it meets a loop. When a move is wanted, the targets
// are settled strictly in the order written. Then the positions examined do not depend on what was
// asked before and hold no loop, so following first winning moves ends the game even if loops lie
// elsewhere. Tested in tests/search/engines_test.cpp.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "kernel/kernels.hpp"
#include "kernel/sweep.hpp"
#include "search/position_store.hpp"
#include "search/rolling_sweep.hpp"
#include "search/scores.hpp"
#include "search/searcher.hpp"
#include "search/win_or_lose.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {

template <Valuation V>
class Table : public Searcher {
 public:
  Table(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        problem_(problem),
        width_(rules_.coordinates.size()),
        keeps_order_(problem.request.needs.move || problem.request.needs.all_moves),
        stack_memory_(budget, "the search's stack"),
        every_move_(rules_, budget_),
        in_range_(rules_, {kernel::range_condition(rules_)}, budget_) {
    // Every cell tries the endings, and only loops count their own steps.
    constexpr std::int64_t nodes_for_a_step = 12;
    constexpr std::int64_t most_nodes = 200;
    std::int64_t nodes = 0;
    for (const rules::Ending& ending : rules_.endings) nodes += ending.condition->size;
    steps_for_a_swept_cell_ += std::min(nodes, most_nodes) / nodes_for_a_step;
    if (const auto& window = problem.request.window)
      forecast_.least = (window->volume() * steps_for_a_swept_cell_).to_double();
  }

  State advance() override {
    // A large box is made only once hashing has cost a small part of what filling it would.
    constexpr std::int64_t cells_for_a_lookup = 1 << 12;
    constexpr std::int64_t small_box = 1 << 24;
    if (!store_) {
      best_box_ = PositionStore::best_box(problem_, limbs, budget_);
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
      forecast_ = sweep_ ? sweep_->pace.after(cells_done(*sweep_), budget_) : plan::Forecast{};
      return State::paused;
    }
    return State::done;
  }

  Verdict verdict(const Position& position) override {
    const auto words = kernel::to_words(position);
    const Entry entry = words ? store_->find(words->data()) : PositionStore::missing;
    if (entry == PositionStore::missing || !is_solved(entry)) return {};
    Verdict result{worth_of(entry).outcome};
    V::report(worth_of(entry).number, result);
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
    if (has_repeats_) return Solution::list_moves(from, visit);  // A kernel leaves out pairs.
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
  using MoveKernel = kernel::MoveKernel;
  using Entry = std::int64_t;
  using Mark = PositionStore::Mark;

  static constexpr bool stops_early = settles_early<V>;
  static constexpr bool has_word_scores = std::is_same_v<V, Scores<std::int64_t>>;
  static constexpr std::int64_t limbs = PositionStore::limbs_in<typename V::Number>;
  static constexpr Mark unsolved = 0;
  static constexpr Mark open = 4;  // On the stack. The marks between are outcomes.
  static constexpr std::uint32_t first_quota = 4;
  static constexpr std::int64_t deep = 1 << 14;
  static constexpr std::int64_t steps_for_a_position = 20;
  static constexpr std::int64_t steps_for_a_wait = 12;

  /// A position that waits for some of its targets. Each position on `waiting_` is its entry and
  /// then its coordinates; this one is at `own`, and its targets run from `first` to the top.
  struct Frame {
    std::size_t own;
    std::size_t first;
    std::size_t next;
    // How many targets a scan may add. It grows, so that rescans stay cheap.
    std::uint32_t quota;
    bool needs_rescan;
    /// Spares a rescan, where a valuation is small enough to keep.
    std::conditional_t<stops_early, V, std::monostate> so_far{};
  };

  /// Goes through the cells of a window that are in range, in order.
  struct Sweep {
    kernel::SweepOrder order;
    std::int64_t cells;
    /// A query began it, and may never reach a position where the rules fail or play loops.
    bool is_a_shortcut;
    plan::Pace pace;
    std::uint64_t earlier_scans;
    std::int64_t done = 0;
    kernel::Words position{};
    std::unique_ptr<kernel::SweepKernel> compiled{};
    std::unique_ptr<RollingSweep> rolling{};  // It is tried first.
  };

  /// A cell whose targets come later starts a search, which does work that those are then spared.
  [[nodiscard]] std::int64_t cells_done(const Sweep& sweep) const {
    constexpr std::uint64_t scans_for_a_cell = 2;
    const std::uint64_t searched = (scan_count_ - sweep.earlier_scans) / scans_for_a_cell;
    return std::max(sweep.done, static_cast<std::int64_t>(searched));
  }

  void begin(const Box& box) {
    frames_.clear();
    queries_.clear();
    next_game_ = 0;
    store_.emplace(problem_, box, limbs, budget_);
    if (stops_early && box.volume() > 0) {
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
      if (!search_on(!has_swept_ && every_move_.is_compiled() && !has_repeats_)) turn_to_sweeping();
    } else if (!queries_.empty()) {
      const std::int64_t* position = &queries_[queries_.size() - width_];
      if (settle_or_push(position)) queries_.resize(queries_.size() - width_);
    } else if (window_) {
      begin_sweep({*window_, width_, {}, true}, window_->volume(), false);
      window_.reset();
    } else if (next_game_ < problem_.request.games.size()) {
      const kernel::Words position = kernel::require_words(problem_.request.games[next_game_][0]);
      if (settle_or_push(position.data()) && !asks_about_targets(position.data())) ++next_game_;
    } else {
      return false;
    }
    return true;
  }

  static Mark mark_for(Outcome outcome) { return static_cast<Mark>(outcome); }
  [[nodiscard]] bool is_solved(Entry entry) { return (store_->mark(entry) & 3) != 0; }

  WorthIn<V> worth_of(Entry entry) {
    WorthIn<V> worth{static_cast<Outcome>(store_->mark(entry))};
    if constexpr (limbs > 0) std::memcpy(&worth.number, store_->number(entry), sizeof worth.number);
    return worth;
  }

  void settle(Entry entry, WorthIn<V> worth) {
    store_->mark(entry) = mark_for(worth.outcome);
    if constexpr (limbs > 0) std::memcpy(store_->number(entry), &worth.number, sizeof worth.number);
  }

  void wait_for(Entry entry, const std::int64_t* position) {
    if (waiting_.capacity() < waiting_.size() + width_ + 1) {
      const std::size_t room = 2 * waiting_.size() + 1024;
      stack_memory_.resize(
          static_cast<double>(room * sizeof(Entry) * 2 + frames_.size() * 4 * sizeof(Frame)));
      waiting_.reserve(room);
    }
    budget_.add_steps(steps_for_a_wait);
    waiting_.push_back(entry);
    waiting_.insert(waiting_.end(), position, position + width_);
  }

  /// Takes one move of a scan. `room` is how many more unsolved targets it may leave waiting.
  Next note(const std::int64_t* parts, std::int64_t count, std::size_t first, std::int64_t& room) {
    if constexpr (stops_early) {
      if (count > 1) throw shape::Obstacle("a split cannot be settled early");
      const Entry entry = store_->entry_for(parts);
      const WorthIn<V> target = worth_of(entry);
      const bool must_wait =
          !is_solved(entry) || (V::settles(target) && keeps_order_ && waiting_.size() > first);
      if (must_wait) {
        wait_for(entry, parts);
        return --room <= 0 || target.outcome != Outcome::unknown ? Next::stop : Next::proceed;
      }
      valuation_.add(target);
      if (!V::settles(target)) return Next::proceed;
      waiting_.resize(first);
      return Next::stop;
    } else {
      budget_.tick(4);
      const std::int64_t room_before = room;
      WorthIn<V> target{};
      for (std::int64_t part = 0; part < count; ++part, parts += width_) {
        const Entry entry = store_->entry_for(parts);
        if (is_solved(entry)) {
          target = part == 0 ? worth_of(entry) : joined<V>(target, worth_of(entry));
        } else {
          wait_for(entry, parts);
          --room;
        }
      }
      if (room == room_before) add_move(valuation_, target, every_move_.gain());
      return room <= 0 ? Next::stop : Next::proceed;
    }
  }

  /// Settles the position, or else leaves its first unsolved targets on `waiting_` and returns the
  /// frame in which it waits for them.
  std::optional<Frame> scan(Entry entry, const std::int64_t* position, std::uint32_t quota) {
    budget_.tick(steps_for_a_position);
    ++scan_count_;
    const std::int64_t lookups_before = store_->lookups();

    const std::size_t first = waiting_.size();
    std::int64_t room = quota;
    valuation_.begin();
    MoveKernel& moves = stops_early && entry < store_->box().volume() ? *unwon_moves_ : every_move_;
    const MoveKernel::Scan result =
        moves.scan(position, [&](const std::int64_t* parts, std::int64_t count) {
          return note(parts, count, first, room);
        });
    is_vast_ |= std::ssize(frames_) >= deep || store_->lookups() - lookups_before >= deep / 4;
    if (is_vast_) store_->refuse_if_hopeless();
    if (waiting_.size() == first) {
      settle(entry, result.ended == Outcome::unknown ? valuation_.total()
                                                     : ended_with<V>(result.ended, moves.gain()));
      return std::nullopt;
    }
    store_->mark(entry) = open;
    Frame frame{0, first, first, quota, result.was_stopped || !stops_early};
    if constexpr (stops_early) frame.so_far = valuation_;
    return frame;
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
      bool is_settled = false;
      if constexpr (stops_early) {
        if (has_target) frame.so_far.add(worth_of(waiting_[frame.next]));
        is_settled = has_target ? V::settles(worth_of(waiting_[frame.next])) : !frame.needs_rescan;
        if (is_settled) settle(waiting_[frame.own], frame.so_far.total());
      }
      if (has_target && !is_settled) {
        frame.next += width_ + 1;
        continue;
      }
      const Frame done = frame;
      frames_.pop_back();
      waiting_.resize(done.first);
      if (!is_settled) start(done.own, std::min(done.quota, 1U << 28) * 4);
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
    const std::int64_t share = stops_early ? 16 : takes_gains<V> ? 512 : 64;
    return scan_count_ > static_cast<std::uint64_t>(volume / share) ||
           (std::ssize(frames_) == deep && std::abs(query - reached) < deep * short_step);
  }

  /// Which ways the moves go, from a few of the positions on the stack.
  std::set<kernel::SweepOrder::Trend> trends() {
    constexpr std::size_t samples = 16;
    std::set<kernel::SweepOrder::Trend> found;
    kernel::SweepOrder::Trend trend(width_);
    for (std::size_t i = 0; i < frames_.size(); i += 1 + frames_.size() / samples) {
      const std::int64_t* from = &waiting_[frames_[i].own + 1];
      std::int64_t room = 1 << 10;
      const auto note_trend = [&](const std::int64_t* target, std::int64_t count) {
        for (room -= count + 1; count > 0; --count, target += width_) {
          for (std::size_t j = 0; j < width_; ++j)
            trend[j] = target[j] < from[j] ? -1 : target[j] > from[j] ? 1 : 0;
          found.insert(trend);
        }
        return room > 0 ? Next::proceed : Next::stop;
      };
      try {
        every_move_.scan(from, note_trend);
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::bad_input) throw;
      } catch (const shape::Obstacle&) {
        continue;  // The search may never need that move.
      }
    }
    return found;
  }

  void turn_to_sweeping() {
    const Box& box = store_->box();
    const kernel::SweepOrder order(box, width_, trends(),
                                   waiting_[frames_.back().own] < waiting_[0]);
    undo_open_search();
    has_swept_ = true;
    Position last(width_);
    for (const auto& [i, goes_up] : order.axes())
      last[i] = (goes_up ? problem_.hull.highest : problem_.hull.lowest)[i];
    const kernel::Words goal = kernel::require_words(last);
    const bool is_outside = box.index_of(goal.data()) == Box::outside;
    begin_sweep(order, is_outside ? box.volume() : order.rank_of(goal.data()), true);
    if (has_word_scores) sweep_->rolling = RollingSweep::make(problem_, order, budget_);
    if (!sweep_->rolling) store_->expect_full_use();
  }

  void begin_sweep(const kernel::SweepOrder& order, std::int64_t cells, bool is_a_shortcut) {
    sweep_ = {order, cells, is_a_shortcut, plan::Pace(cells, budget_), scan_count_};
    order.go_to_start(sweep_->position.data());
    // These have a compiled sweep, and any other valuation scans each cell.
    using kernel::SweepKernel;
    std::optional<SweepKernel::Counts> counts;
    if (std::is_same_v<V, Outcomes>) counts = SweepKernel::Counts::nothing;
    if (std::is_same_v<V, Turns>) counts = SweepKernel::Counts::turns;
    if (std::is_same_v<V, Grundy>) counts = SweepKernel::Counts::grundy;
    if (has_word_scores) counts = SweepKernel::Counts::score;
    if (store_->box().volume() == 0 || !counts || has_repeats_) return;
    const kernel::Machine::Table cells_of_box{&store_->mark(0),
                                              limbs > 0 ? store_->number(0) : nullptr};
    sweep_->compiled = std::make_unique<SweepKernel>(
        rules_, SweepKernel::Plan{store_->box(), cells_of_box, *counts, order, keeps_order_},
        budget_);
  }

  void roll_on(Sweep& sweep) {
    const bool goes_on = sweep.rolling->advance();
    const std::int64_t now = sweep.rolling->cells_done();
    budget_.tick(steps_for_a_swept_cell_ * (now - std::exchange(sweep.done, now)));
    if (goes_on) return;
    if constexpr (has_word_scores) {
      if (const auto worth = sweep.rolling->result()) {
        const kernel::Words goal = kernel::require_words(problem_.request.games[0][0]);
        settle(store_->entry_for(goal.data()), *worth);
        return sweep_.reset();
      }
    }
    sweep.rolling.reset();
    sweep.done = 0;
    sweep.pace = plan::Pace(sweep.cells, budget_);
    store_->expect_full_use();
  }

  void sweep_on() {
    if (sweep_->rolling) return roll_on(*sweep_);
    try {
      if (sweep_->done < sweep_->cells) return sweep_a_stretch(*sweep_);
    } catch (const Error& error) {
      if (!sweep_->is_a_shortcut || error.kind() != Error::Kind::bad_input) throw;
    } catch (const plan::Declined&) {
      if (!sweep_->is_a_shortcut) throw;
    }
    undo_open_search();
    sweep_.reset();
  }

  void sweep_a_stretch(Sweep& sweep) {
    std::int64_t* position = sweep.position.data();
    search_on(false);
    if (!frames_.empty() || (*in_range_.run(position) != 0 && !settle_or_push(position))) return;
    const bool goes_on = sweep.compiled ? sweep.compiled->run_after(position) !=
                                              kernel::SweepKernel::Stop::at_the_end
                                        : sweep.order.advance(position);
    const std::int64_t now = goes_on ? sweep.order.rank_of(position) : sweep.cells;
    budget_.tick(steps_for_a_swept_cell_ * (now - std::exchange(sweep.done, now)));
  }

  /// Where all the winning moves are wanted, it makes queries of the unsolved targets. The more
  /// that are solved, the more it takes, so that rescans stay cheap.
  bool asks_about_targets(const std::int64_t* position) {
    if (!stops_early || !problem_.request.needs.all_moves) return false;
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
  V valuation_;
  std::int64_t steps_for_a_swept_cell_ = 2;
  bool keeps_order_;
  bool has_repeats_ = std::ranges::any_of(
      rules_.moves, [](const rules::MoveRule& move) { return !move.counts.empty(); });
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
};

}  // namespace whowins::search
