#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/position.hpp"
#include "rules/expression.hpp"

namespace whowins::rules {

constexpr std::size_t max_coordinates = 16;

/// A parameter or a coordinate. The ends of its range may use earlier names.
struct Declaration {
  std::string name;
  Slot slot = 0;
  Place place{};
  Expr lowest{};   // Null when that end is open.
  Expr highest{};  // Likewise.
  bool is_list = false;
  Expr default_value{};
};

/// A `move` or `split` statement.
struct MoveRule {
  Place place;
  /// One expression for each coordinate of each part. A `move` has one part.
  std::vector<std::vector<Expr>> parts;
  std::vector<Clause> clauses;

  /// The memory of a copy, which shares the expressions.
  [[nodiscard]] double bytes() const;
};

struct Ending {
  Place place;
  Expr condition;
  /// For the player to move where the condition holds: `win by reaching` gives `lose`.
  /// `"A" wins if` is two endings, one for each value of `player`.
  Outcome outcome;
};

/// A `let` statement.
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
  /// The nodes of the moves and endings, with every `let` written out.
  [[nodiscard]] std::int64_t terms() const;
  /// The outcome for a player who has no move.
  [[nodiscard]] Outcome stuck_outcome() const { return misere ? Outcome::win : Outcome::lose; }
  /// Why no position of these rules has a Grundy value, if so.
  [[nodiscard]] std::optional<std::string> why_no_grundy() const;
  /// Why these rules cannot be played side by side, if so.
  [[nodiscard]] std::optional<std::string> why_no_sums() const;
};

}  // namespace whowins::rules
