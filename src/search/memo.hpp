// The memo engine, for positions that hold lists, where play always ends. It is a depth-first
// search with the rules compiled, a hash table of packed positions, and an explicit stack. It stops
// at the first move that settles a position, if the valuation has such.
//
// It declines as soon as it meets a loop. As in the table engine, when a move is wanted the targets
// are settled strictly in the order written. Tested in tests/search/list_games_test.cpp.
#pragma once

#include <algorithm>
#include <vector>

#include "kernel/kernels.hpp"
#include "search/position_index.hpp"
#include "search/searcher.hpp"
#include "search/squeezed.hpp"
#include "shape/equal_items.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {

template <Valuation V>
class Memo : public Searcher {
 public:
  Memo(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        request_(problem.request),
        keeps_order_(request_.needs.move || request_.needs.all_moves),
        moves_(distinct_, budget_) {
    if (request_.window) throw plan::Declined("it does not fill tables");
  }

  State advance() override {
    do {
      if (!frames_.empty()) {
        search_on();
      } else if (!queries_.empty()) {
        const Entry query = queries_.back();
        queries_.pop_back();
        if (!is_solved(query)) open(query);
      } else if (next_game_ < request_.games.size()) {
        ask(request_.games[next_game_++][0]);
      } else {
        return State::done;
      }
    } while (!budget_.turn_is_over());
    return State::paused;
  }

  Verdict verdict(const Position& position) override {
    if (!read(position)) return {};
    squeeze(position_, key_);
    const auto entry = index_.find(key_);
    if (!entry || !is_solved(*entry)) return {};
    Verdict result{worths_[*entry].outcome};
    V::report(worths_[*entry].number, result);
    return result;
  }

 private:
  using Entry = std::uint32_t;
  static constexpr Entry no_part = ~Entry{0};

  /// One part of a move.
  struct Target {
    Entry entry;
    bool is_last;
    std::int64_t gain;
  };
  /// A position whose targets run from `first` to the top of `targets_`.
  struct Frame {
    Entry entry;
    std::size_t first;
    std::size_t next;
  };

  [[nodiscard]] bool is_solved(Entry entry) const {
    return entry == no_part || worths_[entry].outcome != Outcome::unknown;
  }
  [[nodiscard]] bool settles([[maybe_unused]] Entry entry) const {
    if constexpr (settles_early<V>) return is_solved(entry) && V::settles(worths_[entry]);
    return false;
  }

  /// Puts it in `position_`. False if it does not fit in words.
  bool read(const Position& position) {
    position_.clear();
    for (const Integer& number : position) position_.push_back(number.word());
    return std::ranges::all_of(position, &Integer::is_word);
  }

  void ask(const Position& position) {
    if (!read(position)) throw shape::Obstacle("a value needs more than 64 bits");
    longest_ = std::max(longest_, 4 * position_.size() + 256);
    queries_.push_back(entry_for(position_));
    if (!settles_early<V> || !request_.needs.all_moves) return;
    moves_.scan(position_.data(), [&](const std::int64_t* target, std::int64_t) {
      queries_.push_back(entry_for({target, kernel::packed_size(target, rules_)}));
      meter_.add(2 * sizeof(Entry));
      return Next::proceed;
    });
  }

  Entry entry_for(std::span<const std::int64_t> position) {
    constexpr std::int64_t steps_for_a_lookup = 40;
    budget_.tick(steps_for_a_lookup + 2 * std::ssize(position));
    squeeze(position, key_);
    if (const auto entry = index_.find(key_)) return *entry;
    if (position.size() > longest_) throw shape::Obstacle("positions keep growing");
    if (index_.size() == std::size_t{1} << 30)
      throw TooLarge("there are too many positions for one table; ask about a smaller case");
    meter_.add(
        static_cast<double>(PositionIndex<std::int64_t>::bytes_for(key_) + 2 * sizeof(WorthIn<V>)));
    worths_.push_back({Outcome::unknown});
    is_open_.push_back(false);
    return index_.insert(key_);
  }

  void push(const Target& target) {
    targets_.push_back(target);
    if (targets_.size() <= most_targets_) return;
    ++most_targets_;
    meter_.add(2 * (sizeof(Target) + sizeof(Frame)));
  }

  /// Settles a position where the game is over, and otherwise gives it a frame.
  void open(Entry entry) {
    constexpr std::size_t deepest = 1 << 20;
    if (frames_.size() == deepest) throw shape::Obstacle("play goes on for very long");
    unsqueeze(index_.key_at(entry), position_);
    const std::size_t first = targets_.size();
    const auto scan =
        moves_.scan(position_.data(), [&](const std::int64_t* part, std::int64_t count) {
          if (settles_early<V> && count != 1)
            throw shape::Obstacle("a split cannot be settled early");
          if (count == 0) push({no_part, true, 0});
          for (std::int64_t left = count; left > 0; --left) {
            const std::size_t size = kernel::packed_size(part, rules_);
            push({entry_for({std::exchange(part, part + size), size}), left == 1, moves_.gain()});
          }
          if (!settles(targets_.back().entry)) return Next::proceed;
          if (!keeps_order_) std::swap(targets_[first], targets_.back());
          return Next::stop;
        });
    if (scan.ended != Outcome::unknown) {
      worths_[entry] = ended_with<V>(scan.ended, moves_.gain());
    } else {
      is_open_[entry] = true;
      frames_.push_back({entry, first, first});
    }
  }

  /// Opens the next target that the top frame needs, or else settles that frame.
  void search_on() {
    Frame& frame = frames_.back();
    for (; frame.next < targets_.size(); ++frame.next) {
      const Entry target = targets_[frame.next].entry;
      if (!is_solved(target)) {
        if (is_open_[target]) throw shape::Obstacle("play can come back to a position");
        return open(target);
      }
      if (settles(target)) targets_.resize(frame.next + 1);
    }
    valuation_.begin();
    std::optional<WorthIn<V>> sum;
    for (const Target& target : std::span(targets_).subspan(frame.first)) {
      const WorthIn<V> part =
          target.entry == no_part ? V::ended(Outcome::lose) : worths_[target.entry];
      sum = sum ? joined<V>(*sum, part) : part;
      if (target.is_last) add_move(valuation_, *std::exchange(sum, std::nullopt), target.gain);
    }
    worths_[frame.entry] = valuation_.total();
    targets_.resize(frame.first);
    frames_.pop_back();
  }

  const Request& request_;
  bool keeps_order_;
  rules::Rules distinct_ = shape::without_equal_choices(rules_);
  kernel::MoveKernel moves_;
  Meter meter_{budget_, "the table of positions"};
  V valuation_;
  PositionIndex<std::int64_t> index_;
  std::vector<WorthIn<V>> worths_;
  std::vector<bool> is_open_;
  std::vector<std::int64_t> position_;
  std::vector<std::int64_t> key_;
  std::size_t longest_ = 0;  // In words. Positions beyond it may grow for ever.
  std::size_t next_game_ = 0;
  std::vector<Entry> queries_;
  std::vector<Frame> frames_;
  std::vector<Target> targets_;
  std::size_t most_targets_ = 0;
};

}  // namespace whowins::search
