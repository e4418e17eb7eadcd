#pragma once

#include <memory>
#include <optional>

#include "infer/example.hpp"
#include "infer/question.hpp"
#include "rules/bind.hpp"
#include "stress/inputs.hpp"

namespace whowins::infer {

using Change = FunctionRef<rules::Expr(const rules::Expr&)>;

/// How large the values that are drawn may be.
struct Size {
  std::int64_t length;
  std::int64_t numbers;
};

/// A function from some variables to an answer, which can be tried but not looked into.
class Box {
 public:
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  virtual ~Box() = default;

  /// In which a formula is read.
  [[nodiscard]] const rules::Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  /// Among the variables.
  [[nodiscard]] std::size_t place_of(const rules::Declaration& name) const;

  /// Valid values, if this try finds some. If `is_full`, they are as large as they may be.
  std::optional<Values> draw(Size size, bool is_full, stress::Random& random, Budget& budget);
  /// The same after one small change.
  std::optional<Values> nudged(Values values, stress::Random& random, Budget& budget);

  /// The example with these values, and then some of what play leads to, where losses are less
  /// rare. None if the values are out of range. Throws at a limit, and where the rules fail.
  virtual std::vector<Example> solve(const Values& values, stress::Random& random,
                                     Budget& budget) = 0;
  /// The box in which each expression that the answer depends on is changed.
  [[nodiscard]] virtual std::unique_ptr<Box> changed(Change change) const = 0;

 protected:
  /// The variables are what `rules.problem` reads for one case.
  explicit Box(rules::Rules rules);

  [[nodiscard]] Values values_in(const problem::Input& input) const;
  [[nodiscard]] problem::Input input_with(const Values& values) const;

  rules::Rules rules_;
  stress::InputMaker maker_;

 private:
  void resize(std::size_t list, std::vector<Datum> items, Values& values) const;

  std::vector<Variable> variables_;
  std::vector<const stress::Demands*> fields_;  // For each variable.
};

/// The rules with the arguments put in, to which it adds the default of each list that has one.
rules::Rules with_given(const rules::Rules& unbound, rules::Arguments& arguments, Budget& budget);

/// From the parameters that stay symbolic and a position to its result. `promise` is a condition
/// that the positions meet, or empty. The rules must outlive it.
std::unique_ptr<Box> game_box(const rules::Rules& unbound, const rules::Arguments& arguments,
                              Result result, const std::string& promise, Budget& budget);

/// From one case of a problem's input to the answer to this question.
std::unique_ptr<Box> problem_box(const rules::Rules& rules, const Question& question);

}  // namespace whowins::infer
