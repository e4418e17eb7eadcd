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

}  // namespace whowins::shape
