// Orthogonal least squares: take the term that explains the most of what is left, until nothing is.
// A term that was taken by mistake then has the factor 0. Floating point only suggests the factors,
// and the sum is tested in integers. Tested in tests/infer/.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "infer/fitting.hpp"

namespace whowins::infer {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void take_away(Vector& from, double factor, const Vector& part) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] -= factor * part[i];
}

class SumFitter {
 public:
  SumFitter(const Lesson& lesson, const std::vector<Term>& terms, const Mask& within,
            Budget& budget)
      : lesson_(lesson), terms_(terms), budget_(budget), one_{"1", 0, Column(lesson.size(), 1)} {
    for (std::size_t e = 0; e < lesson.size(); ++e) {
      if (is_in(within, e)) examples_.push_back(e);
    }
    // The latest examples are those that refuted a guess.
    constexpr std::size_t enough = 160;
    for (auto e = examples_.rbegin(); e != examples_.rend() && rows_.size() < enough; ++e) {
      rows_.push_back(*e);
      weights_.push_back(
          1 / (2 + bulk_of(lesson.examples[*e].values, lesson.variables).largest.to_double()));
    }
  }

  std::optional<Fit> run() {
    if (examples_.empty()) return Fit{"0"};
    if (is_exact({{&one_, answer(examples_[0])}}, 1))
      return Fit{std::to_string(answer(examples_[0])), 1};
    std::optional<Fit> best;
    budget_.tick(4 * std::ssize(terms_));
    for (const Term& term : terms_) {
      if (!is_exact({{&term, 1}}, 1)) continue;
      best = {term.text, term.cost};
      break;
    }
    constexpr int short_enough = 6;
    constexpr std::size_t fewest_terms = 60;
    constexpr std::size_t most_terms = 3840;

    // Among fewer terms there are fewer that mislead.
    for (std::size_t count = fewest_terms; !best || best->cost > short_enough; count *= 8) {
      const auto fit = by_least_squares(std::min(count, terms_.size()), 0);
      if (fit && (!best || fit->cost < best->cost)) best = fit;
      if (fit || count >= std::min(most_terms, terms_.size())) break;
    }
    if (best) return best;
    // With the simplest terms taken first, one more that completes the sum cannot be missed.
    constexpr std::size_t simplest = 16;
    const std::size_t most = examples_.size() == lesson_.size() ? terms_.size() : 2 * most_terms;
    return by_least_squares(std::min(most, terms_.size()), std::min(simplest, terms_.size()));
  }

 private:
  struct Part {
    const Term* term;
    std::int64_t factor;
  };

  [[nodiscard]] std::int64_t answer(std::size_t e) const {
    return lesson_.examples[e].answer.word();
  }

  [[nodiscard]] bool is_exact(const std::vector<Part>& parts, std::int64_t divisor) const {
    return std::ranges::all_of(examples_, [&](std::size_t e) {
      std::int64_t sum = 0;
      for (const Part& part : parts) sum += part.factor * part.term->values[e];
      return sum == divisor * answer(e);
    });
  }

  [[nodiscard]] Vector vector_of(FunctionRef<std::int64_t(std::size_t)> value_at) const {
    Vector values(rows_.size());
    for (std::size_t r = 0; r < rows_.size(); ++r)
      values[r] = weights_[r] * static_cast<double>(value_at(rows_[r]));
    return values;
  }

