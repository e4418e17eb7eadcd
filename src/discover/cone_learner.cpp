// Guesses a Presburger set from a table.
//
// Every such set is a finite union of cones: a point, and all that some fixed steps reach from it
// (Ginsburg and Spanier, 1966). So take the nearest wanted cell that is not yet covered, and give
// it each step whose ray stays wanted, for as long as the cone holds no unwanted cell. A cone is
// kept as what it does to each small linear form: the form may rise, may fall, and keeps its
// remainder by some modulus. Then keep only the tests that are needed, and loosen them. If a cell
// near the table's edge needs a cone of its own, the pattern has not shown itself.
//
// It takes a few passes over the table for each cone. Tested in tests/proof/linear_test.cpp.

#include "discover/cone_learner.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "discover/small_forms.hpp"

namespace whowins::discover {
namespace {

using Offsets = SampleTable::Offsets;
using Cells = std::vector<std::uint32_t>;

/// A test of one form's value.
struct Cut {
  enum class Kind : std::uint8_t { equal, congruent, at_least, at_most };
  std::size_t form;
  Kind kind;
  int value;
  int modulus = 0;

  [[nodiscard]] bool passes(int seen) const {
    switch (kind) {
      case Kind::equal: return seen == value;
      case Kind::congruent: return (seen - value) % modulus == 0;
      case Kind::at_least: return seen >= value;
      default: return seen <= value;
    }
  }
};
using Cuts = std::vector<Cut>;

/// How a form changes over a cone.
struct Spread {
  int modulus = 0;
  bool rises = false;
  bool falls = false;
  bool operator==(const Spread&) const = default;
};

int length(const Offsets& step) {
  return std::accumulate(step.begin(), step.end(), 0,
                         [](int sum, int x) { return sum + std::abs(x); });
}

class ConeLearner {
 public:
  ConeLearner(const SampleTable& table, std::int32_t label, Budget& budget)
      : table_(table),
        label_(label),
        budget_(budget),
        width_(table.axes.size()),
        forms_(small_forms(table)) {
    std::vector<int> distance;
    for (std::uint32_t cell = 0; cell < table.labels.size(); ++cell) {
      const Offsets offsets = table.offsets_of(cell);
      offsets_.insert(offsets_.end(), offsets.begin(), offsets.end());
      distance.push_back(length(offsets));
      if (table.labels[cell] >= 0)
        (table.labels[cell] == label ? wanted_ : unwanted_).push_back(cell);
    }
    for (Cells* cells : {&wanted_, &unwanted_}) {
      std::stable_sort(cells->begin(), cells->end(),
                       [&](auto a, auto b) { return distance[a] < distance[b]; });
    }
    const auto is_cut = [](const auto& axis) { return axis.cut_low || axis.cut_high; };
    const auto open_axes = std::count_if(table.axes.begin(), table.axes.end(), is_cut);
    // With fewer axes a table has more long steps, and so more that fit by chance.
    fewest_samples_ = open_axes <= 1 ? 8 : open_axes == 2 ? 4 : open_axes == 3 ? 2 : 1;
  }

  std::optional<std::vector<check::Conjunction>> run(std::size_t most_pieces) {
    std::vector<Piece> pieces;
    std::vector<bool> covered(table_.labels.size());
    for (const std::uint32_t seed : wanted_) {
      if (covered[seed]) continue;
      if (is_near_edge(seed) || pieces.size() == most_pieces) return std::nullopt;
      Cuts tests = needed_tests(seed, grow(seed));
      const Cells cells = passing(tests, wanted_);
      for (const std::uint32_t cell : cells) covered[cell] = true;
      pieces.push_back({std::move(tests), cells});
    }
    return cover(std::move(pieces));
  }

 private:
  struct Piece {
    Cuts tests;
    Cells cells;
  };

  [[nodiscard]] int seen(std::size_t form, std::uint32_t cell) const {
    return std::inner_product(forms_[form].begin(), forms_[form].end(), offsets_of(cell), 0);
  }

  [[nodiscard]] const int* offsets_of(std::uint32_t cell) const { return &offsets_[cell * width_]; }

  /// A test that fails moves to the front, since it is likely to fail at the next cell too.
  [[nodiscard]] bool passes(Cuts& tests, std::uint32_t cell) const {
    budget_.tick(4);
    const auto failed = std::find_if(tests.begin(), tests.end(), [&](const Cut& test) {
      return !test.passes(seen(test.form, cell));
    });
    if (failed == tests.end()) return true;
    std::rotate(tests.begin(), failed, failed + 1);
    return false;
  }

  [[nodiscard]] Cells passing(Cuts tests, Cells cells) const {
    std::erase_if(cells, [&](std::uint32_t cell) { return !passes(tests, cell); });
    return cells;
  }

