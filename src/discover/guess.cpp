// Each guess tries a small family of formulas against the table, the simplest first. A wrong one
// nearly always fails within a few cells. Tested in tests/proof/linear_test.cpp.

#include "discover/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/number_theory.hpp"
#include "discover/cone_learner.hpp"
#include "discover/small_forms.hpp"
#include "present/statement.hpp"

namespace whowins::discover {
namespace {

using check::LinearSolution;

constexpr std::array<std::size_t, 3> most_pieces{24, 80, 200};

struct Sample {
  SampleTable::Offsets at;
  std::int32_t label;
};

std::vector<Sample> samples_of(const SampleTable& table) {
  std::vector<Sample> samples;
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    if (table.labels[cell] >= 0) samples.push_back({table.offsets_of(cell), table.labels[cell]});
  }
  return samples;
}

int remainder(int a, int modulus) {
  return a - modulus * static_cast<int>(floor_divide(a, modulus));
}

std::vector<Form> with_negatives(std::vector<Form> forms) {
  for (std::size_t i = 0, count = forms.size(); i < count; ++i) {
    Form negative = forms[i];
    for (int& factor : negative) factor = -factor;
    forms.push_back(std::move(negative));
  }
  return forms;
}

std::string remainder_text(Affine sum, int modulus, const Names& names) {
  sum.constant = sum.constant % modulus;
  return fmt::format("{} % {}", factor_text(sum, names), modulus);
}

/// `(form + shift) / divisor`, or that by `modulus` where the values are bounded.
std::optional<std::string> one_form(const SampleTable& table, const std::vector<Sample>& samples,
                                    int largest, const Names& names, Budget& budget) {
  constexpr int largest_divisor = 12;
  const int modulus = largest + 1;
  for (int divisor = 1; divisor <= largest_divisor; ++divisor) {
    for (const Form& form : with_negatives(small_forms(table))) {
      const int least = samples[0].label * divisor - value_of(form, samples[0].at);
      for (int shift = least; shift < least + divisor; ++shift) {
        const auto fits = [&](bool wraps) {
          return std::all_of(samples.begin(), samples.end(), [&](const Sample& sample) {
            budget.tick();
            const auto value =
                static_cast<int>(floor_divide(value_of(form, sample.at) + shift, divisor));
            return (wraps ? remainder(value, modulus) : value) == sample.label;
          });
        };
        if (!fits(true)) continue;
        const Affine sum = over_states(form, table) + Affine{{}, shift};
        const std::string by = divisor == 1 ? "" : fmt::format(" / {}", divisor);
        if (!fits(false)) return remainder_text(sum, modulus * divisor, names) + by;
        return divisor == 1 ? sum_text(sum, names) : factor_text(sum, names) + by;
      }
    }
  }
  return std::nullopt;
}

/// One heap whose values, after a start, grow by a fixed amount over each period.
std::optional<std::string> by_remainders(const SampleTable& table, const Names& names) {
  constexpr int longest_period = 24;
  constexpr int longest_start = 12;
  const std::vector<std::int32_t>& g = table.labels;
  const SampleTable::Axis& axis = table.axes[0];
  if (axis.low != 0 || *std::min_element(g.begin(), g.end()) < 0) return std::nullopt;
  const auto at = [&](int n) { return g[static_cast<std::size_t>(n)]; };
  for (int period = 1; period <= longest_period && longest_start + 8 * period < axis.high;
       ++period) {
    int start = axis.high - 2 * period + 1;
    const auto is_steady = [&](int n) { return at(n) + at(n + 2 * period) == 2 * at(n + period); };
    while (start > 0 && is_steady(start - 1)) --start;
    if (start > longest_start) continue;
    std::string text;
    for (int n = 0; n < start + period; ++n) {
      const Integer heap = axis.centre + n;
      if (n < start) {
        text += fmt::format("{} == {} ? {} : ", names[0], heap.to_string(), at(n));
        continue;
      }
      const int growth = at(n + period) - at(n);
      const Integer shared = gcd(Integer(growth), Integer(period));
      const Integer divisor = period / shared;
      const Affine sum = term(0, growth / shared, at(n) * divisor - growth / shared * heap);
      const std::string value = divisor == 1
                                    ? sum_text(sum, names)
                                    : factor_text(sum, names) + " / " + divisor.to_string();
      if (n == start + period - 1) return text + value;
      text += fmt::format("{} % {} == {} ? {} : ", names[0], period, (heap % period).to_string(),
                          value);
    }
  }
  return std::nullopt;
}

std::optional<std::string> by_values(const SampleTable& table, int largest, const Names& names,
                                     int effort, Budget& budget) {
  constexpr int most_values = 8;
  if (largest >= most_values) return std::nullopt;
  std::string text;
  for (int value = 0; value < largest; ++value) {
    const auto pieces =
        learn_cones(table, value, most_pieces.at(static_cast<std::size_t>(effort)), budget);
    if (!pieces) return std::nullopt;
    if (pieces->empty()) continue;
    text +=
        fmt::format("{} ? {} : ", present::joined(condition_text(*pieces, names), " or "), value);
  }
  return text + std::to_string(largest);
}

std::optional<LinearSolution> guess_grundy(const SampleTable& table, const Names& names, int effort,
                                           Budget& budget) {
  const std::vector<Sample> samples = samples_of(table);
  if (samples.empty()) return std::nullopt;
  const int largest = *std::max_element(table.labels.begin(), table.labels.end());
  std::optional<std::string> text =
      largest == 0 ? "0" : one_form(table, samples, largest, names, budget);
  if (!text) text = by_values(table, largest, names, effort, budget);
  if (!text && table.axes.size() == 1) text = by_remainders(table, names);
  if (!text) return std::nullopt;
  return LinearSolution{.grundy = *text};
}

}  // namespace

