// The argument of period_conditions.cpp, for a period m that is a sum of parameters.
//
// A formula that sees a coordinate only inside remainders by m says the same when m is added to it.
// So a state needs no check of its own if the one m nearer to an end of that coordinate's range has
// the same ending and the same moves, each perhaps moved by m too. That is a linear question. The
// states that are left lie within a few periods of the end, where a remainder by m is linear as
// well. Tested in tests/proof/linear_test.cpp and tests/proof/soundness_test.cpp.

#include "proof/symbolic_period.hpp"

#include <algorithm>

namespace whowins::proof {
namespace {

using rules::Expr;
using rules::Op;
using shape::Affine;
using shape::IntegerSet;

/// As a sum over the first `count` variables of a state, if it is plainly one.
std::optional<Affine> plain_sum(const rules::Node& node, const shape::LinearGame& game,
                                std::size_t count) {
  if (node.op == Op::number) return Affine{{}, node.value};
  if (node.op == Op::variable) {
    const std::size_t index = std::ranges::find(game.slots, node.slot) - game.slots.begin();
    return index < count ? std::optional(shape::term(index)) : std::nullopt;
  }
  if (node.op != Op::negate && node.op != Op::add && node.op != Op::subtract &&
      node.op != Op::multiply) {
    return std::nullopt;
  }
  const std::optional<Affine> a = plain_sum(*node.operands[0], game, count);
  if (!a) return std::nullopt;
  if (node.op == Op::negate) return Integer(-1) * *a;
  const std::optional<Affine> b = plain_sum(*node.operands[1], game, count);
  if (!b) return std::nullopt;
  if (node.op != Op::multiply) return node.op == Op::add ? *a + *b : *a - *b;
  if (a->coefficients.empty()) return a->constant * *b;
  return b->coefficients.empty() ? std::optional(b->constant * *a) : std::nullopt;
}

class Folder {
 public:
  Folder(const shape::LinearGame& game, Expr modulus, Affine period)
      : game_(game), modulus_(std::move(modulus)), period_(std::move(period)) {}

  [[nodiscard]] bool repeats_in(const Expr& expr, rules::Slot slot) const {
    if (expr->op == Op::remainder && rules::same_tree(expr->operands[1], modulus_) &&
        plain_sum(*expr->operands[0], game_, game_.width())) {
      return true;
    }
    if (expr->op == Op::variable) return expr->slot != slot;
    const auto repeats = [&](const Expr& part) { return repeats_in(part, slot); };
    return std::ranges::all_of(expr->operands, repeats) &&
           std::ranges::all_of(expr->clauses, repeats, &rules::Clause::expr);
  }

  /// The states that are like the one with `sign` periods added to this variable.
  [[nodiscard]] IntegerSet like_their_neighbour(std::size_t variable, int sign) const {
    IntegerSet alike = game_.domain.none();
    for (const IntegerSet* kind :
         {&game_.playing, &game_.over_lost, &game_.over_won, &game_.over_drawn}) {
      alike = alike | (*kind & seen_from(*kind, variable, sign));
    }
    const std::size_t target = variable + game_.coordinates;
    const IntegerSet& own = game_.moves;
    const IntegerSet theirs = seen_from(own, variable, sign);
    const IntegerSet unmatched = (own - seen_from(theirs, target, sign) - theirs) |
                                 (theirs - seen_from(own, target, -sign) - own);
    return alike.where({.non_negative = {period_ - Affine{{}, 1}}}) -
           unmatched.without(game_.width(), game_.coordinates);
  }

 private:
  /// The points that lie in `set` once `sign` periods are added to this variable.
  [[nodiscard]] IntegerSet seen_from(const IntegerSet& set, std::size_t variable, int sign) const {
    std::vector<Affine> image(set.variables());
    for (std::size_t i = 0; i < image.size(); ++i) image[i] = shape::term(i);
    image[variable] = image[variable] + Integer(sign) * period_;
    return set.preimage(image);
  }

  const shape::LinearGame& game_;
  Expr modulus_;
  Affine period_;
};

std::optional<Folder> folder_for(const shape::LinearGame& game, const std::vector<Expr>& formulas) {
  std::optional<Folder> folder;
  const auto sets_period = [&](const rules::Node& node) {
    if (node.op != Op::remainder) return false;
    const std::optional<Affine> period = plain_sum(*node.operands[1], game, game.parameters);
    if (!period || period->coefficients.empty()) return false;
    folder.emplace(game, node.operands[1], *period);
    return true;
  };
  for (const Expr& formula : formulas) {
    if (rules::any_node(formula, sets_period)) break;
  }
  return folder;
}

}  // namespace

std::optional<IntegerSet> deciding_states(const shape::LinearGame& game, const rules::Rules& rules,
                                          const std::vector<Expr>& formulas) {
  const std::optional<Folder> folder = folder_for(game, formulas);
  if (!folder) return std::nullopt;
  IntegerSet deciding = game.domain;
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    const rules::Declaration& declared = rules.coordinates[i];
    const auto repeats = [&](const Expr& one) { return folder->repeats_in(one, declared.slot); };
    if (!std::ranges::all_of(formulas, repeats)) continue;
    const std::size_t variable = game.parameters + i;
    const Affine fall = shape::term(variable, 1, -1) - shape::term(variable + game.coordinates);
    const bool falls = !game.moves.where({.non_negative = {fall}}).is_empty();
    // An end that stays put, so that every chain of neighbours stops.
    const Expr& end = falls ? declared.lowest : declared.highest;
    if (!end || !plain_sum(*end, game, game.parameters)) continue;
    deciding = (deciding - folder->like_their_neighbour(variable, falls ? -1 : 1)).simplified();
  }
  return deciding;
}

}  // namespace whowins::proof
