#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "search/valuation.hpp"

/// The valuations of games that are won, lost or drawn.
namespace whowins::search {

/// A position wins if some target loses, and loses if all win.
class Outcomes {
 public:
  using Number = std::monostate;
  static constexpr Backward backward = Backward::all;

  /// The same result, as the other player sees it.
  static Outcome opposite(Outcome outcome) {
    return outcome == Outcome::win    ? Outcome::lose
           : outcome == Outcome::lose ? Outcome::win
                                      : outcome;
  }

  static Worth<Number> ended(Outcome outcome) { return {outcome}; }
  static bool settles(Worth<Number> target) { return target.outcome == Outcome::lose; }
  void begin() { best_ = Outcome::lose; }
  void add(Worth<Number> target) {
    if (best_ != Outcome::win && target.outcome != Outcome::win) best_ = opposite(target.outcome);
  }
  [[nodiscard]] Worth<Number> total() const { return {best_}; }
  static void report(std::optional<Number> /*number*/, Verdict& /*verdict*/) {}

 private:
  Outcome best_ = Outcome::lose;
};

/// The winner hurries and the loser delays. A draw has turns only where it is over.
class Turns {
 public:
  using Number = std::int32_t;
  static constexpr Backward backward = Backward::all;

  /// What a move to `target` is worth to the mover.
  static Worth<Number> by_moving_to(Worth<Number> target) {
    return {Outcomes::opposite(target.outcome),
            target.outcome == Outcome::draw ? none : target.number + 1};
  }

  static Worth<Number> ended(Outcome outcome) { return {outcome, 0}; }
  void begin() { best_ = ended(Outcome::lose); }
  void add(Worth<Number> target) {
    if (const auto move = by_moving_to(target); appeal(move) > appeal(best_)) best_ = move;
  }
  [[nodiscard]] Worth<Number> total() const { return best_; }
  static void report(std::optional<Number> turns, Verdict& verdict) {
    verdict.turns = turns.value_or(none) == none ? Measure::none() : Measure::of(*turns);
  }

 private:
  static constexpr Number none = -1;

  static std::int64_t appeal(Worth<Number> worth) {
    const std::int64_t haste = (std::int64_t{1} << 32) - worth.number;
    return worth.outcome == Outcome::win ? haste : worth.outcome == Outcome::lose ? -haste : 0;
  }

  Worth<Number> best_{};
};

/// The least number that no target has, and for a split the xor (Sprague and Grundy).
class Grundy {
 public:
  using Number = std::int32_t;
  static constexpr Backward backward = Backward::outcome;

  static Outcome outcome_of(const auto& value) { return value == 0 ? Outcome::lose : Outcome::win; }

  /// Rules with Grundy values end only in a loss.
  static Worth<Number> ended(Outcome /*outcome*/) { return of(0); }
  static Worth<Number> join(Worth<Number> a, Worth<Number> b) { return of(a.number ^ b.number); }
  void begin() { ++position_; }
  void add(Worth<Number> target) {
    const auto value = static_cast<std::size_t>(target.number);
    if (value >= last_seen_.size()) last_seen_.resize(2 * value + 1);
    last_seen_[value] = position_;
  }
  [[nodiscard]] Worth<Number> total() const {
    std::size_t value = 0;
    while (value < last_seen_.size() && last_seen_[value] == position_) ++value;
    return of(static_cast<Number>(value));
  }
  static void report(std::optional<Number> value, Verdict& verdict) {
    verdict.grundy = value ? Measure::of(*value) : Measure::none();
  }

 private:
  static Worth<Number> of(Number value) { return {outcome_of(value), value}; }

  std::uint64_t position_ = 0;
  std::vector<std::uint64_t> last_seen_;  // For each value, the last position that could reach it.
};

}  // namespace whowins::search