  /// `spoilers` are cells that have spoiled earlier cones, and are tried first.
  [[nodiscard]] bool is_pure(Cuts tests, Cells& spoilers) const {
    const auto spoils = [&](std::uint32_t cell) { return passes(tests, cell); };
    if (std::ranges::any_of(spoilers, spoils)) return false;
    const auto found = std::ranges::find_if(unwanted_, spoils);
    if (found != unwanted_.end()) spoilers.push_back(*found);
    return found == unwanted_.end();
  }

  [[nodiscard]] bool is_near_edge(std::uint32_t cell) const {
    for (std::size_t i = 0; i < table_.axes.size(); ++i) {
      const SampleTable::Axis& axis = table_.axes[i];
      const int at = offsets_of(cell)[i];
      if ((axis.cut_high && 3 * at > 2 * axis.high) || (axis.cut_low && 3 * at < 2 * axis.low)) {
        return true;
      }
    }
    return false;
  }

  enum class Ray : std::uint8_t { endless, finite, broken };

  /// A finite ray is one that leaves the game, so the table shows all of it.
  [[nodiscard]] Ray follow(std::uint32_t seed, const Offsets& step) const {
    for (int samples = 0, steps = 1;; ++steps) {
      std::size_t cell = 0;
      bool past_cut = false;
      for (std::size_t i = 0; i < width_; ++i) {
        const SampleTable::Axis& axis = table_.axes[i];
        const int at = offsets_of(seed)[i] + steps * step[i];
        if (at < axis.low || at > axis.high) {
          if (!(at < axis.low ? axis.cut_low : axis.cut_high)) return Ray::finite;
          past_cut = true;
        }
        cell =
            cell * static_cast<std::size_t>(axis.size()) + static_cast<std::size_t>(at - axis.low);
      }
      if (past_cut) return samples >= fewest_samples_ ? Ray::endless : Ray::broken;
      const std::int32_t label = table_.labels[cell];
      if (label == SampleTable::outside) return Ray::finite;
      if (label != label_ && label != SampleTable::unknown) return Ray::broken;
      samples += label == label_ ? 1 : 0;
    }
  }

  /// The steps worth trying from `seed`: those of endless rays first, and short before long.
  [[nodiscard]] std::vector<Offsets> steps_from(std::uint32_t seed) const {
    constexpr std::size_t most_endless = 300;
    constexpr std::size_t most_finite = 20;
    std::vector<Offsets> endless;
    std::vector<Offsets> finite;
    Offsets step(table_.axes.size());
    for (const std::uint32_t cell : wanted_) {
      budget_.tick(4 * std::ssize(step));
      if (cell == seed) continue;
      for (std::size_t i = 0; i < step.size(); ++i)
        step[i] = offsets_of(cell)[i] - offsets_of(seed)[i];
      const Ray ray = follow(seed, step);
      if (ray != Ray::broken) (ray == Ray::endless ? endless : finite).push_back(step);
    }
    const auto keep_shortest = [](std::vector<Offsets>& steps, std::size_t count) {
      std::stable_sort(steps.begin(), steps.end(),
                       [](const auto& a, const auto& b) { return length(a) < length(b); });
      steps.resize(std::min(steps.size(), count));
    };
    keep_shortest(endless, most_endless);
    keep_shortest(finite, most_finite);
    endless.insert(endless.end(), finite.begin(), finite.end());
    return endless;
  }

  /// Equalities and remainders come before bounds, which are mostly accidents of the seed.
  [[nodiscard]] Cuts tests_of(std::uint32_t seed, const std::vector<Spread>& cone) const {
    Cuts exact;
    Cuts bounds;
    for (std::size_t form = 0; form < cone.size(); ++form) {
      const auto& [modulus, rises, falls] = cone[form];
      const int value = seen(form, seed);
      if (modulus == 0) exact.push_back({form, Cut::Kind::equal, value});
      if (modulus > 1) exact.push_back({form, Cut::Kind::congruent, value, modulus});
      if (rises != falls) {
        bounds.push_back({form, rises ? Cut::Kind::at_least : Cut::Kind::at_most, value});
      }
    }
    exact.insert(exact.end(), bounds.begin(), bounds.end());
    return exact;
  }

  [[nodiscard]] std::vector<Spread> grow(std::uint32_t seed) const {
    std::vector<Spread> cone(forms_.size());
    Cells spoilers;
    for (const Offsets& step : steps_from(seed)) {
      std::vector<Spread> wider = cone;
      for (std::size_t form = 0; form < forms_.size(); ++form) {
        const int change = value_of(forms_[form], step);
        wider[form] = {std::gcd(cone[form].modulus, change), cone[form].rises || change > 0,
                       cone[form].falls || change < 0};
      }
      if (wider != cone && is_pure(tests_of(seed, wider), spoilers)) cone = std::move(wider);
    }
    return cone;
  }