std::optional<LinearSolution> guess_linear(const SampleTable& table, check::Value value,
                                           const Names& names, int effort, Budget& budget) {
  if (value == check::Value::grundy) return guess_grundy(table, names, effort, budget);
  const auto case_of = [&](Outcome outcome) -> std::optional<LinearSolution::Case> {
    const auto pieces = learn_cones(table, label_of(outcome),
                                    most_pieces.at(static_cast<std::size_t>(effort)), budget);
    if (!pieces) return std::nullopt;
    return LinearSolution::Case{condition_text(*pieces, names), outcome};
  };
  LinearSolution solution;
  for (const Outcome outcome : {Outcome::lose, Outcome::draw}) {
    const auto one = case_of(outcome);
    if (!one) return std::nullopt;
    if (!one->where.empty()) solution.cases.push_back(*one);
  }
  return solution;
}

std::optional<LinearSolution> guess_symbolic_remainder(const SampleTable& table, check::Value value,
                                                       const Names& names, std::size_t parameters,
                                                       Budget& budget) {
  const std::vector<Sample> samples = samples_of(table);
  if (samples.empty()) return std::nullopt;
  const auto split = static_cast<std::ptrdiff_t>(parameters);
  const auto is_zero = [](int factor) { return factor == 0; };
  const std::vector<Form> forms = small_forms(table);
  const auto at_centre = [&](const Form& form) {
    return static_cast<int>(-over_states(form, table).constant.word());
  };
  // The remainder is tested against a number, or against a parameter.
  struct Bound {
    Form form;
    int shift;
    bool is_upper;
  };
  std::vector<Bound> bounds{{Form(names.size()), 0, false}};
  for (std::size_t i = 0; i < parameters && value == check::Value::outcome; ++i) {
    bounds.push_back({Form(names.size()), 0, true});
    bounds.back().form[i] = 1;
    bounds.back().shift = at_centre(bounds.back().form);
  }
  std::vector<Form> dividends = forms;
  std::erase_if(dividends,
                [&](const Form& f) { return std::all_of(f.begin() + split, f.end(), is_zero); });
  std::vector<Form> moduli;
  for (Form form : forms) {
    if (!std::all_of(form.begin() + split, form.end(), is_zero)) continue;
    moduli.push_back(form);
    for (int& factor : form) factor *= 2;
    moduli.push_back(form);
  }
  constexpr std::array<int, 5> shifts{0, 1, -1, 2, -2};
  for (const Form& dividend : with_negatives(dividends)) {
    for (const Form& modulus : moduli) {
      for (const Bound& bound : bounds) {
        for (std::size_t both = 0; both < shifts.size() * shifts.size(); ++both) {
          const int added = shifts[both / shifts.size()] + at_centre(dividend);
          const int extra = shifts[both % shifts.size()] + at_centre(modulus);
          const auto fits = [&](const Sample& sample) {
            budget.tick();
            const int by = value_of(modulus, sample.at) + extra;
            if (by < 1) return false;
            const int left = remainder(value_of(dividend, sample.at) + added, by);
            if (value == check::Value::grundy) return left == sample.label;
            const bool lost =
                bound.is_upper ? left < value_of(bound.form, sample.at) + bound.shift : left == 0;
            return sample.label == label_of(lost ? Outcome::lose : Outcome::win);
          };
          if (!std::all_of(samples.rbegin(), samples.rend(), fits)) continue;
          const auto text_of = [&](const Form& form, int shift) {
            return factor_text(over_states(form, table) + Affine{{}, shift}, names);
          };
          const bool is_test_of_zero = value == check::Value::outcome && !bound.is_upper;
          std::set<Integer> quotients;
          for (const Sample& sample : samples) {
            if (is_test_of_zero && sample.label != label_of(Outcome::lose)) continue;
            quotients.emplace(floor_divide(value_of(dividend, sample.at) + added,
                                           value_of(modulus, sample.at) + extra));
          }
          if (quotients.empty()) return LinearSolution{};
          std::string left = text_of(dividend, added) + " % " + text_of(modulus, extra);
          // With one quotient, the table shows a difference and no remainder.
          if (quotients.size() == 1) {
            const Affine rest =
                over_states(dividend, table) + Affine{{}, added} -
                *quotients.begin() * (over_states(modulus, table) + Affine{{}, extra});
            if (is_test_of_zero) {
              return LinearSolution{.cases = {{{sum_text({rest.coefficients, 0}, names) +
                                                " == " + (-rest.constant).to_string()}}}};
            }
            left = sum_text(rest, names);
          }
          if (value == check::Value::grundy) return LinearSolution{.grundy = left};
          const std::string test =
              bound.is_upper ? " < " + text_of(bound.form, bound.shift) : " == 0";
          return LinearSolution{.cases = {{{left + test}}}};
        }
      }
    }
  }
  return std::nullopt;
}

Claim claim_of(const LinearSolution& guess, Study& subject) {
  if (!guess.grundy.empty()) return {.grundy = subject.parse(guess.grundy, "a guess")};
  Claim claim{.lose = rules::number(0)};
  for (const LinearSolution::Case& one : guess.cases) {
    (one.outcome == Outcome::lose ? claim.lose : claim.draw) =
        subject.parse(present::joined(one.where, " or "), "a guess");
  }
  return claim;
}

}  // namespace whowins::discover
