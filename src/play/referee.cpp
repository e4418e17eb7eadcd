// Whether a typed move is legal, where a position may have 10^18 moves. The range of each `for` is
// halved again and again, and a half is dropped when bounds on the target show that it cannot hold
// the move. The bounds are safe and the evaluator judges what is left, so the answer is exact; it
// takes a few steps for each bit where the target follows the loop steadily.
// Tested in tests/play/play_test.cpp.
#include "play/referee.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "rules/features.hpp"
#include "search/solution.hpp"
#include "shape/bounds.hpp"

namespace whowins::play {
namespace {

using rules::Clause;
using rules::MoveRule;
using rules::Op;
using shape::Bounds;
using shape::KnownBounds;

constexpr std::int64_t steps_to_judge = 400'000'000;
constexpr std::int64_t steps_for_bounds = 500;
constexpr std::int64_t most_targets_to_list = 100'000;

using GainVisitor = FunctionRef<Next(const Parts&, const Integer&)>;

Next for_each_move_by(const MoveRule& rule, const Position& from, const rules::Rules& rules,
                      Budget& budget, GainVisitor visit) {
  Next next = Next::proceed;
  rules::Evaluator evaluator(rules, budget);
  evaluator.for_each_target(rule, from, [&](const Parts& left, bool in_range) {
    return next = in_range ? visit(left, evaluator.gain()) : Next::proceed;
  });
  return next;
}

bool may_be_long(const Clause& clause) {
  return clause.kind == Clause::Kind::loop &&
         (clause.expr->op == Op::range || clause.expr->op == Op::primes);
}

/// Looks for a move of one statement whose parts at `places` are `wanted`.
class MoveSearch {
 public:
  MoveSearch(const rules::Rules& rules, const MoveRule& rule, const Position& from,
             const Parts& wanted, const std::vector<std::size_t>& places, Budget& budget)
      : rules_(rules),
        rule_(rule),
        from_(from),
        wanted_(wanted),
        places_(places),
        budget_(budget) {}

  Next run(GainVisitor visit) {
    std::vector<KnownBounds> boxes(1);
    for (std::size_t i = 0; i < from_.size(); ++i) {
      boxes[0][rules_.coordinates[i].slot] = Bounds::exactly(from_[i]);
    }
    while (!boxes.empty()) {
      budget_.tick(steps_for_bounds);
      KnownBounds box = std::move(boxes.back());
      boxes.pop_back();
      if (!tighten(box)) continue;
      if (const Clause* loop = widest_loop(box)) {
        Bounds& values = box[loop->slot];
        const Integer middle = (*values.low + *values.high) / 2;
        boxes.emplace_back(box)[loop->slot].low = middle + 1;
        values.high = middle;
        boxes.push_back(std::move(box));
      } else if (evaluate(box, visit) == Next::stop) {
        return Next::stop;
      }
    }
    return Next::proceed;
  }

 private:
  /// False if the box surely holds no such move.
  bool tighten(KnownBounds& box) const {
    for (const Clause& clause : rule_.clauses) {
      const Bounds values = shape::bounds_of(clause.expr, box);
      if (clause.kind == Clause::Kind::condition) {
        if (values == Bounds::exactly(0)) return false;
      } else {
        box[clause.slot] = shape::overlap(box[clause.slot], values);
        if (box[clause.slot].is_empty()) return false;
      }
    }
    for (std::size_t part = 0; part < wanted_.size(); ++part) {
      for (std::size_t i = 0; i < from_.size(); ++i) {
        const Bounds values = shape::bounds_of(rule_.parts[places_[part]][i], box);
        if (shape::overlap(values, Bounds::exactly(wanted_[part][i])).is_empty()) return false;
      }
    }
    return true;
  }

  const Clause* widest_loop(const KnownBounds& box) const {
    const Clause* widest = nullptr;
    Integer width;
    for (const Clause& clause : rule_.clauses) {
      if (!may_be_long(clause)) continue;
      const Bounds& values = box.at(clause.slot);
      if (!values.is_finite() || *values.high - *values.low <= width) continue;
      widest = &clause;
      width = *values.high - *values.low;
    }
    return widest;
  }

  Next evaluate(const KnownBounds& box, GainVisitor visit) const {
    MoveRule narrowed{rule_.place, rule_.parts, {}, rule_.gain};
    for (const Clause& clause : rule_.clauses) {
      if (!may_be_long(clause) || !box.at(clause.slot).is_finite()) {
        narrowed.clauses.push_back(clause);
        continue;
      }
      const rules::Expr value = rules::number(*box.at(clause.slot).low);
      narrowed.clauses.push_back({Clause::Kind::binding, clause.slot, value});
      narrowed.clauses.push_back(
          {Clause::Kind::condition, 0, rules::make(Op::member, {value, clause.expr}, rule_.place)});
    }
    return for_each_move_by(narrowed, from_, rules_, budget_, visit);
  }

