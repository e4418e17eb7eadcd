#pragma once

#include <string>

#include "plan/trial.hpp"
#include "rules/expression.hpp"

namespace whowins::shape {

/// The rules do not have the shape that a method needs.
class Obstacle : public plan::Declined {
 public:
  explicit Obstacle(const std::string& reason) : Declined(reason) {}
  Obstacle(const rules::Place& place, const std::string& reason)
      : Obstacle(place.source ? "line " + std::to_string(place.line()) + " " + reason
                              : "the rules' use of player " + reason) {}
};

/// Throws `Obstacle` if the node or one of its operands has an operation that shape/ and kernel/
/// have not been taught. Whatever walks an expression there calls this first, so a new operation of
/// the language is left to the reference engine and is never mistaken for another.
void require_known(const rules::Node& node);

}  // namespace whowins::shape
