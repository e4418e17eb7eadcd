// A state is reduced to a key: each coordinate less whole periods, and one difference, cut off
// beyond the band. The key of a number with one more bit follows from its own, so the keys are the
// states of an automaton. Starts and bands are generous, since minimising takes the slack out
// again. Tested in tests/proof/numerations_test.cpp.
#include "discover/periodic_guess.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

namespace whowins::discover {
namespace {

class PeriodicGuess {
 public:
  using Key = automata::Automaton::Key;
  using Values = std::vector<std::int64_t>;

  /// The band is between the coordinates `first` and `second`, so there is none if they are one.
  PeriodicGuess(const NaturalTable& table, std::size_t first, std::size_t second, Budget& budget)
      : table_(table),
        first_(first),
        second_(second),
        band_(std::min(table.extents[first] / 5, widest)),
        budget_(budget) {}

  std::optional<automata::Automaton> run() {
    if (!find_periods()) return std::nullopt;
    boost::unordered_flat_map<Key, NaturalTable::Cell> labels;
    for (std::int64_t cell = 0; cell < std::ssize(table_.cells); ++cell) {
      budget_.tick(30);
      const NaturalTable::Cell own = table_.cells[cell];
      if (own == NaturalTable::drawn) return std::nullopt;
      if (own < 0) continue;
      table_.locate(cell, point_);
      if (labels.try_emplace(key_of(point_, gap()), own).first->second != own) return std::nullopt;
    }
    std::vector<automata::Variable> tracks(starts_.size());
    std::iota(tracks.begin(), tracks.end(), 0);
    const auto is_lost = [&](Key key) {
      return labels.contains(key) && labels[key] == NaturalTable::lost;
    };
    return automata::Automaton::explore(
        {automata::Numeration::base(2), tracks}, key_of(Values(tracks.size()), 0),
        [&](Key key, automata::Letter bits) { return after(key, bits); }, is_lost, budget_);
  }

 private:
  static constexpr std::int64_t widest = 32;
  static constexpr std::int64_t latest = 144;

  [[nodiscard]] std::int64_t gap() const {
    return std::clamp(point_[first_] - point_[second_], -band_ - 1, band_ + 1);
  }

  bool find_periods() {
    for (std::size_t i = 0; i < table_.extents.size(); ++i) {
      starts_.push_back(table_.is_whole[i] ? table_.extents[i]
                                           : std::min(table_.extents[i] / 4, latest));
      periods_.push_back(table_.is_whole[i] ? 1 : period_along({i}, 1));
      if (periods_.back() == 0) return false;
    }
    if (first_ == second_) return true;
    periods_[first_] = periods_[second_] =
        period_along({first_, second_}, std::lcm(periods_[first_], periods_[second_]));
    return periods_[first_] > 0;
  }

  /// The least multiple of `unit` that serves for a step along all these axes, or 0.
  std::int64_t period_along(const std::vector<std::size_t>& axes, std::int64_t unit) {
    for (std::int64_t period = unit; period <= starts_[axes[0]]; period += unit) {
      if (repeats(axes, period)) return period;
    }
    return 0;
  }

  bool repeats(const std::vector<std::size_t>& axes, std::int64_t period) {
    std::int64_t step = 0;
    for (std::size_t i = 0; i < table_.extents.size(); ++i)
      step = step * table_.extents[i] + period * std::ranges::count(axes, i);
    // From the far end, where a wrong period soon shows.
    for (auto cell = std::ssize(table_.cells); cell-- > step;) {
      budget_.tick(1);
      const NaturalTable::Cell here = table_.cells[cell];
      const NaturalTable::Cell before = table_.cells[cell - step];
      if (here == before || here < 0 || before < 0) continue;
      budget_.tick(20);
      table_.locate(cell, point_);
      const std::int64_t later_gap = gap();
      const auto is_past_start = [&](std::size_t axis) {
        return (point_[axis] -= period) >= starts_[axis];
      };
      if (std::ranges::all_of(axes, is_past_start) && gap() == later_gap) return false;
    }
    return true;
  }

  [[nodiscard]] Key key_of(const Values& values, std::int64_t gap) const {
    std::int64_t key = std::clamp(gap, -band_ - 1, band_ + 1) + band_ + 1;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::int64_t past = values[i] - starts_[i];
      key = key * (starts_[i] + periods_[i]) + starts_[i] + (past < 0 ? past : past % periods_[i]);
    }
    return static_cast<Key>(key);
  }

  Key after(Key key, automata::Letter bits) {
    const auto bit = [&](std::size_t track) {
      return static_cast<std::int64_t>(bits >> track & 1);
    };
    auto rest = static_cast<std::int64_t>(key);
    for (std::size_t i = point_.size(); i-- > 0; rest /= starts_[i] + periods_[i])
      point_[i] = 2 * (rest % (starts_[i] + periods_[i])) + bit(i);
    return key_of(point_, 2 * (rest - band_ - 1) + bit(first_) - bit(second_));
  }

  const NaturalTable& table_;
  std::size_t first_;
  std::size_t second_;
  std::int64_t band_;
  Budget& budget_;
  Values starts_;
  Values periods_;
  Values point_;
};

}  // namespace

std::optional<automata::Automaton> guess_periodic(const NaturalTable& table, Budget& budget) {
  constexpr std::size_t most_coordinates = 4;
  const std::size_t width = table.extents.size();
  if (table.value != check::Value::outcome || width > most_coordinates) return std::nullopt;
  for (std::size_t second = 0; second < width; ++second) {
    for (std::size_t first = 0; first < std::max<std::size_t>(second, 1); ++first) {
      if (auto found = PeriodicGuess(table, first, second, budget).run()) return found;
    }
  }
  return std::nullopt;
}

}  // namespace whowins::discover
