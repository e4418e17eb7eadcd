#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "stress/drawing.hpp"

namespace whowins::stress {

/// A whole input that `read_input` and `require_promises` accept.
struct ValidInput {
  problem::Input values;
  std::string text;
  /// How many numbers and characters it has, and the sum of their absolute values.
  std::int64_t items = 0;
  Integer magnitude{};
};

/// Makes inputs for a problem from its declarations. The rules must outlive it.
class InputMaker {
 public:
  /// An input gets no more cases once it holds so many numbers and characters.
  static constexpr std::int64_t most_items = 1'000'000;

  explicit InputMaker(const rules::Rules& rules) : rules_(rules), fields_(demands_of(rules)) {}

  [[nodiscard]] const rules::Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Demands>& fields() const { return fields_; }

  /// One try, with a reach for each of `fields`, and as near to so many cases as is allowed.
  std::optional<ValidInput> draw(const std::vector<Reach>& reaches, std::int64_t cases, Style style,
                                 Random& random, Budget& budget);
  /// At the declared limits, or as near as it can. Throws `why_none()` if it finds none.
  ValidInput largest(Random& random, Budget& budget, std::int64_t cases = most_items);
  /// Sets the count of cases, and gives the input as it is read back, if it is valid.
  std::optional<ValidInput> checked(problem::Input input, Budget& budget);
  std::optional<ValidInput> checked(std::string text, Budget& budget);
  /// The same, once each value is cut to its limits and put in its shape.
  std::optional<ValidInput> fitted(problem::Input input, Budget& budget);
  /// Names the `require` or the declaration that has been in the way most often.
  [[nodiscard]] Error why_none() const;

  /// No reach is further.
  static Reach unlimited();
  /// With a value of 0 for each field.
  [[nodiscard]] problem::Record blank(bool is_header) const;
  [[nodiscard]] Room room_of(const Demands& field, problem::Names& names) const {
    return {field.declared(), names, rules_.problem->method.has_value()};
  }

 private:
  std::optional<problem::Record> draw_record(bool is_header, const std::vector<Reach>& reaches,
                                             std::int64_t& cases, Style style,
                                             problem::Names& names, Random& random, Budget& budget);
  void blame(const rules::Place& place, std::string_view cause);

  const rules::Rules& rules_;
  std::vector<Demands> fields_;
  /// By message, how often each has stopped a try.
  std::map<std::string, std::pair<int, std::optional<Error>>> obstacles_;
};

/// In the judge's format, laid out as judges do.
std::string text_of(const problem::Input& input, const rules::Problem& problem);

}  // namespace whowins::stress
