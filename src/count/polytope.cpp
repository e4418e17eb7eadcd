// Sums over the integer points of a polytope, from the generating functions of its cones.
//
// Give the point p the monomial y^row(p) x^h(p), for a linear height h that is level along no edge.
// A cone is then its apex's monomial over a product of (1 - y^a x^b). The powers of y are folded as
// the bins repeat, and x is 1 + u. Each cone has a pole at u = 0, but their sum is
//
//     (the number of points) + (the sum of their heights) u + ...
//
// for each row. Two heights that differ by the weight give the sum of that.
// Tested in tests/count/polytope_test.cpp.
#include "count/polytope.hpp"

#include <map>
#include <numeric>
#include <random>
#include <span>

#include "count/cones.hpp"

namespace whowins::count {
namespace {

constexpr std::int64_t steps_for_a_term = 15;

/// Constraints, and the forms that must follow when the variables change.
struct System {
  std::size_t dimension;
  std::vector<Affine> zero;
  std::vector<Affine> non_negative;
  Affine row;
  Affine weight;

  void change(FunctionRef<void(Affine&)> edit) {
    for (Affine& form : zero) edit(form);
    for (Affine& form : non_negative) edit(form);
    edit(row);
    edit(weight);
  }

  /// Euclid's algorithm on the variables leaves one in the last equation, and that one goes.
  bool solve_last() {
    const Vector& factors = zero.back().coefficients;
    const std::vector<int> used = zero.back().variables();
    for (std::size_t k = 1; k < used.size(); ++k) {
      while (factors[used[k]] != 0) {
        const Integer times = factors[used[0]] / factors[used[k]];
        change([&](Affine& form) {
          form.coefficients[used[0]] -= times * form.coefficients[used[k]];
          std::swap(form.coefficients[used[0]], form.coefficients[used[k]]);
        });
      }
    }
    const Affine equation = zero.back();
    zero.pop_back();
    if (used.empty()) return equation.constant == 0;
    if (equation.constant % equation.at(used[0]) != 0) return false;
    const Integer value = -equation.constant / equation.at(used[0]);
    change([&](Affine& form) {
      form.constant += value * form.coefficients[used[0]];
      form.coefficients.erase(form.coefficients.begin() + used[0]);
    });
    --dimension;
    return true;
  }

  /// Keeps the tightest of parallel walls, and notes opposite ones that touch as an equation.
  bool tighten() {
    std::map<Vector, Integer> walls;
    for (Affine& form : non_negative) {
      Integer common;
      for (const Integer& factor : form.coefficients) common = gcd(common, factor);
      if (common == 0 && form.constant < 0) return false;
      if (common == 0) continue;
      for (Integer& factor : form.coefficients) factor = factor / common;
      Integer& kept = walls.try_emplace(form.coefficients, form.constant / common).first->second;
      kept = std::min(kept, form.constant / common);
    }
    non_negative.clear();
    for (const auto& [factors, constant] : walls) {
      const Affine& form = non_negative.emplace_back(Affine{factors, constant});
      const auto opposite = walls.find((-1 * form).coefficients);
      if (opposite == walls.end()) continue;
      if (opposite->second + constant < 0) return false;
      if (opposite->second + constant == 0) zero.push_back(form);
    }
    return true;
  }

  /// Leaves no equation. False if there is plainly no point.
  bool simplify() {
    change([&](Affine& form) { form.coefficients.resize(dimension); });
    do {
      while (!zero.empty()) {
        if (!solve_last()) return false;
      }
      if (!tighten()) return false;
    } while (!zero.empty());
    return true;
  }
};

/// The first coefficients of a series in u.
using Series = std::vector<mpz_class>;
using SeriesView = std::span<mpz_class>;

Series power_of_x(const Integer& exponent, std::size_t terms) {
  Series series(terms, 1);
  const mpz_class top = exponent.to_mpz();
  for (unsigned k = 1; k < terms; ++k) series[k] = series[k - 1] * (top - (k - 1)) / k;
  return series;
}

void add_product(SeriesView sum, std::span<const mpz_class> a, const Series& b) {
  for (std::size_t i = 0; i < sum.size(); ++i) {
    if (a[i] == 0) continue;
    for (std::size_t j = 0; i + j < sum.size(); ++j)
      mpz_addmul(sum[i + j].get_mpz_t(), a[i].get_mpz_t(), b[j].get_mpz_t());
  }
}

/// One cone's function, times a power of u and a `denominator`: a series for each row.
class Folded {
 public:
  Folded(const Bins& bins, std::size_t terms, Budget& budget)
      : start_(bins.start),
        rows_(std::ssize(bins.by_row)),
        terms_(terms),
        budget_(budget),
        memory_(budget, "counting", 96.0 * static_cast<double>(bins.by_row.size() * terms)),
        cells_(bins.by_row.size() * terms),
        spare_(terms) {}

