// A loop over the list, or over its places, is followed only to the picked items. That loses no
// move: one whose loops reach m different items is found when m items are picked, and m is at most
// the number of such loops. Tested in tests/proof/lists_test.cpp.

#include "check/local_rules.hpp"

#include <algorithm>
#include <bit>

namespace whowins::check {
namespace {

using Piece = ListReader::Piece;
using Sequence = ListReader::Sequence;

[[noreturn]] void not_local(const rules::Place& place, std::string_view cause) {
  throw NotLinear(place.describe("note", cause));
}

std::size_t only_list(const rules::Rules& rules) {
  const std::vector<rules::Declaration>& all = rules.coordinates;
  const auto list = std::ranges::find_if(all, &rules::Declaration::is_list);
  if (std::ranges::count_if(all, &rules::Declaration::is_list) != 1 || list->depth() > 1 ||
      !list->columns.empty()) {
    not_local(all[0].place, "a proof for every length needs one list of numbers in the position");
  }
  for (const rules::Declaration& name : all) {
    const auto uses = [](const rules::Declaration& user, const rules::Declaration& used) {
      return std::ranges::any_of(user.limits(),
                                 [&](const Expr& end) { return mentions(end, used.slot); });
    };
    if (uses(*list, name) || uses(name, *list))
      not_local(name.place, "a proof cannot follow limits between the list and a coordinate");
  }
  return static_cast<std::size_t>(list - all.begin());
}

LocalMove::Order order_of(const Sequence& list) {
  const std::vector<Piece>& pieces = list.pieces;
  if (!list.has_order || pieces.size() < 2 || pieces[0].origin != 0)
    return LocalMove::Order::unknown;
  return pieces.back().origin == 2 ? LocalMove::Order::in_place
         : pieces[1].origin == 2   ? LocalMove::Order::at_the_end
                                   : LocalMove::Order::unknown;
}

/// Follows the clauses of one statement, for one number of picks.
class PickFollower {
 public:
  PickFollower(LocalRules& local, const rules::MoveRule& rule) : local_(local), rule_(rule) {}

  /// One way through the clauses so far.
  struct Path {
    ListReader reader;
    LocalMove move;
    std::size_t clause = 0;
    std::size_t loops = 0;
    unsigned reached = 0;  // A bit for each pick.
  };

  void follow(Path path) {
    if (path.clause == rule_.clauses.size()) return finish(path);
    const auto& [kind, slot, expr] = rule_.clauses[path.clause++];
    ListReader& reader = path.reader;
    if (kind == Clause::Kind::binding) {
      reader.let(slot, expr);
    } else if (kind == Clause::Kind::condition) {
      if (!demand(path, reader.value(expr))) return;
    } else if (expr->op == Op::subsets && reader.is_derived(expr->operands[0])) {
      return choose_subset(path, slot, *expr);
    } else if (reader.is_derived(expr)) {
      return pick(path, reader.sequence(expr).pieces, 1, {}, [&](Path& next, const Sequence& one) {
        next.reader.set(slot, one.pieces[0].value);
      });
    } else {
      path.move.clauses.push_back({kind, slot, reader.value(expr)});
    }
    follow(std::move(path));
  }

  std::size_t most_loops = 0;

 private:
  static bool demand(Path& path, const Expr& condition) {
    if (!rules::is_number(condition)) path.move.clauses.push_back(provided(condition));
    return !is_the_number(condition, 0);
  }

  /// Goes on with each choice of `count` more of the pieces, in their order.
  void pick(const Path& path, std::span<const Piece> pieces, std::size_t count,
            const Sequence& taken, FunctionRef<void(Path&, const Sequence&)> name) {
    most_loops = std::max(most_loops, path.loops + count);
    if (most_loops > most_picks) not_local(rule_.place, "this move picks too many items");
    if (count == 0) {
      Path next = path;
      name(next, taken);
      return follow(std::move(next));
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      Path next = path;
      if (pieces[i].is_stretch() || !demand(next, pieces[i].is_kept)) continue;
      ++next.loops;
      if (pieces[i].origin) next.reached |= 1U << (*pieces[i].origin / 2);
      Sequence more = taken;
      more.pieces.push_back({{pieces[i].value}});
      pick(next, pieces.subspan(i + 1), count - 1, more, name);
    }
  }

