#include "check/ranking.hpp"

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

}  // namespace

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
  relations.push_back(game.outer_moves());
  for (const IntegerSet& moves : relations) {
    for (std::size_t first = game.width(); first < moves.variables(); first += game.coordinates) {
      if (!lowers(moves, first, ranks, game))
        throw BadWitness("some move does not lower the ranking");
    }
  }
}

}  // namespace whowins::check
