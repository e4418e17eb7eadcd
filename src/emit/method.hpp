#pragma once

#include "emit/estimate.hpp"

namespace whowins::proof {
class Proof;
}

/// The ways to find the value of a position. Each writes `Value value_of(COORDINATES)`, for
/// positions in range, and offers nothing if the rules are not of its shape.
namespace whowins::emit {

/// What is to be found.
struct Goal {
  enum class Kind : std::uint8_t { outcome, turns, score, grundy };
  Kind kind;
  /// Where the xor of Grundy values will not do, a sum is one position. The method then also writes
  /// `add_parts(Position&, Part, copies)` and `Value search(Position)`.
  bool is_whole_sum = false;

  [[nodiscard]] std::string type(const Model& model) const;
  [[nodiscard]] double bytes(const Model& model) const;
  /// The value where play stops with this outcome, and where there is no move.
  [[nodiscard]] std::string ended(Outcome outcome) const;
  [[nodiscard]] std::string stuck(const Model& model) const;
  /// What a move is worth to the mover, for any kind but `grundy`.
  [[nodiscard]] std::string by_moving(const std::string& target, const std::string& gain) const;
  /// Statements that return the value where an ending holds. Afterwards the writer knows that none
  /// does.
  std::string endings(const Model& model, Writer& writer) const;
};

struct MethodText {
  std::string code;
  /// Statements that forget what was found, for a case with another game.
  std::string reset{};
  /// Definitions that use none of the rest of the program.
  std::string support{};
  /// Where Grundy values may not fit in an `int`, as a proof's may not: a bound on them.
  std::optional<Integer> largest_grundy{};
};

struct Method {
  std::string name;
  /// Completes "Method: ...".
  std::string description;
  std::function<Estimate(const Scenario&)> estimate;
  std::function<MethodText(Writer&)> write;
  /// Such an estimate is slow and no bound, so it is asked for only if nothing else fits.
  bool is_by_trial = false;
  /// A sentence on where the program may stop without an answer.
  std::string caveat{};
  /// That on which it rests, if any.
  std::shared_ptr<const proof::Proof> proof{};
};

/// All that a method is given. It outlives the method.
struct Task {
  const Model& model;
  Goal goal;
  Budget& budget;
};

/// Whether the rules may fail at some position within the bounds of play.
bool can_fail_in_play(const Task& task);

std::vector<Method> table_methods(const Task& task);
std::vector<Method> backward_methods(const Task& task);
std::vector<Method> line_methods(const Task& task);
/// Searches of the positions that are reached. The last can hold any game.
std::vector<Method> reach_methods(const Task& task);
/// A proof is sought up to this effort of the prover's.
std::optional<Method> proof_method(const Task& task, int effort);

}  // namespace whowins::emit