  const rules::Rules& rules_;
  const MoveRule& rule_;
  const Position& from_;
  const Parts& wanted_;
  const std::vector<std::size_t>& places_;
  Budget& budget_;
};

}  // namespace

std::optional<Parts> without_parts(Parts parts, const Parts& taken) {
  for (const Position& part : taken) {
    const auto found = std::find(parts.begin(), parts.end(), part);
    if (found == parts.end()) return std::nullopt;
    parts.erase(found);
  }
  return parts;
}

bool Referee::has_move(const Position& part) {
  bool found = false;
  evaluator_.for_each_move(part, [&](const Parts&) {
    found = true;
    return Next::stop;
  });
  return found;
}

std::optional<Referee::End> Referee::end_of(const Parts& game) {
  for (const rules::Ending& ending : rules_.endings) {
    if (evaluator_.value(ending.condition, game[0]) == 0) continue;
    const Outcome outcome = *evaluator_.ending(game[0]);
    return End{outcome, ending.condition, ending.score ? evaluator_.final_score() : 0};
  }
  for (const Position& part : game) {
    if (has_move(part)) return std::nullopt;
  }
  return End{rules_.has_scores() ? Outcome::draw : rules_.stuck_outcome(), nullptr};
}

Parts Referee::tidied(Parts game) {
  if (!rules_.has_splits() || game.empty()) return game;
  const Position first = game[0];
  std::erase_if(game, [&](const Position& part) { return !has_move(part); });
  return game.empty() ? Parts{first} : game;
}

Referee::Moves Referee::some_moves(const Parts& game, std::size_t each) {
  Moves moves;
  std::set<Parts> seen;
  rules::Evaluator lister(rules_, budget_);
  for (std::size_t i = 0; i < game.size(); ++i) {
    for (const MoveRule& rule : rules_.moves) {
      const std::size_t enough = moves.first.size() + each;
      std::int64_t targets = 0;
      lister.for_each_target(rule, game[i], [&](const Parts& left, bool in_range) {
        const bool is_long = ++targets > most_targets_to_list && !moves.first.empty();
        if (!in_range && !is_long) return Next::proceed;
        if (is_long || moves.first.size() == enough) {
          moves.are_all = false;
          return Next::stop;
        }
        const Parts target = tidied(search::after_move(game, i, left));
        Parts sorted = target;
        std::sort(sorted.begin(), sorted.end());
        if (seen.insert(std::move(sorted)).second) moves.first.push_back(target);
        return Next::proceed;
      });
    }
  }
  return moves;
}

void Referee::for_each_candidate(const Position& from, const Parts& left, GainVisitor visit) {
  Budget brief = budget_.with_steps(steps_to_judge);
  const bool has_bounds = !unread_feature(rules_, {.scores = true});
  for (const MoveRule& rule : rules_.moves) {
    if (!has_bounds) {
      if (for_each_move_by(rule, from, rules_, brief, visit) == Next::stop) return;
      continue;
    }
    if (left.size() > rule.parts.size()) continue;
    std::vector<std::size_t> places(rule.parts.size());
    std::iota(places.begin(), places.end(), 0);
    do {
      if (MoveSearch(rules_, rule, from, left, places, brief).run(visit) == Next::stop) return;
      // Skips the orders that differ only in the parts that were not named.
      std::reverse(places.begin() + static_cast<std::ptrdiff_t>(left.size()), places.end());
    } while (std::next_permutation(places.begin(), places.end()));
  }
}

std::optional<Parts> Referee::move_part(const Parts& game, std::size_t index, const Parts& left) {
  if (left.empty() && !rules_.has_splits()) return std::nullopt;
  std::optional<Parts> result;
  for_each_candidate(game[index], left, [&](const Parts& found, const Integer& /*gain*/) {
    const std::optional<Parts> unnamed = without_parts(found, left);
    const auto is_live = [&](const Position& part) { return has_move(part); };
    if (!unnamed || std::any_of(unnamed->begin(), unnamed->end(), is_live)) return Next::proceed;
    result = tidied(search::after_move(game, index, found.size() == left.size() ? left : found));
    return Next::stop;
  });
  return result;
}

std::optional<Integer> Referee::gain_of(const Parts& game, const Parts& target) {
  if (!rules_.has_scores()) return move_to(game, target) ? std::optional<Integer>(0) : std::nullopt;
  std::optional<Integer> most;
  for (std::size_t i = 0; i < game.size(); ++i) {
    const std::optional<Parts> left = without_parts(target, search::after_move(game, i, {}));
    if (!left) continue;
    for_each_candidate(game[i], *left, [&](const Parts& found, const Integer& gain) {
      if (found == *left) most = std::max(most.value_or(gain), gain);
      return Next::proceed;
    });
  }
  return most;
}

std::optional<Parts> Referee::move_to(const Parts& game, const Parts& target) {
  for (std::size_t i = 0; i < game.size(); ++i) {
    const std::optional<Parts> left = without_parts(target, search::after_move(game, i, {}));
    if (!left) continue;
    if (auto result = move_part(game, i, *left)) return rules_.has_splits() ? result : target;
  }
  return std::nullopt;
}

}  // namespace whowins::play
