#pragma once

#include "emit/model.hpp"

namespace whowins::emit {

/// A move whose targets are an unbroken stretch of one line, as far as that is in range.
struct Ray {
  /// What is added to one target to give the next.
  std::vector<Integer> direction;
  /// Before the loop: they do not depend on its variable.
  std::vector<Clause> clauses;
  Clause loop;
  /// With the `let` names after the loop written out.
  std::vector<Expr> target;

  /// The target for this value of the loop's variable.
  [[nodiscard]] Expr at(std::size_t coordinate, const Expr& value) const {
    return substitute(target[coordinate], {{loop.slot, value}});
  }
};

/// `facts` are of a position in play.
std::optional<Ray> ray_of(const Model& model, const rules::MoveRule& move, Facts facts);

/// About how many of the positions near this one lose, at most: on a ray that begins next door, no
/// two do.
double share_of_losses(const Model& model, Facts facts);

}  // namespace whowins::emit
