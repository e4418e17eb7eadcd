// Why finitely many rows prove a period.
//
// Past the start, the table gives the same label to two parts a period apart. So if each move of a
// position is a move of the position a period before, but for one part moved by a period, and the
// other way round, then both see the same labels: if one is consistent, so is the other. The table
// names the row from which that holds for ever, and the rows below it are checked one by one.
// Where play always ends, only the true labels are consistent everywhere.
//
// For a subtraction game this is the window as long as the largest move, and for an octal game it
// is the theorem of Guy and Smith (1956), with its bound derived rather than assumed. Tested in
// tests/proof/period_test.cpp.

#include "check/period_conditions.hpp"

#include <algorithm>
#include <numeric>

#include "check/split_table.hpp"
#include "rules/evaluator.hpp"

namespace whowins::check {
namespace {

/// More parts than this are taken only in the order written.
constexpr std::size_t most_parts_to_reorder = 4;

IntegerSet in_any_order(const IntegerSet& relation, std::size_t size) {
  std::vector<std::size_t> order(relation.variables() / size);
  std::iota(order.begin(), order.end(), 0);
  IntegerSet all = relation;
  while (order.size() <= 1 + most_parts_to_reorder &&
         std::next_permutation(order.begin() + 1, order.end())) {
    std::vector<Affine> image;
    for (const std::size_t part : order) {
      for (std::size_t i = 0; i < size; ++i) image.push_back(term(part * size + i));
    }
    all = all | relation.preimage(image);
  }
  return all;
}

/// `set` with the heap of the position that begins at variable `first` moved on by so many rows.
IntegerSet moved(const IntegerSet& set, const Strip& strip, std::size_t first, std::int64_t rows) {
  return set.shifted(first + strip.heap, Affine::number(rows * strip.direction));
}

IntegerSet from_row(const IntegerSet& set, const Strip& strip, std::size_t first,
                    std::int64_t row) {
  return set.where({.non_negative = {strip.row_form(first) - row}});
}

/// The moves of `own` that `other` lacks, even with one part moved on by `rows`, past the start.
IntegerSet unmatched(IntegerSet own, const IntegerSet& other, const PeriodicTable& table,
                     std::int64_t rows) {
  const std::size_t size = table.strip.sizes.size();
  const std::int64_t least = table.start + std::max<std::int64_t>(-rows, 0);
  for (std::size_t first = size; first < own.variables(); first += size) {
    own = own - moved(from_row(other, table.strip, first, least), table.strip, first, rows);
  }
  return own - other;
}

class LabelChecker {
 public:
  LabelChecker(const rules::Rules& rules, const PeriodicTable& table, Budget& budget)
      : rules_(rules), table_(table), evaluator_(rules, budget) {}

  bool is_consistent(std::int64_t cell) {
    const Position position = table_.strip.position_at(cell);
    const PeriodicTable::Label label = table_.at(position);
    if (!evaluator_.in_range(position)) {
      return cell >= std::ssize(table_.labels) || label == PeriodicTable::outside;
    }
    if (label == PeriodicTable::outside) return false;
    if (const auto ending = evaluator_.ending(position)) return table_.outcome_of(label) == *ending;
    if (table_.value() == Value::grundy) return is_least_missing(position, label);
    return table_.outcome_of(label) == best_outcome(position);
  }

 private:
  bool is_least_missing(const Position& position, PeriodicTable::Label value) {
    // The last entry stands for all larger values.
    seen_.assign(static_cast<std::size_t>(value) + 2, 0);
    evaluator_.for_each_move(position, [&](const Parts& parts) {
      PeriodicTable::Label total = 0;
      for (const Position& part : parts) total ^= table_.at(part);
      seen_[std::min(static_cast<std::size_t>(total), seen_.size() - 1)] = 1;
      return Next::proceed;
    });
    return std::find(seen_.begin(), seen_.end(), 0) - seen_.begin() == value;
  }

  Outcome best_outcome(const Position& position) {
    std::optional<Outcome> best;
    evaluator_.for_each_move(position, [&](const Parts& parts) {
      const Outcome theirs = table_.outcome_of(table_.at(parts[0]));
      best = theirs == Outcome::lose   ? Outcome::win
             : theirs == Outcome::draw ? Outcome::draw
                                       : best.value_or(Outcome::lose);
      return best == Outcome::win ? Next::stop : Next::proceed;
    });
    return best.value_or(rules_.stuck_outcome());
  }

