// Rewrites moves so that the readers of shapes see one spelling of each.
// Tested in tests/shape/shapes_test.cpp and, through the engines, in tests/search/engines_test.cpp.
#include "shape/flat_moves.hpp"

#include <algorithm>

#include "shape/cases.hpp"
#include "shape/obstacle.hpp"
#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::MoveRule;
using rules::number;
using rules::Op;

constexpr std::size_t most_rewrites = 5000;
constexpr std::int64_t largest_expression = 2000;

Clause condition(Expr expr) { return {Clause::Kind::condition, 0, std::move(expr)}; }
bool is_one(const Expr& expr) { return rules::is_number(expr) && expr->value == 1; }

/// Pushes a `not` one level in, and writes a plain number used as a condition as a comparison.
Expr plainer_condition(const Expr& expr) {
  const bool is_negation = expr->op == Op::logical_not;
  const Expr& inner = is_negation ? expr->operands[0] : expr;
  const std::vector<Expr>& operands = inner->operands;
  const bool is_logical = inner->op == Op::logical_and || inner->op == Op::logical_or;
  if (inner->op == Op::member && operands[1]->op == Op::range && is_one(operands[1]->operands[2]) &&
      !is_negation) {
    const std::vector<Expr>& ends = operands[1]->operands;
    return make(Op::logical_and, {make(Op::less_equal, {ends[0], operands[0]}),
                                  make(Op::less_equal, {operands[0], ends[1]})});
  }
  if (!is_negation && (is_logical || rules::is_comparison(inner->op))) return expr;
  if (inner->op == Op::logical_not) return plainer_condition(operands[0]);
  if (rules::is_comparison(inner->op)) return make(opposite_of(inner->op), operands, inner->place);
  if (!is_logical) return make(is_negation ? Op::equal : Op::not_equal, {inner, number(0)});
  return make(inner->op == Op::logical_and ? Op::logical_or : Op::logical_and,
              {make(Op::logical_not, {operands[0]}), make(Op::logical_not, {operands[1]})});
}

class Flattener {
 public:
  Flattener(const rules::Rules& rules, std::int64_t most_unrolled, bool straightens)
      : declared_(declared_bounds(rules)),
        most_unrolled_(most_unrolled),
        straightens_(straightens) {}

  std::vector<MoveRule> run(const std::vector<MoveRule>& moves) {
    const auto too_many = [](const MoveRule& move) {
      return Obstacle(move.place, "stands for too many kinds of move");
    };
    if (moves.size() > most_rewrites + 1) throw too_many(moves[most_rewrites + 1]);
    waiting_.assign(moves.rbegin(), moves.rend());
    std::vector<MoveRule> flat;
    for (std::size_t rewrites = 0; !waiting_.empty(); ++rewrites) {
      const MoveRule move = std::move(waiting_.back());
      waiting_.pop_back();
      if (rewrites > most_rewrites) throw too_many(move);
      require_small(move);
      const auto already_waiting = std::ssize(waiting_);
      if (!rewrite(move)) flat.push_back(move);
      std::reverse(waiting_.begin() + already_waiting, waiting_.end());
    }
    return flat;
  }

 private:
  static void require_small(const MoveRule& move) {
    const auto require = [&](const Expr& expr) {
      if (expr->op != Op::list && expr->size > largest_expression) {
        throw Obstacle(move.place, "is too long to analyse");
      }
    };
    for (const Clause& clause : move.clauses) require(clause.expr);
    for (const auto& part : move.parts) std::for_each(part.begin(), part.end(), require);
  }

  /// Queues `move` with other clauses in place of one, and a value in place of that one's name.
  void replace(MoveRule move, std::size_t index, const std::vector<Clause>& clauses,
               const Expr& value = nullptr) {
    rules::Substitution values;
    if (value) values[move.clauses[index].slot] = value;
    const auto at = move.clauses.erase(move.clauses.begin() + static_cast<std::ptrdiff_t>(index));
    move.clauses.insert(at, clauses.begin(), clauses.end());
    for (Clause& clause : move.clauses) {
      if (value) clause.expr = substitute(clause.expr, values);
    }
    for (auto& part : move.parts) {
      for (Expr& coordinate : part) coordinate = substitute(coordinate, values);
    }
    waiting_.push_back(std::move(move));
  }

  /// Queues `move` with one value of a range in place of the loop over it.
  void pin(const MoveRule& move, std::size_t index, const Expr& value) {
    const Expr within = make(Op::member, {value, move.clauses[index].expr});
    replace(move, index, {condition(within)}, value);
  }