  void set(const Integer& row, const Integer& height) {
    for (mpz_class& cell : cells_) cell = 0;
    std::ranges::copy(power_of_x(height, terms_), at(fold(row)).begin());
    denominator = 1;
  }

  /// Multiplies by u / (1 - y^rise x^height), where `rise` is not negative.
  void spread(const Integer& rise, const Integer& height) {
    const std::int64_t period = rows_ - start_;
    const std::int64_t stride = (rise % period).word();
    const std::int64_t cycles = std::gcd(stride, period);
    const Series pole = pole_of(height * (period / cycles));
    const Series step = power_of_x(height, terms_);
    for (std::int64_t row = 0; row < start_; ++row) {
      tick();
      if (rise == 0) {
        multiply(at(row), pole);
      } else {
        add_product(at(fold(rise + row)), at(row), step);
        rescale(at(row));
      }
    }
    const auto next = [&](std::int64_t row) { return start_ + (row - start_ + stride) % period; };
    Series round(terms_);
    for (std::int64_t first = start_; first < start_ + cycles; ++first) {
      // Once round the cycle gives the last row's series, and once more gives the others.
      std::ranges::copy(at(first), round.begin());
      for (std::int64_t row = next(first); row != first; row = next(row)) {
        tick();
        multiply(round, step);
        for (std::size_t k = 0; k < terms_; ++k) round[k] += at(row)[k];
      }
      multiply(round, pole);
      SeriesView before = round;
      for (std::int64_t left = period / cycles, row = first; left > 0; --left, row = next(row)) {
        tick();
        rescale(at(row));
        add_product(at(row), before, step);
        before = at(row);
      }
    }
    denominator *= scale_;
  }

  SeriesView at(std::int64_t row) { return SeriesView(cells_).subspan(row * terms_, terms_); }

  mpz_class denominator;

 private:
  [[nodiscard]] std::int64_t fold(const Integer& row) const {
    return row < rows_ ? row.word() : start_ + ((row - start_) % (rows_ - start_)).word();
  }

  void tick() {
    const auto limbs = static_cast<std::int64_t>(mpz_size(scale_.get_mpz_t()));
    budget_.tick((steps_for_a_term + limbs) * std::ssize(spare_) * std::ssize(spare_));
  }

  /// u / (1 - x^exponent), times a new `scale_` that clears its fractions.
  Series pole_of(const Integer& exponent) {
    const Series below = power_of_x(exponent, terms_ + 1);
    mpz_pow_ui(scale_.get_mpz_t(), below[1].get_mpz_t(), terms_);
    Series pole(terms_);
    pole[0] = -scale_;
    for (std::size_t n = 0; n < terms_; ++n) {
      for (std::size_t k = 1; k <= n; ++k) pole[n] -= below[k + 1] * pole[n - k];
      pole[n] /= below[1];
    }
    tick();
    return pole;
  }

  void multiply(SeriesView series, const Series& factor) {
    for (mpz_class& cell : spare_) cell = 0;
    add_product(spare_, series, factor);
    for (std::size_t k = 0; k < terms_; ++k) series[k].swap(spare_[k]);
  }

  /// Multiplies by `scale_` and u.
  void rescale(SeriesView series) const {
    for (std::size_t k = terms_; k-- > 1;) series[k] = series[k - 1] * scale_;
    series[0] = 0;
  }