  const rules::Rules& rules_;
  const PeriodicTable& table_;
  rules::Evaluator evaluator_;
  std::vector<std::uint8_t> seen_;
};

/// How many of the first `rows` a `SplitTable` confirms. The evaluator judges the others.
std::int64_t rows_confirmed(const LinearGame& game, const rules::Rules& rules,
                            const PeriodicTable& table, std::int64_t rows, Budget& budget) {
  if (!SplitTable::fits(game, table.strip)) return 0;
  SplitTable truth(game, rules, budget);
  truth.set_mask(table.rare_mask);
  for (std::int64_t row = 0, stored = 0; row < rows; ++row) {
    if (!truth.grow() || truth.values().back() != table.labels[stored]) return row;
    if (++stored == table.rows()) stored = table.start;
  }
  return rows;
}

/// Every state has a cell, and every stored cell a label.
void require_fit(const LinearGame& game, const PeriodicTable& table) {
  const Strip& strip = table.strip;
  if (game.precision.is_on()) throw Rejected("a period needs linear rules");
  if (game.parameters > 0) throw Rejected("a period needs values for all parameters");
  if (strip.heap >= game.coordinates || strip.corner.size() != game.coordinates ||
      strip.sizes.size() != game.coordinates || strip.sizes[strip.heap] != 1 ||
      std::abs(strip.direction) != 1) {
    throw Rejected("the table does not have the coordinates of the game");
  }
  Conjunction inside{.non_negative = {strip.row_form(0)}};
  Integer phases = 1;
  for (std::size_t i = 0; i < game.coordinates; ++i) {
    phases *= std::max<std::int64_t>(strip.sizes[i], 0);
    if (i == strip.heap) continue;
    inside.non_negative.push_back(term(i, 1, -strip.corner[i]));
    inside.non_negative.push_back(term(i, -1, strip.corner[i] + strip.sizes[i] - 1));
  }
  if (phases < 1 || phases > Strip::most_phases ||
      !game.domain.is_subset_of(game.domain.where(inside))) {
    throw Rejected("the rows of the table do not hold every position");
  }
  const auto is_label = [&](PeriodicTable::Label label) {
    const int most =
        table.value() == Value::grundy ? PeriodicTable::most_grundy : int(Outcome::draw);
    return PeriodicTable::outside <= label && label <= most;
  };
  if (table.start < 0 || table.period < 1 || !std::ranges::all_of(table.labels, is_label) ||
      std::ssize(table.labels) != (Integer(table.start) + table.period) * phases) {
    throw Rejected("the values do not fill the start and one period");
  }
}

}  // namespace

MovesByParts moves_by_parts(const LinearGame& game) {
  MovesByParts moves{{1, game.moves}};
  for (const IntegerSet& split : game.splits) {
    const std::size_t parts = split.variables() / game.coordinates - 1;
    IntegerSet& all = moves.try_emplace(parts, split.none()).first->second;
    all = (all | in_any_order(split, game.coordinates)).simplified();
  }
  return moves;
}

IntegerSet unrepeated_states(const LinearGame& game, const MovesByParts& moves,
                             const PeriodicTable& table) {
  const Strip& strip = table.strip;
  const auto a_period_before = [&](const IntegerSet& set) {
    return moved(set, strip, 0, table.period);
  };
  IntegerSet faults = game.domain.none();
  for (const IntegerSet* kind :
       {&game.playing, &game.over_lost, &game.over_won, &game.over_drawn}) {
    faults = faults | (*kind - a_period_before(*kind));
  }
  for (const auto& [parts, now] : moves) {
    const IntegerSet before = a_period_before(now);
    const IntegerSet different =
        unmatched(now, before, table, table.period) | unmatched(before, now, table, -table.period);
    faults = faults | different.without(game.coordinates, parts * game.coordinates);
  }
  return from_row(faults & game.domain, strip, 0, table.rows());
}

MovesByParts check_solution(const PeriodicTable& table, Subject& subject, const LinearGame& game,
                            Budget& budget) {
  require_fit(game, table);
  if (subject.rules().has_splits() && table.value() != Value::grundy) {
    throw Rejected("only Grundy values can follow a split");
  }
  const Strip& strip = table.strip;
  if (table.checked_rows > 4 * PeriodicTable::most_cells / strip.phases()) {
    throw BadWitness("it asks for too many rows to be checked");
  }
  const std::int64_t rows = std::max(table.checked_rows, table.rows());
  LabelChecker checker(subject.rules(), table, budget);
  const std::int64_t cells = rows * strip.phases();
  for (std::int64_t cell = rows_confirmed(game, subject.rules(), table, rows, budget); cell < cells;
       ++cell) {
    budget.tick();
    if (checker.is_consistent(cell)) continue;
    const State where = strip.position_at(cell);
    throw Rejected("the value does not follow from the moves at " + subject.describe(where), where);
  }
  MovesByParts moves = moves_by_parts(game);
  if (rows != table.checked_rows ||
      !from_row(unrepeated_states(game, moves, table), strip, 0, rows).is_empty()) {
    throw BadWitness("it is not shown that the rules repeat with this period");
  }
  return moves;
}

}  // namespace whowins::check
