// The parameters are cut into a few classes. In each, it finds a sum of the position and a modulus
// such that the label depends only on the remainder. The remainders with one label are then fenced
// in by a few tests, chosen greedily from those that all of them pass.
// Tested in tests/proof/beyond_linear_test.cpp.

#include "discover/remainder_guess.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "core/number_theory.hpp"
#include "discover/small_forms.hpp"
#include "present/statement.hpp"

namespace whowins::discover {
namespace {

constexpr int largest_number = 8;
constexpr std::size_t most_tests = 3;
constexpr int most_fenced_values = 4;

struct Row {
  std::vector<int> state;
  std::int32_t label;
  int rest = 0;
};
using Rows = std::vector<Row>;

struct SmallSum {
  Form factors;
  int constant = 0;

  [[nodiscard]] int at(const Row& row) const { return value_of(factors, row.state) + constant; }
  [[nodiscard]] Affine affine() const { return {{factors.begin(), factors.end()}, constant}; }
};

int floor_rest(int number, int modulus) {
  return number - modulus * static_cast<int>(floor_divide(number, modulus));
}

/// Compares a row's remainder, or that by an `inner` modulus, with a `bound`.
struct RestTest {
  enum class Kind : std::uint8_t { equal, less, not_equal, at_least };
  const SmallSum* inner;
  Kind kind;
  const SmallSum* bound;

  [[nodiscard]] bool passes(const Row& row) const {
    const int rest = inner != nullptr ? row.rest % inner->at(row) : row.rest;
    const int limit = bound->at(row);
    return kind == Kind::equal       ? rest == limit
           : kind == Kind::less      ? rest < limit
           : kind == Kind::not_equal ? rest != limit
                                     : rest >= limit;
  }
};

/// A formula for the rows of one class: where they are lost, or their Grundy values.
class ClassGuess {
 public:
  ClassGuess(Rows rows, const std::vector<SmallSum>& of_parameters, check::Value value,
             const Names& names, Budget& budget)
      : rows_(std::move(rows)),
        bounds_(of_parameters),
        value_(value),
        names_(names),
        budget_(budget) {
    for (const SmallSum& sum : bounds_) {
      budget_.tick(std::ssize(rows_));
      const auto is_positive = [&](const Row& row) { return sum.at(row) >= 1; };
      if (sum.affine() != Affine::number(1) && std::ranges::all_of(rows_, is_positive))
        moduli_.push_back(&sum);
    }
  }

  std::optional<std::string> run(const std::vector<SmallSum>& dividends, std::size_t parameters) {
    for (const SmallSum* modulus : moduli_) {
      for (const SmallSum& dividend : dividends) {
        std::optional<Rows> rests = folded_rows(dividend, *modulus, parameters);
        if (!rests) continue;
        rest_ =
            factor_text(dividend.affine(), names_) + " % " + factor_text(modulus->affine(), names_);
        if (auto text = fit(std::move(*rests))) return text;
      }
    }
    return std::nullopt;
  }

 private:
  /// One for each remainder, if the labels depend on nothing else and most rows repeat another.
  std::optional<Rows> folded_rows(const SmallSum& dividend, const SmallSum& modulus,
                                  std::size_t parameters) {
    Rows rests;
    std::map<int, std::int32_t> labels;
    for (const Row& row : rows_) {
      budget_.tick(20);
      if (!rests.empty() &&
          !std::equal(row.state.begin(), row.state.begin() + static_cast<int>(parameters),
                      rests.back().state.begin())) {
        labels.clear();
      }
      const int rest = floor_rest(dividend.at(row), modulus.at(row));
      const auto [known, is_new] = labels.try_emplace(rest, row.label);
      if (known->second != row.label) return std::nullopt;
      if (is_new) rests.push_back({row.state, row.label, rest});
    }
    return 4 * rests.size() <= 3 * rows_.size() ? std::optional(std::move(rests)) : std::nullopt;
  }

  std::optional<std::string> fit(Rows rests) {
    if (value_ == check::Value::outcome) return fence(rests, label_of(Outcome::lose));
    const auto is_label = [&](FunctionRef<int(const Row&)> term) {
      return std::ranges::all_of(rests, [&](const Row& row) { return term(row) == row.label; });
    };
    if (is_label([](const Row& row) { return row.rest; })) return rest_;
    for (const SmallSum* by : moduli_) {
      const std::string text = factor_text(by->affine(), names_);
      if (is_label([&](const Row& row) { return row.rest % by->at(row); }))
        return rest_ + " % " + text;
      if (is_label([&](const Row& row) { return row.rest / by->at(row); }))
        return rest_ + " / " + text;
    }
    const std::int32_t largest = std::ranges::max(rests, {}, &Row::label).label;
    if (largest > most_fenced_values) return std::nullopt;
    std::string text;
    for (std::int32_t label = 0; label < largest; ++label) {
      const std::optional<std::string> test = fence(rests, label);
      if (!test) return std::nullopt;
      text += fmt::format("{} ? {} : ", *test, label);
      std::erase_if(rests, [&](const Row& row) { return row.label == label; });
    }
    return text + std::to_string(largest);
  }

