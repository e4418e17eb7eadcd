// What a dot shows of many positions. A rare result takes the whole dot, or it would vanish. A
// common one must not, or it would hide all the others. Tested in tests/plot/plot_test.cpp.
#include "plot/dots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whowins::plot {
namespace {

/// A rare kind is in few of the dots, and is a small part of those.
constexpr double rare_share_of_a_dot = 0.2;
constexpr double rare_share_of_dots = 1.0 / 3;

double ratio(const Integer& part, const Integer& whole) {
  if (whole == 0) return 0;
  return whole.is_word() ? part.to_double() / whole.to_double()
                         : mpq_class(part.to_mpz(), whole.to_mpz()).get_d();
}

std::string percentage(double share) {
  if (share < 0.005) return "under 1%";
  return share > 0.995 ? "over 99%" : fmt::format("{:.0f}%", 100 * share);
}

class Summary {
 public:
  Summary(Survey& survey, Value value, Chart& chart)
      : survey_(survey), value_(value), chart_(chart) {
    for (const Kind kind :
         {Kind::lose, Kind::draw, Kind::win, Kind::not_lost, Kind::none, Kind::value}) {
      Total total{kind};
      for (const double cells : survey.cells[static_cast<std::size_t>(kind)]) {
        total.positions += cells;
        total.dots += cells > 0 ? 1 : 0;
      }
      if (total.dots > 0) totals_.push_back(total);
      positions_ += total.positions;
    }
    std::ranges::stable_sort(totals_, {}, &Total::positions);
    for (std::size_t i = 0; i < survey.dots(); ++i) {
      const auto is_there = [&](const Total& total) { return survey.count(total.kind, i) > 0; };
      known_dots_ += std::ranges::any_of(totals_, is_there) ? 1 : 0;
    }
  }

  void run() {
    const bool is_coarse = chart_.across.step * chart_.up.step > 1;
    const bool shows_means =
        is_coarse && !is_graph() &&
        (value_ == Value::score || (value_ == Value::grundy && are_zeros_common()));
    if (shows_means) take_means();
    find_values();
    chart_.dots.reserve(survey_.dots());
    for (std::size_t i = 0; i < survey_.dots(); ++i) chart_.dots.push_back(dot_at(i));
    if (is_coarse) explain(shows_means);
  }

 private:
  struct Total {
    Kind kind;
    double positions = 0;
    double dots = 0;
  };

  [[nodiscard]] bool is_graph() const { return !survey_.values.empty(); }

  [[nodiscard]] bool is_rare(const Total& total) const {
    return total.positions / total.dots < rare_share_of_a_dot * positions_ / known_dots_ &&
           total.dots <= rare_share_of_dots * known_dots_;
  }

  [[nodiscard]] bool are_zeros_common() const {
    double dots = 0;
    for (std::size_t i = 0; i < survey_.extremes.size(); ++i) {
      if (survey_.count(Kind::value, i) > 0 && survey_.extremes[i] == 0) ++dots;
    }
    return dots > rare_share_of_dots * known_dots_;
  }

  /// Rounded up, so that 0 means all of them.
  void take_means() {
    for (std::size_t i = 0; i < survey_.extremes.size(); ++i) {
      const double cells = survey_.count(Kind::value, i);
      if (cells > 0) survey_.extremes[i] = std::ceil(survey_.sums[i] / cells);
    }
  }

  void find_values() {
    std::set<Integer> some{0};
    bool is_first = true;
    const auto include = [&](const mpz_class& number) {
      const Integer value(number);
      if (is_first || value < chart_.lowest) chart_.lowest = value;
      if (is_first || value > chart_.highest) chart_.highest = value;
      if (some.size() <= most_swatches) some.insert(value);
      is_first = false;
    };
    for (std::size_t i = 0; i < survey_.extremes.size(); ++i) {
      if (survey_.count(Kind::value, i) > 0) include(survey_.extremes[i]);
    }
    for (const std::set<mpz_class>& values : survey_.values) std::ranges::for_each(values, include);
    chart_.swatches = {0};
    if (some.size() <= most_swatches) {
      some.erase(0);
      chart_.swatches.insert(chart_.swatches.end(), some.begin(), some.end());
    }
  }

  [[nodiscard]] Dot dot_at(std::size_t i) const {
    if (survey_.count(Kind::unknown, i) > 0) return {Kind::unknown};
    Kind commonest = Kind::outside;
    double most = 0;
    double all = 0;
    int kinds = 0;
    for (const Total& total : totals_) {
      const double cells = survey_.count(total.kind, i);
      if (cells == 0) continue;
      if (is_rare(total)) return whole_dot(total.kind, i);
      if (cells > most) commonest = total.kind;
      most = std::max(most, cells);
      all += cells;
      ++kinds;
    }
    if (kinds <= 1 || value_ != Value::outcome) return whole_dot(commonest, i);
    // However few positions are the exception, their share must not round to nothing.
    const auto share = [&](Kind kind) {
      const double cells = survey_.count(kind, i);
      return cells > 0 ? static_cast<float>(std::clamp(cells / all, 1e-4, 1 - 1e-3)) : 0;
    };
    return {Kind::mixed, share(Kind::lose), share(Kind::draw)};
  }

  [[nodiscard]] Dot whole_dot(Kind kind, std::size_t i) const {
    if (kind != Kind::value) return {kind};
    const Integer value(survey_.extremes[i]);
    Dot dot{kind, static_cast<float>(ratio(value - chart_.lowest, chart_.highest - chart_.lowest))};
    const auto swatch = std::ranges::find(chart_.swatches, value);
    if (swatch != chart_.swatches.end()) {
      dot.swatch = static_cast<std::uint8_t>(swatch - chart_.swatches.begin());
    }
    return dot;
  }

  void explain(bool shows_means) {
    const bool is_shaded = chart_.shows(Kind::mixed);
    const bool has_rows = !chart_.up.name.empty();
    chart_.notes.push_back(fmt::format("A dot covers {}{} positions, and {}.",
                                       shortened(chart_.across.step),
                                       has_rows ? " x " + shortened(chart_.up.step) : "",
                                       is_shaded ? "is shaded by each outcome's share"
                                       : value_ == Value::outcome ? "shows their rarest outcome"
                                       : is_graph()               ? "shows their values"
                                       : value_ == Value::turns   ? "shows their longest game"
                                       : shows_means              ? "shows their mean, rounded up"
                                                                  : "shows their least value"));
    if (!is_shaded) return;
    std::string shares;
    for (const Total& total : totals_) {
      shares += fmt::format("{}{} {}{}", shares.empty() ? "" : ", ",
                            percentage(total.positions / positions_), chart_.meaning_of(total.kind),
                            is_rare(total) ? " (filling any dot that has one)" : "");
    }
    chart_.notes.push_back(
        fmt::format("{}: {}.", chart_.shows(Kind::unknown) ? "Of those known" : "In all", shares));
  }

  Survey& survey_;
  Value value_;
  Chart& chart_;
  /// Of the kinds that occur, rarest first.
  std::vector<Total> totals_;
  double positions_ = 0;
  double known_dots_ = 0;
};

}  // namespace

void sum_up(Survey& survey, Value value, Chart& chart) { Summary(survey, value, chart).run(); }

}  // namespace whowins::plot