  /// False if `move` is flat already.
  bool rewrite(const MoveRule& move) {
    for (std::size_t i = 0; i < move.clauses.size(); ++i) {
      const Clause& clause = move.clauses[i];
      if (clause.kind == Clause::Kind::binding) {
        replace(move, i, {}, clause.expr);
        return true;
      }
      if (is_loop(clause) ? unroll(move, i) : rewrite_condition(move, i)) return true;
    }
    if (!straightens_) return false;
    const std::vector<MoveRule> cases = straight_cases(move, declared_);
    waiting_.insert(waiting_.end(), cases.begin(), cases.end());
    return !cases.empty();
  }

  bool unroll(const MoveRule& move, std::size_t index) {
    Expr source = move.clauses[index].expr;
    if (source->op == Op::data && std::ssize(source->data.items()) <= most_unrolled_) {
      source = written_out(source);
    }
    if (source->op == Op::list && std::ssize(source->operands) <= most_unrolled_) {
      for (const Expr& item : source->operands) replace(move, index, {}, item);
      return true;
    }
    if (source->op != Op::range || !is_one(source->operands[2])) return false;
    // A lone loop that is short only because the board is narrow still reads as a progression.
    const bool is_lone = std::count_if(move.clauses.begin(), move.clauses.end(), is_loop) == 1;
    const Bounds values = bounds_of(source, is_lone ? KnownBounds{} : declared_);

    if (!values.is_finite() || *values.high - *values.low >= most_unrolled_) return false;
    for (Integer value = *values.low; value <= *values.high; value += 1)
      pin(move, index, number(value));
    return true;
  }

  bool rewrite_condition(const MoveRule& move, std::size_t index) {
    const Expr& expr = move.clauses[index].expr;
    if (const Expr folded = substitute(expr, {}); rules::is_number(folded)) {
      if (folded->value != 0) replace(move, index, {});
      return true;
    }
    if (const Expr plainer = plainer_condition(expr); plainer != expr) {
      replace(move, index, {condition(plainer)});
      return true;
    }
    if (expr->op == Op::logical_and) {
      replace(move, index, {condition(expr->operands[0]), condition(expr->operands[1])});
      return true;
    }
    std::size_t loop = index;
    while (loop-- > 0 &&
           !(is_loop(move.clauses[loop]) && mentions(expr, move.clauses[loop].slot))) {
    }
    if (loop > index) return false;  // It mentions no loop.
    if (expr->op == Op::logical_or) {
      for (const Expr& alternative : expr->operands) replace(move, index, {condition(alternative)});
      return true;
    }
    if (expr->op != Op::equal || move.clauses[loop].expr->op != Op::range) return false;
    const LinearForm zero = LinearForm(expr->operands[0]) - LinearForm(expr->operands[1]);
    const auto slope = zero.slope(move.clauses[loop].slot);
    if (!slope || abs(*slope) != 1) return false;
    MoveRule rest = move;
    rest.clauses.erase(rest.clauses.begin() + static_cast<std::ptrdiff_t>(index));
    pin(rest, loop, (zero.without(move.clauses[loop].slot) * -*slope).to_expr());
    return true;
  }

  KnownBounds declared_;
  std::int64_t most_unrolled_;
  bool straightens_;
  std::vector<MoveRule> waiting_;
};

/// For a condition such as `k % 2 == 1`, the values of `k` that pass: a first and a step.
std::optional<std::pair<LinearForm, Integer>> residue_class(const Expr& test, rules::Slot counter) {
  if (test->op != Op::equal && test->op != Op::not_equal) return std::nullopt;
  const bool is_swapped = rules::is_number(test->operands[0]);
  const Expr& remainder = test->operands[is_swapped ? 1 : 0];
  const Expr& wanted = test->operands[is_swapped ? 0 : 1];
  if (remainder->op != Op::remainder || !rules::is_number(remainder->operands[1]) ||
      !rules::is_number(wanted)) {
    return std::nullopt;
  }
  const Integer& modulus = remainder->operands[1]->value;
  const LinearForm dividend(remainder->operands[0]);
  const auto slope = dividend.slope(counter);
  if (!slope || abs(*slope) != 1 || wanted->value < 0 || wanted->value >= modulus ||
      (test->op == Op::not_equal && modulus != 2)) {
    return std::nullopt;
  }
  const Integer residue = test->op == Op::equal ? wanted->value : 1 - wanted->value;
  return {{(LinearForm(residue) - dividend.without(counter)) * *slope, modulus}};
}

/// The counter's bound from the limits whose slope has this sign.
Expr end_of(const Progression& progression, int sign) {
  Expr end;
  for (const LinearForm& limit : progression.limits) {
    const Integer slope = *limit.slope(progression.counter) * sign;
    if (slope < 0) continue;
    const LinearForm rest = limit.without(progression.counter);
    Expr bound = (sign > 0 ? rest * -1 + (slope - 1) : rest).to_expr();
    if (slope > 1) bound = make(Op::divide, {bound, number(slope)});
    end = end ? make(sign > 0 ? Op::max : Op::min, {end, bound}) : bound;
  }
  return progression.guarded(end ? end : number(0), sign);
}

}  // namespace

