#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/budget.hpp"
#include "infer/example.hpp"
#include "rules/rules.hpp"

/// The numbers of which formulas are made: one for each way to behave on some examples.
namespace whowins::infer {

/// No example to learn from has a larger number, so that the terms' values are small.
constexpr std::int64_t largest_learned = 1 << 12;

/// Something that the rules work out from one number or character.
struct Property {
  static constexpr std::string_view placeholder = "\n";
  /// In the rule language, with the `placeholder` for the item.
  std::string pattern;
  bool is_of_text;
  /// With the item in this slot of these rules.
  rules::Expr body;
  rules::Slot item;
  std::shared_ptr<const rules::Rules> names;
};

/// What a formula is to be learned from.
struct Lesson {
  std::vector<Variable> variables;
  std::vector<Example> examples{};
  /// The small numbers that the rules name.
  std::set<std::int64_t> constants{};
  /// The names that a formula cannot give to its own loops.
  std::set<std::string> taken{};
  std::vector<Property> properties{};

  [[nodiscard]] std::size_t size() const { return examples.size(); }
};

/// A value for each example.
using Column = std::vector<std::int32_t>;

struct Term {
  /// In the rule language, and fit to be an operand.
  std::string text;
  /// About the number of ideas in it.
  int cost = 0;
  Column values{};
  /// Terms that differ only in a name or a letter share it, and are worth comparing. 0 for none.
  std::size_t kind = 0;
  /// Its text is a condition.
  bool is_test = false;
};

/// A term has this value where it has none.
constexpr std::int64_t undefined = INT64_MIN;

/// Rounds down, as the rules do. The divisor is positive.
constexpr std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0);
}
constexpr std::int64_t floor_remainder(std::int64_t a, std::int64_t b) {
  return a % b + (a % b < 0 ? b : 0);
}

class Terms {
 public:
  Terms(std::size_t examples, Budget& budget)
      : budget_(budget), memory_(budget, "guessing a formula"), scratch_(examples) {}

  /// Keeps it unless it is constant, is somewhere undefined or large, or behaves as a cheaper one.
  void add(int cost, FunctionRef<std::int64_t(std::size_t)> value_at,
           FunctionRef<std::string()> text, std::size_t kind = 0, bool is_test = false);
  /// The cheapest first.
  void sort();

  [[nodiscard]] const std::vector<Term>& all() const { return terms_; }

 private:
  Budget& budget_;
  Reservation memory_;
  Column scratch_;
  std::vector<Term> terms_;
  std::unordered_map<std::uint64_t, std::size_t> by_behaviour_;
};

/// What is worth dividing by or comparing with: small constants, and the numbers of the lesson.
std::vector<Term> amounts_of(const Lesson& lesson);

/// Sums, counts, extremes and so on of the lesson's lists, and of lists that are made of those.
void add_list_terms(const Lesson& lesson, Terms& terms, Budget& budget);

/// All of those, and the cheapest `combinations` of them and of the numbers. The cheapest first.
void add_all_terms(const Lesson& lesson, std::size_t combinations, Terms& terms, Budget& budget);

}  // namespace whowins::infer
