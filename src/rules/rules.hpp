#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/position.hpp"
#include "rules/problem.hpp"

namespace whowins::rules {

constexpr std::size_t max_coordinates = 16;

/// A `move`, `split` or `start` statement.
struct MoveRule {
  Place place;
  /// One expression for each coordinate of each part. A `move` has one part.
  std::vector<std::vector<Expr>> parts;
  std::vector<Clause> clauses;
  Expr gain{};  // Null for none.
  /// How many `times` each part is left. Empty if the statement never says.
  std::vector<Expr> counts{};

  [[nodiscard]] bool is_split() const { return parts.size() > 1 || !counts.empty(); }
  /// The targets, the counts, the gain and those of the clauses.
  [[nodiscard]] std::vector<Expr> expressions() const;
  void change_expressions(FunctionRef<Expr(const Expr&)> change);
  /// The memory of a copy, which shares the expressions.
  [[nodiscard]] double bytes() const;
};

struct Ending {
  Place place;
  Expr condition;
  /// For the player to move where the condition holds: `win by reaching` gives `lose`.
  /// `"A" wins if` is two endings, one for each value of `player`.
  Outcome outcome;
  /// For `"A" scores`, in place of the outcome: what the player to move collects.
  Expr score{};

  void change_expressions(FunctionRef<Expr(const Expr&)> change);
};

/// A `let` statement. Its body gets its types only where it is used.
struct Definition {
  std::vector<Slot> arguments;
  Expr body;
};

/// A checked game. It is ready to play once `bind` has left it no `parameters`.
struct Rules {
  std::string name;
  std::array<std::string, 2> players{"First", "Second"};
  std::vector<Declaration> parameters;  // Those with no value yet, in the order declared.
  /// Where `has_player`, the last is `player in 1..2`, and each move sets it to `3 - player`.
  /// So an engine needs no special case for it.
  std::vector<Declaration> coordinates;
  bool has_player = false;
  std::vector<MoveRule> moves;
  std::vector<Ending> endings;  // Tried in order, before any move.
  bool misere = false;

  // `bind` leaves these two as they were read, with every parameter still a variable.
  /// In a problem that has no `start` and reads every coordinate, it is those coordinates.
  std::optional<MoveRule> start;
  /// Null without `input`, `cases` or `method`.
  std::shared_ptr<const Problem> problem;

  std::vector<std::string> variable_names;  // By slot.
  Substitution parameter_values;            // What `bind` has put in, by slot.
  std::map<std::string, Definition> definitions;
  std::vector<std::string> warnings;
  /// What reading or binding them has charged to a budget, until the last copy goes.
  std::shared_ptr<const Reservation> memory;

  /// The coordinates that the user wrote: all but `player`.
  [[nodiscard]] std::size_t named_coordinates() const {
    return coordinates.size() - (has_player ? 1 : 0);
  }
  [[nodiscard]] bool has_splits() const;
  [[nodiscard]] bool has_scores() const;
  [[nodiscard]] bool has_list_coordinates() const;
  /// Those of the coordinates' limits, the moves and the endings.
  [[nodiscard]] std::vector<Expr> expressions() const;
  void change_expressions(FunctionRef<Expr(const Expr&)> change);
  /// The nodes of the moves and endings, with every `let` written out.
  [[nodiscard]] std::int64_t terms() const;
  /// The outcome for a player who has no move.
  [[nodiscard]] Outcome stuck_outcome() const { return misere ? Outcome::win : Outcome::lose; }
  /// Why no position of these rules has a Grundy value, if so.
  [[nodiscard]] std::optional<std::string> why_no_grundy() const;
  /// Why these rules cannot be played side by side, if so.
  [[nodiscard]] std::optional<std::string> why_no_sums() const;
};

/// The value of each coordinate, for as many as `position` holds.
std::vector<Datum> unpack(const Position& position, const Rules& rules);
/// The position with these values, of which it sorts those that are declared `sorted`.
Position pack(std::span<const Datum> values, const Rules& rules);

}  // namespace whowins::rules
