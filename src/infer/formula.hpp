#pragma once

#include <optional>
#include <string>

#include "infer/example.hpp"
#include "rules/evaluator.hpp"

namespace whowins::infer {

/// In the rule language: `value`, or else outcomes. The player to move loses where `lose` holds,
/// elsewhere draws where `draw` does, and otherwise wins.
struct Formula {
  std::string lose{};
  std::string draw{};  // It may be empty.
  std::string value{};
};

/// A formula as the plain evaluator reads it, which is all that a test of it trusts.
class Predictor {
 public:
  /// Throws if it cannot be read. `value_origin` stands for the file in errors about `value`.
  Predictor(const Formula& formula, rules::Rules rules, const std::vector<Variable>& variables,
            const std::string& value_origin, Budget& budget);

  /// As `Example::answer`. Throws an `Error` of kind `bad_input` where a calculation fails.
  Integer answer(const Values& values);
  /// With only the brackets that are needed.
  [[nodiscard]] Formula tidied() const;

 private:
  rules::Rules rules_;
  const std::vector<Variable>& variables_;
  rules::Expr lose_;
  rules::Expr draw_;
  rules::Expr value_;
  rules::Evaluator evaluator_;
};

}  // namespace whowins::infer