  [[nodiscard]] Cuts needed_tests(std::uint32_t seed, const std::vector<Spread>& cone) const {
    Cuts tests;
    Cells left = unwanted_;
    for (const Cut& test : tests_of(seed, cone)) {
      const auto fails = [&](std::uint32_t cell) { return !test.passes(seen(test.form, cell)); };
      if (std::erase_if(left, fails) > 0) tests.push_back(test);
    }
    for (auto i = std::ssize(tests); i-- > 0;) {
      const Cut test = *(tests.begin() + i);
      tests.erase(tests.begin() + i);
      const Cuts looser = loosened(test, tests);
      tests.insert(tests.begin() + i, looser.begin(), looser.end());
    }
    return tests;
  }

  /// What may stand for `test` beside the `others`.
  [[nodiscard]] Cuts loosened(Cut test, const Cuts& others) const {
    std::vector<int> banned;
    for (const std::uint32_t cell : passing(others, unwanted_))
      banned.push_back(seen(test.form, cell));
    if (banned.empty()) return {};
    if (test.kind == Cut::Kind::congruent) {
      for (int divisor = 2; divisor < test.modulus; ++divisor) {
        const Cut weaker{test.form, test.kind, test.value, divisor};
        const auto lets_in = [&](int value) { return weaker.passes(value); };
        if (test.modulus % divisor == 0 && std::none_of(banned.begin(), banned.end(), lets_in)) {
          return {weaker};
        }
      }
      return {test};
    }
    constexpr int endless = std::numeric_limits<int>::max();
    int low = -endless;
    int high = endless;
    for (const int value : banned) {
      if (value < test.value) low = std::max(low, value + 1);
      if (value > test.value) high = std::min(high, value - 1);
    }
    // A bound stays at a wanted cell: a gap in the table is no evidence.
    int least = test.value;
    int most = test.value;
    for (const std::uint32_t cell : passing(others, wanted_)) {
      const int value = seen(test.form, cell);
      if (value < low || value > high) continue;
      least = std::min(least, value);
      most = std::max(most, value);
    }
    if (test.kind == Cut::Kind::equal && least == most) return {test};
    Cuts bounds;
    if (low != -endless) bounds.push_back({test.form, Cut::Kind::at_least, least});
    if (high != endless) bounds.push_back({test.form, Cut::Kind::at_most, most});
    return bounds;
  }

  /// Large pieces first. One that adds only a cell or two is an exception, not a pattern.
  [[nodiscard]] std::vector<check::Conjunction> cover(std::vector<Piece> pieces) const {
    std::vector<check::Conjunction> result;
    std::vector<bool> covered(table_.labels.size());
    while (!pieces.empty()) {
      const auto largest = std::max_element(pieces.begin(), pieces.end(), [](auto& a, auto& b) {
        return a.cells.size() < b.cells.size();
      });
      if (largest->cells.size() > 2) {
        result.push_back(to_piece(largest->tests));
      } else {
        for (const std::uint32_t cell : largest->cells) result.push_back(single(cell));
      }
      for (const std::uint32_t cell : largest->cells) covered[cell] = true;
      for (Piece& piece : pieces) {
        std::erase_if(piece.cells, [&](std::uint32_t cell) { return covered[cell]; });
      }
      std::erase_if(pieces, [](const Piece& piece) { return piece.cells.empty(); });
    }
    return result;
  }

  [[nodiscard]] check::Conjunction single(std::uint32_t cell) const {
    check::Conjunction piece;
    const check::State state = table_.state_of(cell);
    for (std::size_t i = 0; i < state.size(); ++i) piece.zero.push_back(term(i, 1, -state[i]));
    return piece;
  }

  [[nodiscard]] check::Conjunction to_piece(const Cuts& tests) const {
    check::Conjunction piece;
    for (const Cut& test : tests) {
      const Affine excess = over_states(forms_[test.form], table_) - Affine{{}, test.value};
      switch (test.kind) {
        case Cut::Kind::equal: piece.zero.push_back(excess); break;
        case Cut::Kind::at_least: piece.non_negative.push_back(excess); break;
        case Cut::Kind::at_most: piece.non_negative.push_back(Integer(-1) * excess); break;
        case Cut::Kind::congruent:
          piece.quotients.push_back({excess, test.modulus});
          piece.zero.push_back(excess - term(table_.axes.size() + piece.hidden++, test.modulus));
      }
    }
    return piece;
  }

  const SampleTable& table_;
  std::int32_t label_;
  Budget& budget_;
  std::size_t width_;
  std::vector<Form> forms_;
  std::vector<int> offsets_;  // `width_` for each cell.
  Cells wanted_;              // Nearest first, like `unwanted_`.
  Cells unwanted_;
  int fewest_samples_ = 0;
};

}  // namespace

std::optional<std::vector<check::Conjunction>> learn_cones(const SampleTable& table,
                                                           std::int32_t label,
                                                           std::size_t most_pieces,
                                                           Budget& budget) {
  return ConeLearner(table, label, budget).run(most_pieces);
}

}  // namespace whowins::discover
