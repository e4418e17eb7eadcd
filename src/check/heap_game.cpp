// If each move reads one item and puts others in its place, the items are independent games, and
// the list has the xor of their Grundy values (Sprague, 1935; Grundy, 1939). A heap with no move
// has value 0, so it may also be dropped, and an ending changes nothing if it holds only when no
// heap has a move. Tested in tests/proof/lists_test.cpp.

#include "check/heap_game.hpp"

#include <algorithm>

#include "check/set_context.hpp"

namespace whowins::check {
namespace {

[[noreturn]] void no_sum(const rules::Place& place, std::string_view cause) {
  throw NotLinear(place.describe("note", fmt::format("the list is no sum of heaps: {}", cause)));
}

/// A condition on a list that implies that `term` is 0 for every item, if it is never negative.
struct AllZero {
  Expr term;
  bool is_exact = true;
  bool fails_on_nothing = false;
};

std::optional<AllZero> as_all_zero(const Expr& test, bool holds, const ListNames& names) {
  const std::vector<Expr>& operands = test->operands;
  if (names.is_sum_of_rest(*test))
    return holds ? std::nullopt : std::optional(AllZero{operands[0]});
  if (test->op == Op::logical_not) return as_all_zero(operands[0], !holds, names);
  if (rules::is_comparison(test->op) && is_the_number(operands[1], 0)) {
    const bool says_zero = test->op == Op::equal || test->op == Op::less_equal;
    if (!says_zero && test->op != Op::greater && test->op != Op::not_equal) return std::nullopt;
    return says_zero == holds && names.is_sum_of_rest(*operands[0])
               ? as_all_zero(operands[0], false, names)
               : std::nullopt;
  }
  // This is how `ListReader` writes a test of `max`.
  const bool guards_max = test->op == Op::choice && operands[2]->op == Op::divide &&
                          is_the_number(operands[2]->operands[1], 0);
  if (!holds || (test->op != Op::logical_and && !guards_max)) return std::nullopt;
  std::optional<AllZero> found = as_all_zero(operands[guards_max ? 1 : 0], true, names);
  if (found) *found = {found->term, false, found->fails_on_nothing || guards_max};
  return found;
}

class HeapReader {
 public:
  HeapReader(const LocalRules& local, HeapGame& game, Budget& budget)
      : local_(local),
        list_(local.list()),
        game_(game),
        heap_(rules::variable(local.names.picked[0])),
        watch_(*context_, budget) {}

  void add(const LocalMove& move) {
    if (move.picks != 1 || !same_tree(move.rest.value, rules::variable(local_.names.each)))
      no_sum(move.place, "this move does not change just one item");
    const auto is_sure = [](const Entry& entry) { return is_the_number(entry.is_kept, 1); };
    const bool drops_others = !local_.leaves_the_rest(move);
    may_shrink_ |= drops_others || std::ranges::none_of(move.added, is_sure);
    may_grow_ |= move.added.size() > 1;
    if (drops_others) spent_.emplace_back(negation(move.rest.is_kept), move.place);
    leaves_nothing_ |= move.added.empty() || !std::ranges::all_of(move.added, is_sure);
    rules::MoveRule rule{move.place, {}, move.clauses};
    for (const Entry& entry : move.added) {
      rule.clauses.push_back(
          provided(either(entry.is_kept, fits_as_item(list_, entry.value), yes_)));
      rule.parts.push_back({either(entry.is_kept, entry.value, no_heap_)});
    }
    if (rule.parts.empty()) rule.parts.push_back({no_heap_});
    for (const Expr& expr : rule.expressions()) require_alone(expr, move.place);
    game_.rules.moves.push_back(std::move(rule));
  }

  void add(const rules::Ending& ending) {
    const std::optional<AllZero> found = as_all_zero(ending.condition, true, local_.names);
    const Expr zero = rules::number(0);
    if (!found || (found->fails_on_nothing && may_shrink_) ||
        !items_where(combined(Op::less, found->term, zero), ending.place).is_empty()) {
      no_sum(ending.place, "this may end the game while a heap has a move");
    }
    const Expr is_zero = combined(Op::equal, found->term, zero);
    spent_.emplace_back(is_zero, ending.place);
    if (ending.outcome == Outcome::win && !game_.is_misere && found->is_exact &&
        local_.endings.size() == 1) {
      game_.is_misere = true;
      game_.must_be_spent =
          combined(Op::logical_or, negation(fits_as_item(list_, heap_)), of_heap(is_zero));
    }
    if (ending.outcome != (game_.is_misere ? Outcome::win : Outcome::lose))
      no_sum(ending.place, "this ending has another result than having no move");
  }