std::vector<MoveRule> flat_moves(const rules::Rules& rules, std::int64_t most_unrolled) {
  return Flattener(rules, most_unrolled, false).run(rules.moves);
}

std::vector<MoveRule> straight_moves(const rules::Rules& rules, std::int64_t most_unrolled) {
  return Flattener(rules, most_unrolled, true).run(rules.moves);
}

bool Progression::is_single() const {
  return std::all_of(slope.begin(), slope.end(), [](const Integer& step) { return step == 0; });
}

Expr Progression::guarded(Expr value, int otherwise) const {
  for (auto guard = guards.rbegin(); guard != guards.rend(); ++guard) {
    value = make(Op::choice, {*guard, value, number(otherwise)});
  }
  return substitute(value, {});
}

Expr Progression::first() const { return end_of(*this, 1); }
Expr Progression::last() const { return end_of(*this, -1); }

void Progression::confine(std::size_t i, const std::optional<Integer>& low,
                          const std::optional<Integer>& high) {
  const auto require = [&](const LinearForm& form) {
    if (slope[i] != 0) return limits.push_back(form);
    guards.push_back(make(Op::greater_equal, {form.to_expr(), number(0)}));
  };
  const LinearForm target = base[i] + LinearForm::of_variable(counter) * slope[i];
  if (low) require(target + -*low);
  if (high) require(target * -1 + *high);
}

Progression as_progression(const MoveRule& flat, const rules::Rules& rules) {
  Progression result{flat.place, rules.variable_names.size(), {}, {}, {}, {}, {}};
  std::vector<Expr> conditions;
  std::vector<Expr> targets;
  for (const auto& part : flat.parts) targets.insert(targets.end(), part.begin(), part.end());
  const auto count_from = [&](const LinearForm& first, const Integer& step) {
    const LinearForm value = first + LinearForm::of_variable(result.counter) * step;
    for (std::vector<Expr>* list : {&conditions, &targets}) {
      for (Expr& expr : *list) expr = substitute(expr, {{result.counter, value.to_expr()}});
    }
  };

  Expr range;
  for (const Clause& clause : flat.clauses) {
    if (!is_loop(clause)) {
      conditions.push_back(clause.expr);
      continue;
    }
    if (range) throw Obstacle(flat.place, "has two free amounts");
    range = clause.expr;
    if (range->op != Op::primes &&
        (range->op != Op::range || !rules::is_number(range->operands[2]) ||
         range->operands[2]->value < 1)) {
      throw Obstacle(flat.place, "does not count in fixed steps");
    }
    result.counter = clause.slot;
    const Expr counter = rules::variable(clause.slot);
    conditions.push_back(make(Op::less_equal, {range->operands[0], counter}));
    conditions.push_back(make(Op::less_equal, {counter, range->operands[1]}));
    if (range->op == Op::primes) conditions.push_back(make(Op::isprime, {counter}));
  }
  if (range && range->op == Op::range && !is_one(range->operands[2])) {
    count_from(LinearForm(range->operands[0]), range->operands[2]->value);
  }
  for (auto test = conditions.begin(); test != conditions.end(); ++test) {
    if (const auto passing = residue_class(*test, result.counter)) {
      conditions.erase(test);
      count_from(passing->first, passing->second);
      break;
    }
  }

  for (const Expr& target : targets) {
    const LinearForm form(target);
    const auto slope = form.slope(result.counter);
    if (!slope) throw Obstacle(flat.place, "has targets that are not evenly spaced");
    result.base.push_back(form.without(result.counter));
    result.slope.push_back(*slope);
  }

  for (const Expr& written : conditions) {
    const Expr test = simplify(written);
    std::vector<LinearForm> pieces;
    for (const LinearForm& form : as_inequalities(test).value_or(std::vector<LinearForm>{})) {
      for (LinearForm& piece : form.slope(result.counter) ? std::vector{form} : take_apart(form)) {
        pieces.push_back(std::move(piece));
      }
    }
    const auto is_straight = [&](const LinearForm& form) {
      return form.slope(result.counter).has_value();
    };
    if (!mentions(test, result.counter)) {
      result.guards.push_back(test);
    } else if (pieces.empty() || !std::all_of(pieces.begin(), pieces.end(), is_straight)) {
      result.filters.push_back(test);
    } else {
      for (const LinearForm& piece : pieces) {
        if (piece.mentions(result.counter))
          result.limits.push_back(piece);
        else
          result.guards.push_back(make(Op::greater_equal, {piece.to_expr(), number(0)}));
      }
    }
  }
  if (range && result.is_single()) {
    // The loop only decides whether the one target is a move.
    if (!result.filters.empty()) throw Obstacle(flat.place, "has a loop that its target ignores");
    result.guards = {make(Op::less_equal, {result.first(), result.last()})};
    result.limits.clear();
  }
  return result;
}

}  // namespace whowins::shape
