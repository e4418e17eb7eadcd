#include "check/linear_game.hpp"

namespace whowins::check {
namespace {

using rules::Op;

IntegerSet within_range(const rules::Declaration& declared, const std::vector<rules::Slot>& slots,
                        IntegerSet where) {
  const rules::Expr self = rules::variable(declared.slot);
  if (declared.lowest) {
    where = read_condition(rules::make(Op::less_equal, {declared.lowest, self}), slots, where);
  }
  if (declared.highest) {
    where = read_condition(rules::make(Op::less_equal, {self, declared.highest}), slots, where);
  }
  return where;
}

IntegerSet read_move(const LinearGame& game, const rules::MoveRule& move, const IntegerSet& open) {
  std::vector<rules::Expr> targets;
  for (const auto& part : move.parts) targets.insert(targets.end(), part.begin(), part.end());
  IntegerSet relation = read_values(targets, move.clauses, game.slots, open);
  for (std::size_t part = 1; part <= move.parts.size(); ++part) {
    const IntegerSet in_range = game.domain.with_free(game.parameters, part * game.coordinates);
    relation = relation & in_range.with_free(in_range.variables(),
                                             relation.variables() - in_range.variables());
  }
  return relation.simplified();
}

/// Adds the statement's moves from `open`, and returns the states that it gives a move.
IntegerSet add_moves(LinearGame& game, const rules::MoveRule& move, const IntegerSet& open,
                     const Subject& subject) {
  try {
    const IntegerSet relation = read_move(game, move, open);
    if (move.parts.size() > 1) {
      game.splits.push_back(relation);
    } else {
      game.moves = game.moves | relation;
    }
    return relation.without(game.width(), relation.variables() - game.width());
  } catch (const NotLinear& first) {
    if (!game.precision.is_on() || subject.rules().has_splits()) throw;
    try {
      game.enclosures.emplace_back(move, Atoms(subject, game.precision), open, game.domain);
    } catch (const NotLinear&) {
      throw first;
    }
  }
  if (!subject.rules().misere) return open;
  const Enclosure& moves = game.enclosures.back();
  const std::size_t own = moves.given.variables();
  return moves.surely_in(moves.inner_moves().without(own, game.coordinates), game.width());
}

}  // namespace

IntegerSet LinearGame::outer_moves() const {
  IntegerSet all = moves;
  for (const Enclosure& enclosure : enclosures) all = all | enclosure.outer_moves();
  return all;
}

IntegerSet LinearGame::where(const rules::Expr& condition) const {
  return read_condition(condition, slots, domain);
}

IntegerSet LinearGame::graph(const rules::Expr& expr) const {
  return read_values({expr}, {}, slots, domain);
}

IntegerSet LinearGame::moves_to(const IntegerSet& targets) const {
  return moves.with_free(moves.variables(), targets.variables() - width()) &
         targets.with_free(parameters, coordinates);
}

IntegerSet LinearGame::before(const IntegerSet& targets) const {
  return moves_to(targets).without(width(), coordinates);
}

LinearGame read_linear_game(const Subject& subject, Budget& budget, Precision precision) {
  const rules::Rules& rules = subject.rules();
  const auto context = std::make_shared<SetContext>();
  const SetContext::Watch watch(*context, budget);
  LinearGame game{.parameters = rules.parameters.size(),
                  .coordinates = rules.coordinates.size(),
                  .precision = precision};
  if (precision.reach > Precision::most_reach || precision.modulus < 1 ||
      precision.modulus > Precision::most_modulus) {
    throw Rejected("the precision is out of range");
  }
  std::vector<rules::Declaration> declared = rules.parameters;
  declared.insert(declared.end(), rules.coordinates.begin(), rules.coordinates.end());
  for (const rules::Declaration& name : declared) game.slots.push_back(name.slot);
  game.domain = IntegerSet::of(context, game.width(), {});
  for (const rules::Declaration& parameter : rules.parameters) {
    game.domain = within_range(parameter, game.slots, game.domain);
  }
  for (const rules::Expr& assumption : subject.assumptions()) game.domain = game.where(assumption);
  for (const rules::Declaration& coordinate : rules.coordinates) {
    game.domain = within_range(coordinate, game.slots, game.domain);
  }

  game.playing = game.over_lost = game.over_won = game.over_drawn = game.domain.none();
  const auto finish = [&](Outcome outcome, const IntegerSet& states) {
    IntegerSet& over = outcome == Outcome::lose  ? game.over_lost
                       : outcome == Outcome::win ? game.over_won
                                                 : game.over_drawn;
    over = (over | states).simplified();
  };
  IntegerSet open = game.domain;
  for (const rules::Ending& ending : rules.endings) {
    game.endings.push_back(read_condition(ending.condition, game.slots, open));
    finish(ending.outcome, game.endings.back());
    open = (open - game.endings.back()).simplified();
  }

  game.moves = game.domain.none().with_free(game.width(), game.coordinates);
  for (const rules::MoveRule& move : rules.moves) {
    game.playing = (game.playing | add_moves(game, move, open, subject)).simplified();
  }
  if (!game.enclosures.empty() &&
      !game.outer_moves().without(game.width(), game.coordinates).is_subset_of(game.playing)) {
    throw NotLinear("under misere, the facts do not tell which positions have a move");
  }
  finish(rules.stuck_outcome(), open - game.playing);
  return game;
}

void require_none(const IntegerSet& faults, std::string_view what, const Subject& subject) {
  if (faults.is_empty()) return;
  const State where = faults.smallest_point().value();
  throw Rejected(std::string(what) + " at " + subject.describe(where), where);
}

}  // namespace whowins::check
