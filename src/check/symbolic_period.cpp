// The argument of period_conditions.cpp, for a period m that is a sum of parameters.
//
// A formula that sees a coordinate only inside remainders by m says the same when m is added to it.
// So a state needs no check of its own if the one m nearer to an end of that coordinate's range has
// the same ending and the same moves, each perhaps moved by m too. That is a linear question. The
// states that are left lie within a few periods of the end, where a remainder by m is linear as
// well. Tested in tests/proof/linear_test.cpp and tests/proof/soundness_test.cpp.

#include "check/symbolic_period.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace whowins::check {
namespace {

using rules::Expr;
using rules::Op;

class Folder {
 public:
  Folder(const Subject& subject, const LinearGame& game, Affine period)
      : subject_(subject), game_(game), period_(std::move(period)) {}

  [[nodiscard]] bool repeats_in(const Expr& expr, rules::Slot slot) const {
    if (expr->op == Op::remainder && subject_.as_sum(expr->operands[1]) == period_ &&
        subject_.as_sum(expr->operands[0])) {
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
    return alike.where({.non_negative = {period_ - 1}}) -
           unmatched.without(game_.width(), game_.coordinates);
  }

 private:
  /// The points that lie in `set` once `sign` periods are added to this variable.
  [[nodiscard]] IntegerSet seen_from(const IntegerSet& set, std::size_t variable, int sign) const {
    return set.shifted(variable, -sign * period_);
  }

  const Subject& subject_;
  const LinearGame& game_;
  Affine period_;
};

bool is_of_parameters(const Expr& expr, const Subject& subject) {
  const std::optional<Affine> sum = expr ? subject.as_sum(expr) : std::nullopt;
  return sum &&
         (sum->is_constant() || sum->variables().back() < std::ssize(subject.rules().parameters));
}

}  // namespace

bool can_fold(const Subject& subject, const LinearGame& game, const Formulas& formulas,
              std::size_t coordinate, int direction) {
  const rules::Declaration& declared = subject.rules().coordinates[coordinate];
  // An end that stays put, so that every chain of neighbours stops.
  if (!is_of_parameters(direction < 0 ? declared.lowest : declared.highest, subject) ||
      !is_of_parameters(formulas.modulus, subject)) {
    return false;
  }
  const Folder folder(subject, game, *subject.as_sum(formulas.modulus));
  const auto repeats = [&](const Expr& one) { return folder.repeats_in(one, declared.slot); };
  return std::ranges::all_of(formulas.labelling(), repeats);
}

IntegerSet deciding_states(const Subject& subject, const LinearGame& game, const Formulas& formulas,
                           const std::map<std::string, int>& directions) {
  const std::vector<rules::Declaration>& names = subject.rules().coordinates;
  IntegerSet deciding = game.domain;
  for (const auto& [name, direction] : directions) {
    const std::size_t i = std::ranges::find(names, name, &rules::Declaration::name) - names.begin();
    if (i == names.size() || std::abs(direction) != 1 ||
        !can_fold(subject, game, formulas, i, direction)) {
      throw BadWitness("the formulas are not shown to repeat in " + quote(name));
    }
    const Folder folder(subject, game, *subject.as_sum(formulas.modulus));
    deciding =
        (deciding - folder.like_their_neighbour(game.parameters + i, direction)).simplified();
  }
  return deciding;
}

}  // namespace whowins::check
