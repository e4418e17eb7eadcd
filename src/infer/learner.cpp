// Outcomes are conditions. A number is a sum of terms, or else is one of two sums by a condition.
// Tested in tests/infer/.
#include "infer/learner.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "infer/fitting.hpp"

namespace whowins::infer {
namespace {

struct Breadth {
  std::size_t combinations;
  std::size_t pairs;
  int atoms;
  /// How many conditions are tried for a number that has two cases.
  std::size_t cases;
};
constexpr std::array<Breadth, most_learning_effort + 1> breadths{
    {{600, 1500, 3, 0}, {9000, 15000, 5, 12}}};

class Learner {
 public:
  Learner(const Lesson& lesson, int effort, Budget& budget)
      : lesson_(lesson),
        breadth_(breadths.at(static_cast<std::size_t>(effort))),
        budget_(budget),
        terms_(lesson.size(), budget),
        all_(mask_of(lesson.size(), [](std::size_t) { return true; })) {
    add_all_terms(lesson, breadth_.combinations, terms_, budget);
  }

  std::optional<Learned> outcomes() {
    const Mask lost = with_answer(-1);
    const Mask drawn = with_answer(0);
    const auto lose = condition(all_, lost);
    if (count_of(drawn) == 0)
      return lose ? std::optional(Learned{{lose->text}, lose->cost}) : std::nullopt;
    if (lose) {
      const auto draw = condition(without(all_, lost), drawn);
      return draw ? std::optional(Learned{{lose->text, draw->text}, lose->cost + draw->cost})
                  : std::nullopt;
    }
    for (const Mask& first : {drawn, with_answer(1)}) {
      const auto outer = condition(all_, first);
      const auto inner = outer ? condition(without(all_, first), lost) : std::nullopt;
      if (!inner) continue;
      return Learned{{fmt::format("not ({}) and ({})", outer->text, inner->text),
                      first == drawn ? outer->text : "not (" + outer->text + ")"},
                     2 * outer->cost + inner->cost};
    }
    return std::nullopt;
  }

  std::optional<Learned> number() {
    std::optional<Fit> fit = sum(all_);
    if (!fit) fit = by_values();
    if (!fit) fit = by_cases();
    return fit ? std::optional(Learned{{.value = fit->text}, fit->cost}) : std::nullopt;
  }

 private:
  const Atoms& atoms() {
    return atoms_ ? *atoms_ : atoms_.emplace(lesson_, terms_.all(), breadth_.pairs, budget_);
  }
  [[nodiscard]] Mask with_answer(const Integer& answer) const {
    return mask_of(lesson_.size(),
                   [&](std::size_t e) { return lesson_.examples[e].answer == answer; });
  }
  static Mask without(Mask all, const Mask& part) {
    for (std::size_t w = 0; w < all.size(); ++w) all[w] &= ~part[w];
    return all;
  }
  std::optional<Fit> condition(const Mask& within, const Mask& wanted) {
    return fit_condition(atoms(), within, wanted, breadth_.atoms, budget_);
  }
  std::optional<Fit> sum(const Mask& within) {
    return fit_sum(lesson_, terms_.all(), within, budget_);
  }

  static Fit either(const Fit& test, const Fit& yes, const Fit& no) {
    return {fmt::format("({} ? {} : {})", test.text, yes.text, no.text),
            test.cost + yes.cost + no.cost};
  }

  /// One answer stands apart, such as 0 or -1. The rest are a sum, or another such answer.
  std::optional<Fit> by_values() {
    std::map<Integer, std::size_t> counts;
    for (const Example& example : lesson_.examples) ++counts[example.answer];
    for (const auto& [answer, count] : counts) {
      if (counts.size() > 3 && answer != 0 && answer != -1) continue;
      const Mask apart = with_answer(answer);
      const Mask rest = without(all_, apart);
      std::optional<Fit> other = sum(rest);
      if (!other && counts.size() == 3) {
        const Integer& second =
            (answer == counts.begin()->first ? *counts.rbegin() : *counts.begin()).first;
        const auto inner = condition(rest, with_answer(second));
        const auto third = sum(without(rest, with_answer(second)));
        if (inner && third) other = either(*inner, {second.to_string()}, *third);
      }
      if (const auto test = other ? condition(all_, apart) : std::nullopt) {
        return either(*test, {answer.to_string()}, *other);
      }
    }
    return std::nullopt;
  }

  std::optional<Fit> by_cases() {
    for (std::size_t atom = 0; atom < breadth_.cases && atom < atoms().size(); ++atom) {
      const Mask inside = atoms().where(atom, true, all_);
      const Mask outside = without(all_, inside);
      const bool is_most = count_of(inside) > count_of(outside);
      const auto most = sum(is_most ? inside : outside);
      const auto rest = most ? sum(is_most ? outside : inside) : std::nullopt;
      if (rest) return either({atoms().text(atom, is_most), atoms().cost(atom)}, *most, *rest);
    }
    return std::nullopt;
  }

  const Lesson& lesson_;
  Breadth breadth_;
  Budget& budget_;
  Terms terms_;
  std::optional<Atoms> atoms_;
  Mask all_;
};

}  // namespace

std::optional<Learned> learn(const Lesson& lesson, bool is_outcome, int effort, Budget& budget) {
  Learner learner(lesson, effort, budget);
  if (!is_outcome) return learner.number();
  // An outcome tells so little that a long condition may well fit by chance.
  constexpr int dearest = 32;
  const auto learned = learner.outcomes();
  return learned && learned->cost <= dearest ? learned : std::nullopt;
}

}  // namespace whowins::infer