  void choose_subset(Path& path, Slot slot, const rules::Node& subsets) {
    ListReader& reader = path.reader;
    Sequence list = reader.sequence(subsets.operands[0]);
    const Expr size = subsets.operands.size() > 1 ? reader.value(subsets.operands[1]) : nullptr;
    if (size && rules::is_number(size) && 0 < size->value && size->value <= int{most_picks}) {
      return pick(path, list.pieces, static_cast<std::size_t>(size->value.word()), {},
                  [&](Path& next, const Sequence& taken) {
                    next.reader.set(slot, {taken.pieces, list.has_places, list.has_order});
                  });
    }
    if (std::exchange(path.move.has_subset, true) || path.move.picks > 0 ||
        list.pieces.size() != 1 || !list.pieces[0].is_stretch()) {
      cannot_follow(subsets);
    }
    const Expr is_chosen = rules::variable(local_.names.is_chosen);
    const Expr is_barred = negation(std::exchange(list.pieces[0].is_kept, is_chosen));
    const Expr barred = local_.names.sum_of_rest(
        is_the_number(is_barred, 0) ? is_barred : combined(Op::logical_and, is_chosen, is_barred));
    demand(path, combined(Op::equal, barred, rules::number(0)));
    if (size) demand(path, combined(Op::equal, reader.size(list, subsets), size));
    reader.set(slot, std::move(list));
    follow(path);
  }

  void finish(Path& path) {
    ListReader& reader = path.reader;
    LocalMove& move = path.move;
    if (std::cmp_less(std::popcount(path.reached), move.picks)) return;
    const auto finished = [&](const Entry& entry) -> Entry {
      return {reader.finished(entry.value), reader.finished(entry.is_kept)};
    };
    for (Clause& clause : move.clauses) clause.expr = reader.finished(clause.expr);
    for (std::size_t i = 0; i < rule_.parts[0].size(); ++i) {
      const Expr& target = rule_.parts[0][i];
      if (i != local_.coordinate) {
        move.others.push_back(reader.finished(reader.value(target)));
        continue;
      }
      const Sequence list = reader.sequence(target);
      move.rest = finished(reader.rest_of(list, *target));
      move.order = order_of(list);
      for (const Piece& piece : list.pieces) {
        if (!piece.is_stretch()) move.added.push_back(finished(piece));
      }
    }
    constexpr std::size_t most_moves = 200;
    if (local_.moves.size() == most_moves) not_local(rule_.place, "there are too many moves");
    local_.moves.push_back(std::move(move));
  }

  LocalRules& local_;
  const rules::MoveRule& rule_;
};

}  // namespace

std::optional<Slot> declared_length(const rules::Rules& rules) {
  for (const rules::Declaration& name : rules.coordinates) {
    if (!name.is_list()) continue;
    const auto& [lowest, highest] = name.lengths[0];
    if (lowest && highest && lowest->op == Op::variable && same_tree(lowest, highest))
      return lowest->slot;
  }
  return std::nullopt;
}

LocalRules::LocalRules(rules::Rules its_rules, std::optional<Slot> length_name, Budget& budget)
    : rules(std::move(its_rules)),
      names(rules),
      coordinate(only_list(rules)),
      length(length_name ? length_name : declared_length(rules)) {
  if (rules.has_scores()) not_local(list().place, "there is no method of proof for scores");
  for (const rules::MoveRule& rule : rules.moves) {
    if (rule.is_split()) not_local(rule.place, "a proof cannot follow a split of a list");
    PickFollower follower(*this, rule);
    for (std::size_t picks = 0; picks <= follower.most_loops; ++picks)
      follower.follow({{names, list().slot, length, picks, budget}, {rule.place, picks}});
  }
  endings = rules.endings;
  for (rules::Ending& ending : endings) ending.condition = read(ending.condition, budget);
}

bool LocalRules::leaves_the_rest(const LocalMove& move) const {
  return is_the_number(move.rest.is_kept, 1) &&
         same_tree(move.rest.value, rules::variable(names.each));
}

Expr LocalRules::read(const Expr& expr, Budget& budget) const {
  ListReader reader(names, list().slot, length, 0, budget);
  return reader.finished(reader.value(expr));
}

}  // namespace whowins::check