  std::int64_t start_;
  std::int64_t rows_;
  std::size_t terms_;
  Budget& budget_;
  Reservation memory_;
  Series cells_;
  Series spare_;
  mpz_class scale_;
};

/// A height that is level along no edge, with or without the weight added.
Affine height_for(const std::vector<Cone>& cones, const System& system, Budget& budget) {
  for (std::uint64_t spread = 16;; spread += spread / 2) {
    std::mt19937_64 random(spread);
    Affine height{Vector(system.dimension)};
    for (Integer& factor : height.coefficients)
      factor = static_cast<std::int64_t>(random() % spread);
    const auto is_level = [&](const Vector& edge) {
      budget.tick(steps_for_a_term * std::ssize(edge));
      const Integer rise = dot(height.coefficients, edge);
      return rise == 0 || rise + dot(system.weight.coefficients, edge) == 0;
    };
    const auto fails = [&](const Cone& cone) { return std::ranges::any_of(cone.edges, is_level); };
    if (std::ranges::none_of(cones, fails)) return height;
  }
}

/// Turns round the edges that lead to lower rows, since 1 / (1 - z) is -(1 / z) / (1 - 1 / z).
void point_upwards(Cone& cone, const Affine& row) {
  for (Vector& edge : cone.edges) {
    if (dot(row.coefficients, edge) >= 0) continue;
    cone.sign = -cone.sign;
    for (std::size_t i = 0; i < edge.size(); ++i) {
      edge[i] = -edge[i];
      cone.apex[i] += edge[i];
    }
  }
}

}  // namespace

check::Conjunction with_quotients_shown(const check::Conjunction& piece, std::size_t variables) {
  check::Conjunction shown{.zero = piece.zero, .non_negative = piece.non_negative};
  for (std::size_t k = 0; k < piece.hidden; ++k) {
    const auto& [dividend, divisor] = piece.quotients.at(k);
    const Affine rest = dividend - term(variables + k, divisor);
    shown.non_negative.insert(shown.non_negative.end(), {rest, -1 * rest + (divisor - 1)});
  }
  return shown;
}

void add_up(const check::Conjunction& piece, std::size_t variables, const Affine& weight,
            const Bins& bins, std::vector<Integer>& sums, Budget& budget) {
  const check::Conjunction shown = with_quotients_shown(piece, variables);
  System system{variables + piece.hidden, shown.zero, shown.non_negative, bins.row, weight};
  system.non_negative.push_back(bins.row);
  budget.tick(20 * steps_for_a_term * std::ssize(system.non_negative));
  if (!system.simplify()) return;
  std::vector<Cone> cones = cones_of(system.non_negative, system.dimension, budget);
  if (cones.empty()) return;

  const std::size_t order = system.dimension;
  const bool varies = !system.weight.is_constant();
  const Affine plain = height_for(cones, system, budget);
  budget.expect(static_cast<double>(cones.size() * bins.by_row.size()) * steps_for_a_term *
                static_cast<double>(order * (order + 1) * (order + 1)));
  Folded folded(bins, order + (varies ? 2 : 1), budget);
  std::vector<mpq_class> totals(sums.size());
  Series parts(sums.size());
  const auto add = [&](const Cone& cone, const Affine& height, int by_heights,
                       const mpz_class& by_points) {
    const Affine& row = system.row;
    folded.set(dot(row.coefficients, cone.apex) + row.constant,
               dot(height.coefficients, cone.apex));
    for (const Vector& edge : cone.edges)
      folded.spread(dot(row.coefficients, edge), dot(height.coefficients, edge));
    for (std::int64_t i = 0; i < std::ssize(bins.by_row); ++i) {
      if (bins.by_row[i] == Bins::none) continue;
      parts[bins.by_row[i]] += by_points * folded.at(i)[order];
      if (varies) parts[bins.by_row[i]] += by_heights * folded.at(i)[order + 1];
    }
    for (std::size_t bin = 0; bin < parts.size(); ++bin) {
      if (parts[bin] == 0) continue;
      budget.tick(20 * steps_for_a_term);
      mpq_class share(cone.sign * parts[bin], folded.denominator);
      share.canonicalize();
      totals[bin] += share;
      parts[bin] = 0;
    }
  };
  for (Cone& cone : cones) {
    point_upwards(cone, system.row);
    add(cone, plain, -1, system.weight.constant.to_mpz());
    if (varies) add(cone, plain + system.weight, 1, 0);
  }
  for (std::size_t bin = 0; bin < sums.size(); ++bin) sums[bin] += Integer(totals[bin].get_num());
}

}  // namespace whowins::count