  std::optional<std::string> fence(const Rows& rests, std::int32_t label) {
    Rows inside;
    Rows outside;
    for (const Row& row : rests) (row.label == label ? inside : outside).push_back(row);
    if (inside.empty() || outside.empty()) return inside.empty() ? "0 == 1" : check::always;
    const std::vector<RestTest> tests = passed_by(inside);
    check::Alternatives chosen;
    while (!outside.empty() && chosen.size() < most_tests) {
      const RestTest* best = nullptr;
      std::int64_t fewest = std::ssize(outside);
      for (const RestTest& test : tests) {
        budget_.tick(4 * std::ssize(outside));
        const auto left =
            std::ranges::count_if(outside, [&](const Row& row) { return test.passes(row); });
        if (left < fewest) best = &test, fewest = left;
      }
      if (best == nullptr) break;
      std::erase_if(outside, [&](const Row& row) { return !best->passes(row); });
      chosen.push_back(text_of(*best));
    }
    return outside.empty() ? std::optional(present::joined(chosen, " and ")) : std::nullopt;
  }

  std::vector<RestTest> passed_by(const Rows& rows) {
    using enum RestTest::Kind;
    std::vector<const SmallSum*> inners{nullptr};
    inners.insert(inners.end(), moduli_.begin(), moduli_.end());
    std::vector<RestTest> tests;
    for (const SmallSum* inner : inners) {
      for (const SmallSum& bound : bounds_) {
        for (const RestTest::Kind kind : {equal, less, not_equal, at_least}) {
          const RestTest test{inner, kind, &bound};
          // Only a plain remainder is worth an exception.
          if (kind == not_equal && inner != nullptr) continue;
          const auto passes = [&](const Row& row) { return budget_.tick(4), test.passes(row); };
          if (std::all_of(rows.rbegin(), rows.rend(), passes)) tests.push_back(test);
        }
      }
    }
    return tests;
  }

  [[nodiscard]] std::string text_of(const RestTest& test) const {
    constexpr std::array signs{"==", "<", "!=", ">="};
    return fmt::format(
        "{}{} {} {}", rest_,
        test.inner != nullptr ? " % " + factor_text(test.inner->affine(), names_) : "",
        signs.at(static_cast<std::size_t>(test.kind)), sum_text(test.bound->affine(), names_));
  }

  Rows rows_;
  const std::vector<SmallSum>& bounds_;
  std::vector<const SmallSum*> moduli_;
  check::Value value_;
  const Names& names_;
  Budget& budget_;
  std::string rest_;  // The remainder at hand, as text.
};

/// A way to cut up the parameters: by the remainder of a sum, or with no modulus by its sign.
struct ParameterCut {
  SmallSum sum;
  int modulus;

  [[nodiscard]] int class_of(const Row& row) const {
    return modulus > 0 ? floor_rest(sum.at(row), modulus) : std::clamp(sum.at(row), -1, 1);
  }
  [[nodiscard]] std::string test_for(const std::vector<int>& classes, const Names& names) const {
    if (modulus > 0) {
      const std::string rest = fmt::format("{} % {}", factor_text(sum.affine(), names), modulus);
      return classes.size() == 1 ? fmt::format("{} == {}", rest, classes[0])
                                 : fmt::format("{} in [{}]", rest, fmt::join(classes, ", "));
    }
    const std::map<std::vector<int>, const char*> signs{
        {{-1}, "<"}, {{0}, "=="}, {{1}, ">"}, {{-1, 0}, "<="}, {{0, 1}, ">="}, {{-1, 1}, "!="}};
    const std::vector<int> used = sum.affine().variables();
    return fmt::format("{} {} {}", names[used[0]], signs.at(classes), names[used[1]]);
  }
};

class RemainderGuess {
 public:
  RemainderGuess(const SampleTable& table, std::size_t parameters) : parameters_(parameters) {
    const std::size_t width = table.axes.size();
    for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
      if (table.labels[cell] < 0) continue;
      Row& row = rows_.emplace_back(Row{{}, table.labels[cell]});
      for (const Integer& value : table.state_of(cell))
        row.state.push_back(static_cast<int>(value.word()));
    }
    for (int number = 0; number <= largest_number; ++number) sums_.push_back({Form(width), number});
    cuts_.push_back({{Form(width)}, 1});
    for (const Form& form : small_forms(table)) {
      int weight = 0;
      for (const int factor : form) weight += std::abs(factor);
      if (weight <= 3) add(form, weight);
    }
    std::ranges::stable_sort(
        cuts_, {}, [](const ParameterCut& cut) { return cut.modulus > 0 ? cut.modulus : 3; });
  }

