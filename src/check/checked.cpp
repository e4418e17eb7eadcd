// Every method shows that what a solution says of a state follows from what it says one move later.
// By induction that makes it true, provided that play ends: so the ranking is checked here, for
// all of them. A tree of splits that branches finitely and has no endless path is finite too.
// Tested in tests/check/ and tests/proof/soundness_test.cpp.

#include "check/checked.hpp"

#include "core/text.hpp"

namespace whowins::check {
namespace {

/// `moves` is a state, and then positions; the one that counts begins at variable `first`.
bool lowers(IntegerSet moves, std::size_t first, const std::vector<Affine>& ranks,
            const LinearGame& game) {
  for (const Affine& rank : ranks) {
    Affine rise;
    for (std::size_t i = game.parameters; i < game.width(); ++i) {
      rise = rise + rank.at(i) * (term(first + i - game.parameters) - term(i));
    }
    if (!moves.where({.non_negative = {rise - 1}}).is_empty()) return false;
    const IntegerSet too_low = moves.where({.non_negative = {-1 * rank - 1, -1 * rise - 1}});
    moves = moves.where({.zero = {rise}});
    if (!too_low.is_empty()) moves = moves | too_low;
  }
  return moves.is_empty();
}

void check_ranking(const Ranking& ranking, Subject& subject, const LinearGame& game,
                   Budget& budget) {
  std::vector<Affine> ranks;
  for (const std::string& text : ranking) {
    const rules::Expr expr = subject.parse(text, "certificate", budget);
    const std::optional<Affine> rank = subject.as_sum(expr);
    // A name made by `let` could stand for a huge sum.
    if (!rank || expr->size > std::ssize(text))
      throw BadWitness("the ranking's " + quote(text) + " is not a plain sum");
    ranks.push_back(*rank);
  }
  std::vector<IntegerSet> relations = game.splits;
  relations.push_back(game.moves);
  for (const IntegerSet& moves : relations) {
    for (std::size_t first = game.width(); first < moves.variables(); first += game.coordinates) {
      if (!lowers(moves, first, ranks, game))
        throw BadWitness("some move does not lower the ranking");
    }
  }
}

}  // namespace

Checked::Checked(SharedSubject subject, Certificate certificate, Budget& budget) try
    : subject_(std::move(subject)),
      certificate_(std::move(certificate)),
      game_(read_linear_game(*subject_, budget)) {
  const rules::Rules& rules = subject_->rules();
  if (const auto why = rules.why_no_grundy(); why && certificate_.value() == Value::grundy) {
    throw Rejected("there are no Grundy values: " + *why);
  }
  if (const auto why = rules.why_no_sums(); why && rules.has_splits()) throw Rejected(*why);
  const SetContext::Watch watch(game_.context(), budget);
  if (game_.domain.is_empty()) throw Rejected("the declared ranges hold no position");
  std::visit([&](const auto& own) { workings_ = check_solution(own, *subject_, game_, budget); },
             certificate_.solution);
  if (certificate_.ranking) {
    check_ranking(*certificate_.ranking, *subject_, game_, budget);
  } else if (certificate_.needs_ranking()) {
    throw BadWitness("it is not shown that play always ends, or that the winner can end it");
  }
} catch (const NotLinear& error) {
  throw BadWitness(
      std::string("the rules and formulas must be linear, or repeat with its modulus\n") +
      error.what());
}

}  // namespace whowins::check
