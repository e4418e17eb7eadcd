#pragma once

#include <stdexcept>
#include <string>

#include "rules/source_text.hpp"

namespace whowins::shape {

/// Why a fast engine does not apply, for `--explain`. It is no failure: the next engine is tried.
class Obstacle : public std::runtime_error {
 public:
  explicit Obstacle(const std::string& reason) : std::runtime_error(reason) {}
  Obstacle(const rules::Place& place, const std::string& reason)
      : Obstacle(place.source ? "line " + std::to_string(place.line()) + " " + reason
                              : "the rules' use of player " + reason) {}
};

}  // namespace whowins::shape
