#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "rules/bind.hpp"
#include "shape/linear_game.hpp"

namespace whowins::proof {

/// The symbolic parameters, in the order of `Rules::parameters`, and then a position.
using State = shape::Point;

/// What a proof is about: rules with some parameters put in, and the rest symbolic. It keeps the
/// readings of them that every method needs. For one thread at a time, as are its proofs.
class Subject {
 public:
  /// A list parameter that is left out takes its default, and it is an error if there is none.
  Subject(const rules::Rules& unbound, rules::Arguments arguments, Budget& budget);

  [[nodiscard]] const rules::Rules& unbound() const { return unbound_; }
  [[nodiscard]] const rules::Arguments& arguments() const { return arguments_; }
  /// With the arguments put in.
  [[nodiscard]] const rules::Rules& rules() const { return rules_; }
  [[nodiscard]] bool is_symbolic() const { return !rules_.parameters.empty(); }
  /// The names of a state's variables.
  [[nodiscard]] std::vector<std::string> names() const;

  /// What the ranges of the given parameters demand of the symbolic ones.
  [[nodiscard]] const std::vector<rules::Expr>& assumptions() const { return assumptions_; }
  /// The rules with the parameters of `state` put in too. Throws `rules::OutOfRange`.
  [[nodiscard]] rules::Rules bound_at(const State& state, Budget& budget) const;
  /// "K=2 n=5".
  [[nodiscard]] std::string describe(const State& state) const;

  /// An expression over a state. `origin` stands for the file in errors.
  rules::Expr parse(std::string_view text, const std::string& origin);
  Integer value(const rules::Expr& expr, const State& state, Budget& budget) const;

  /// Throws `shape::NotLinear`.
  const shape::LinearGame& linear(Budget& budget);
  /// True only if every play ends. Throws `shape::NotLinear`.
  bool always_ends(Budget& budget);

 private:
  rules::Rules unbound_;
  rules::Arguments arguments_;
  rules::Rules rules_;
  std::vector<rules::Expr> assumptions_;
  rules::Rules over_states_;  // For evaluating: its coordinates are the variables of a state.
  std::optional<shape::LinearGame> linear_;
  std::exception_ptr not_linear_;
  std::optional<bool> always_ends_;
};

using SharedSubject = std::shared_ptr<Subject>;

}  // namespace whowins::proof