  std::optional<Fit> by_least_squares(std::size_t count, std::size_t given) {
    const std::size_t most_taken = 20 + given / 2;
    constexpr double nothing = 1e-12;
    std::vector<const Term*> offered{&one_};
    for (const Term& term : std::span(terms_).first(count)) offered.push_back(&term);
    const Reservation memory(budget_, "guessing a formula",
                             static_cast<double>(8 * count * rows_.size()));
    std::vector<Vector> left;  // What the terms that are taken do not explain of each.
    left.reserve(offered.size());
    for (const Term* term : offered)
      left.push_back(vector_of([&](std::size_t e) { return term->values[e]; }));
    Vector residue = vector_of([&](std::size_t e) { return answer(e); });
    std::vector<const Term*> taken;
    std::vector<Vector> axes;
    for (std::size_t next = 0; taken.size() < std::min(most_taken, rows_.size() / 3);) {
      budget_.tick(static_cast<std::int64_t>(count * rows_.size()));
      taken.push_back(offered[next]);
      Vector& axis = axes.emplace_back(left[next]);
      const double length = std::sqrt(dot(axis, axis));
      for (double& value : axis) value /= length;
      take_away(residue, dot(residue, axis), axis);
      const double unexplained = dot(residue, residue);
      if (unexplained < nothing) {
        std::vector<const Term*> spanned;
        for (std::size_t i = 0; i < left.size(); ++i) {
          take_away(left[i], dot(left[i], axis), axis);
          if (dot(left[i], left[i]) < nothing) spanned.push_back(offered[i]);
        }
        const auto first = shortened_sum(taken, axes);
        const auto second = by_cheapest_basis(spanned);
        return second && (!first || second->cost <= first->cost) ? second : first;
      }
      double best = 0;
      for (std::size_t i = 0; i < left.size(); ++i) {
        Vector& own = left[i];
        const double along = dot(own, axis);
        double size = 0;
        double shared = 0;
        for (std::size_t r = 0; r < own.size(); ++r) {
          own[r] -= along * axis[r];
          size += own[r] * own[r];
          shared += own[r] * residue[r];
        }
        // A cheap term is preferred to one that explains only a little more.
        const double merit =
            size < 1e-9 ? 0 : shared * shared / size * (1 - 0.01 * offered[i]->cost);
        if (merit > best * (1 + 1e-9)) std::tie(best, next) = std::pair(merit, i);
        if (i <= given && size >= 1e-9) std::tie(best, next) = std::pair(HUGE_VAL, i);
      }
      if (best == 0) break;
    }
    return std::nullopt;
  }

  /// The same sum may be spelled with cheaper terms, among those that it can itself express.
  [[nodiscard]] std::optional<Fit> by_cheapest_basis(
      const std::vector<const Term*>& spanned) const {
    std::vector<const Term*> taken;
    std::vector<Vector> axes;
    for (const Term* term : spanned) {
      Vector own = vector_of([&](std::size_t e) { return term->values[e]; });
      for (const Vector& axis : axes) take_away(own, dot(own, axis), axis);
      const double length = std::sqrt(dot(own, own));
      if (length < 1e-5) continue;
      for (double& value : own) value /= length;
      taken.push_back(term);
      axes.push_back(std::move(own));
    }
    return shortened_sum(taken, axes);
  }

  /// The factors by back substitution, since each term lies in the span of the axes up to its own.
  [[nodiscard]] std::optional<Fit> shortened_sum(const std::vector<const Term*>& taken,
                                                 const std::vector<Vector>& axes) const {
    constexpr std::int64_t largest_divisor = 4;
    constexpr double largest_factor = 1000;
    Vector residue = vector_of([&](std::size_t e) { return answer(e); });
    Vector factors(taken.size());
    for (std::size_t i = taken.size(); i-- > 0;) {
      const Vector own = vector_of([&](std::size_t e) { return taken[i]->values[e]; });
      factors[i] = dot(residue, axes[i]) / dot(own, axes[i]);
      if (!(std::abs(factors[i]) < largest_factor)) return std::nullopt;
      take_away(residue, factors[i], own);
    }
    for (std::int64_t divisor = 1; divisor <= largest_divisor; ++divisor) {
      std::vector<Part> parts;
      for (std::size_t i = taken.size(); i-- > 0;) {
        const std::int64_t factor = std::llround(factors[i] * static_cast<double>(divisor));
        if (factor != 0) parts.push_back({taken[i], factor});
      }
      if (is_exact(parts, divisor)) return written(std::move(parts), divisor);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fit> written(std::vector<Part> parts, std::int64_t divisor) const {
    constexpr int dearest = 40;
    std::ranges::stable_sort(parts, {}, [&](const Part& part) {
      return std::tuple(part.term == &one_, part.factor < 0, part.term->cost);
    });
    Fit fit;
    for (const auto& [term, factor] : parts) {
      fit.text += factor < 0 ? " - " : fit.text.empty() ? "" : " + ";
      const std::string size = std::to_string(std::abs(factor));
      fit.text += term == &one_ ? size : size == "1" ? term->text : size + "*" + term->text;
      fit.cost += term->cost + 1 + (size != "1");
    }
    fit.text = divisor == 1 ? "(" + fit.text + ")" : fmt::format("(({}) / {})", fit.text, divisor);
    return fit.cost <= dearest ? std::optional(fit) : std::nullopt;
  }

  const Lesson& lesson_;
  const std::vector<Term>& terms_;
  Budget& budget_;
  Term one_;
  std::vector<std::size_t> examples_;
  std::vector<std::size_t> rows_;  // The examples that least squares sees.
  Vector weights_;
};

}  // namespace

std::optional<Fit> fit_sum(const Lesson& lesson, const std::vector<Term>& terms, const Mask& within,
                           Budget& budget) {
  return SumFitter(lesson, terms, within, budget).run();
}

}  // namespace whowins::infer