  std::optional<std::string> run(check::Value value, const Names& names, Budget& budget) {
    for (const ParameterCut& cut : cuts_) {
      std::map<int, Rows> classes;
      for (const Row& row : rows_) classes[cut.class_of(row)].push_back(row);
      if (classes.size() == 1 && cut.modulus != 1) continue;
      std::map<std::string, std::vector<int>> formulas;
      const auto is_fitted = [&](auto& entry) {
        const auto text = ClassGuess(std::move(entry.second), sums_, value, names, budget)
                              .run(dividends_, parameters_);
        if (text) formulas[*text].push_back(entry.first);
        return text.has_value();
      };
      if (!classes.empty() && std::ranges::all_of(classes, is_fitted))
        return joined(formulas, cut, names);
    }
    return std::nullopt;
  }

 private:
  void add(const Form& form, int weight) {
    const auto times = [&](int factor) {
      Form scaled = form;
      for (int& one : scaled) one *= factor;
      return scaled;
    };
    const auto is_zero = [](int factor) { return factor == 0; };
    if (!std::all_of(form.begin() + static_cast<int>(parameters_), form.end(), is_zero)) {
      for (const int shift : {0, 1, -1}) {
        if (weight <= 2) dividends_.insert(dividends_.end(), {{form, shift}, {times(-1), shift}});
      }
      return;
    }
    for (const int factor : {1, 2, -1}) {
      for (const int shift : {0, 1, -1, 2, 3}) sums_.push_back({times(factor), shift});
    }
    for (int modulus = 2; modulus <= 4 && weight == 1; ++modulus)
      cuts_.push_back({{form}, modulus});
    if (weight == 2 && std::ranges::count(form, -1) == 1) cuts_.push_back({{form}, 0});
  }

  static std::string joined(const std::map<std::string, std::vector<int>>& formulas,
                            const ParameterCut& cut, const Names& names) {
    std::vector<std::pair<std::string, std::vector<int>>> cases(formulas.begin(), formulas.end());
    std::ranges::stable_sort(cases, {}, [](const auto& one) { return one.second.size(); });
    std::string text;
    for (const auto& [formula, classes] : std::span(cases).first(cases.size() - 1)) {
      const bool needs_brackets = formula.find('?') != std::string::npos;
      text += fmt::format("{} ? {} : ", cut.test_for(classes, names),
                          needs_brackets ? "(" + formula + ")" : formula);
    }
    return text + cases.back().first;
  }

  std::size_t parameters_;
  Rows rows_;
  std::vector<SmallSum> sums_;  // Numbers, and then sums of the parameters.
  std::vector<SmallSum> dividends_;
  std::vector<ParameterCut> cuts_;
};

}  // namespace

SampleTable tabulate_for_remainders(const Study& subject, check::Value value, int effort,
                                    const Budget& budget) {
  const std::size_t parameters = subject.rules().parameters.size();
  const int small = (parameters == 1 ? 14 : parameters == 2 ? 9 : 4) * (2 + effort) / 2;
  std::vector<int> radii(parameters, small);
  const std::size_t coordinates = subject.rules().named_coordinates();
  radii.resize(subject.names().size(), small * (coordinates == 1 ? 5 : coordinates == 2 ? 2 : 1));
  Budget brief = budget.with_steps((effort + 1) * Budget::steps_in_a_second / 8);
  return tabulate(subject, value, nearest_corner(subject), radii, brief);
}

std::optional<check::LinearSolution> guess_remainders(const SampleTable& table, check::Value value,
                                                      const Names& names, std::size_t parameters,
                                                      Budget& budget) {
  const auto is_far = [](const SampleTable::Axis& axis) { return axis.centre.bit_length() > 20; };
  if (std::ranges::any_of(table.axes, is_far)) return std::nullopt;
  const std::optional<std::string> text =
      RemainderGuess(table, parameters).run(value, names, budget);
  if (!text) return std::nullopt;
  return value == check::Value::grundy ? check::LinearSolution{.grundy = *text}
                                       : check::LinearSolution{.cases = {{{*text}}}};
}

}  // namespace whowins::discover
