#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/affine.hpp"
#include "rules/bind.hpp"

namespace whowins::check {

/// The symbolic parameters, in the order of `Rules::parameters`, and then a position.
using State = std::vector<Integer>;

/// What is to be proved. A proof of Grundy values gives the outcomes too.
enum class Value : std::uint8_t { outcome, grundy };

/// A certificate does not prove what it says, for this reason.
class Rejected : public Error {
 public:
  explicit Rejected(const std::string& reason, std::optional<State> state = std::nullopt)
      : Error(Kind::bad_input, reason), where(std::move(state)) {}

  /// A small state at which a condition fails, where one is known.
  std::optional<State> where;
};

/// A witness is missing or does not serve, so the solution itself may still be true.
class BadWitness : public Rejected {
 public:
  using Rejected::Rejected;
};

/// What a proof is about: rules with some parameters put in, and the rest symbolic. For one thread
/// at a time, as are its proofs.
class Subject {
 public:
  /// A list parameter that is left out takes its default, and it is an error if there is none.
  /// Rules that are not plain (see `rules::Features`) throw an `Error` of kind `limit`.
  Subject(const rules::Rules& unbound, rules::Arguments arguments, Budget& budget);

  [[nodiscard]] const rules::Rules& unbound() const { return unbound_; }
  [[nodiscard]] const rules::Arguments& arguments() const { return arguments_; }
  /// With the arguments put in.
  [[nodiscard]] const rules::Rules& rules() const { return rules_; }
  /// The same game played on states: the symbolic parameters are coordinates that never change.
  [[nodiscard]] const rules::Rules& over_states() const { return over_states_; }
  /// What the ranges of the given parameters demand of the symbolic ones.
  [[nodiscard]] const std::vector<rules::Expr>& assumptions() const { return assumptions_; }
  [[nodiscard]] bool is_symbolic() const { return !rules_.parameters.empty(); }
  /// The names of a state's variables.
  [[nodiscard]] std::vector<std::string> names() const;
  /// "K=2 n=5".
  [[nodiscard]] std::string describe(const State& state) const;

  /// An expression over a state. `origin` stands for the file in errors.
  rules::Expr parse(std::string_view text, const std::string& origin, Budget budget = Budget());
  Integer value(const rules::Expr& expr, const State& state, Budget& budget) const;
  /// Whether the state lies in the declared ranges, and meets the assumptions.
  bool has(const State& state, Budget& budget) const;
  /// The expression as a sum of a state's variables, if it is plainly one.
  [[nodiscard]] std::optional<Affine> as_sum(const rules::Expr& expr) const;

 private:
  rules::Rules unbound_;
  rules::Arguments arguments_;
  rules::Rules rules_;
  rules::Rules over_states_;
  std::vector<rules::Expr> assumptions_;
  std::shared_ptr<const Reservation> lists_memory_;
};

using SharedSubject = std::shared_ptr<Subject>;

}  // namespace whowins::check