  void finish() {
    const auto& [shortest, longest] = list_.lengths[0];
    const bool has_shortest = local_.length || (shortest && !is_the_number(shortest, 0));
    if ((may_shrink_ && has_shortest) || (may_grow_ && (local_.length || longest)))
      no_sum(list_.place, "the limits on its length tie the heaps together");
    for (const auto& [is_spent, place] : spent_) {
      if (has_moves(items_where(is_spent, place)))
        no_sum(place, "this treats a heap that has a move as spent");
    }
    if (leaves_nothing_) game_.no_heap = value_for_no_heap();
    for (rules::MoveRule& move : game_.rules.moves) {
      if (leaves_nothing_) {
        move.clauses.insert(move.clauses.begin(), provided(fits_as_item(list_, heap_)));
        move.change_expressions(
            [&](const Expr& expr) { return substitute(expr, {{no_heap_->slot, game_.no_heap}}); });
      } else if (list_.alphabet.empty()) {
        move.clauses.resize(move.clauses.size() - move.parts.size());  // Its range tests these.
      }
    }
    game_.rules.coordinates = {{.name = game_.rules.variable_names[heap_->slot],
                                .slot = heap_->slot,
                                .place = list_.place,
                                .lowest = game_.no_heap ? game_.no_heap : list_.lowest,
                                .highest = list_.highest}};
  }

 private:
  /// The least item serves if it has no move and no move leaves it, and else the number below.
  Expr value_for_no_heap() {
    if (!list_.lowest) no_sum(list_.place, "its items need a least value");
    try {
      const IntegerSet all = items_where(yes_, list_.place);
      const auto leaves_least = [&](const LocalMove& move) {
        return std::ranges::any_of(move.added, [&](const Entry& entry) {
          std::vector<Clause> clauses = move.clauses;
          clauses.push_back(provided(entry.is_kept));
          clauses.push_back(provided(combined(Op::equal, entry.value, list_.lowest)));
          return !values_of({yes_}, clauses, slots(), all).is_empty();
        });
      };
      if (!has_moves(part_where(combined(Op::equal, heap_, list_.lowest), slots(), all)) &&
          std::ranges::none_of(local_.moves, leaves_least)) {
        return list_.lowest;
      }
    } catch (const NotLinear&) {  // NOLINT(bugprone-empty-catch): the number below always serves.
    }
    return combined(Op::subtract, list_.lowest, yes_);
  }

  [[nodiscard]] bool has_moves(const IntegerSet& heaps) const {
    return std::ranges::any_of(game_.rules.moves, [&](const rules::MoveRule& move) {
      return !values_of({yes_}, move.clauses, slots(), heaps).is_empty();
    });
  }

  void require_alone(const Expr& expr, const rules::Place& place) const {
    if (mentions(expr, local_.names.rest)) no_sum(place, "this depends on other items");
  }

  [[nodiscard]] Expr of_heap(const Expr& of_each) const {
    return substitute(of_each, {{local_.names.each, heap_}});
  }

  [[nodiscard]] std::vector<Slot> slots() const {
    std::vector<Slot> all{heap_->slot};
    for (const rules::Declaration& parameter : game_.rules.parameters)
      all.push_back(parameter.slot);
    return all;
  }

  /// With the parameters. Their least values are all that is used of their limits.
  IntegerSet items_where(const Expr& condition, const rules::Place& place) {
    require_alone(condition, place);
    if (mentions(condition, heap_->slot)) no_sum(place, "this compares two items");
    Expr test = combined(Op::logical_and, fits_as_item(list_, heap_), of_heap(condition));
    for (const rules::Declaration& name : game_.rules.parameters) {
      if (!name.is_list() && name.lowest && rules::is_number(name.lowest))
        test = combined(Op::logical_and, lies_between({name.lowest}, rules::variable(name.slot)),
                        test);
    }
    return part_where(test, slots(), IntegerSet::of(context_, slots().size(), {}));
  }

  const LocalRules& local_;
  const rules::Declaration& list_;
  HeapGame& game_;
  Expr heap_;
  Expr yes_ = rules::number(1);
  Expr no_heap_ = rules::variable(new_variable(game_.rules, "no_heap"));
  bool leaves_nothing_ = false;
  bool may_shrink_ = false;
  bool may_grow_ = false;
  /// Conditions on an item, under which it must have no move.
  std::vector<std::pair<Expr, rules::Place>> spent_;
  IntegerSet::Context context_ = std::make_shared<SetContext>();
  SetContext::Watch watch_;
};

}  // namespace

HeapGame::HeapGame(const LocalRules& local, Budget& budget)
    : rules(local.rules), is_misere(local.rules.misere) {
  if (rules.coordinates.size() > 1) no_sum(local.list().place, "the position holds more");
  rules.moves.clear();
  rules.endings.clear();
  rules.definitions.clear();
  rules.misere = false;
  HeapReader reader(local, *this, budget);
  for (const LocalMove& move : local.moves) reader.add(move);
  for (const rules::Ending& ending : local.endings) reader.add(ending);
  reader.finish();
  for (const LocalMove::Order one : {LocalMove::Order::in_place, LocalMove::Order::at_the_end}) {
    const auto has_it = [&](const LocalMove& move) {
      return local.leaves_the_rest(move) && move.order != LocalMove::Order::unknown &&
             (move.order == one || move.added.empty());
    };
    if (std::ranges::all_of(local.moves, has_it)) order = one;
  }
}

}  // namespace whowins::check
