// Finds a lexicographic ranking, which shows that play ends.
//
// The moves are a union of convex pieces. If an affine rank rises on none of them, and on one it is
// at least 0 and falls, then a play uses that piece only finitely often, so it can be set aside.
// Play ends if every piece goes that way (Bradley, Manna and Sipma, 2005). A split counts as a move
// to each of its parts: a tree that branches finitely and has no endless path is finite.
//
// Farkas' lemma turns "this rank works" into linear constraints on its coefficients. That only
// suggests a rank; `never_rises` and `falls` decide. At worst it solves one small integer program
// for each pair of pieces. Tested in tests/check/linear_reading_test.cpp.

#include "discover/termination.hpp"

#include <algorithm>

#include "check/isl_support.hpp"
#include "proof/set_queries.hpp"

namespace whowins::discover {
namespace {

using check::Conjunction;
using check::IntegerSet;
using check::LinearGame;

class Ranker {
 public:
  explicit Ranker(const LinearGame& game) : game_(game) {
    add_pieces(game.outer_moves());
    for (const IntegerSet& split : game.splits) {
      const std::size_t size = game.coordinates;
      for (std::size_t first = game.width(); first < split.variables(); first += size) {
        add_pieces(split.without(first + size, split.variables() - first - size)
                       .without(game.width(), first - game.width()));
      }
    }
  }

  std::optional<std::vector<Affine>> run() {
    Affine total;
    for (std::size_t i = game_.parameters; i < game_.width(); ++i) total = total + term(i);
    set_aside(total);
    while (!pieces_.empty()) {
      const std::optional<Affine> rank = suggest();
      if (!rank || !set_aside(*rank)) return std::nullopt;
    }
    return ranks_;
  }

 private:
  void add_pieces(const IntegerSet& relation) {
    for (const Conjunction& piece : relation.pieces()) {
      IntegerSet moves = IntegerSet::of(relation.context(), relation.variables(), piece);
      if (!moves.is_empty()) pieces_.push_back(std::move(moves));
    }
  }

  /// The rank of a move's target less that of its source.
  [[nodiscard]] Affine rise(const Affine& rank) const {
    Affine change;
    for (std::size_t i = game_.parameters; i < game_.width(); ++i) {
      change = change + rank.at(i) * (term(i + game_.coordinates) - term(i));
    }
    return change;
  }

  static bool never(const IntegerSet& moves, const Affine& non_negative) {
    return moves.where({.non_negative = {non_negative}}).is_empty();
  }

  /// Whether any piece went.
  bool set_aside(const Affine& rank) {
    const Affine one{{}, 1};
    const auto never_rises = [&](const IntegerSet& moves) {
      return never(moves, rise(rank) - one);
    };
    const auto falls = [&](const IntegerSet& moves) {
      return never(moves, rise(rank)) && never(moves, Integer(-1) * rank - one);
    };
    if (!std::ranges::all_of(pieces_, never_rises) || std::erase_if(pieces_, falls) == 0)
      return false;
    ranks_.push_back(rank);
    return true;
  }

  /// Constraints on (constant, coefficients) of the forms that are never negative on `moves`.
  [[nodiscard]] Conjunction valid_forms(const IntegerSet& moves) const {
    check::Owned<isl_basic_set, isl_basic_set_free> dual;
    game_.context().run(
        [&] { dual.reset(isl_set_coefficients(isl_set_remove_divs(moves.copy()))); });
    return constraints_of(game_.context(), dual.get());
  }

  /// Adds to `wanted` the constraints of `valid`, with `form` put in for its variables.
  static void require(Conjunction& wanted, const Conjunction& valid,
                      const std::vector<Affine>& form) {
    for (const Affine& row : valid.zero) wanted.zero.push_back(row.of(form));
    for (const Affine& row : valid.non_negative) wanted.non_negative.push_back(row.of(form));
  }

  [[nodiscard]] std::optional<Affine> suggest() const {
    // The unknowns are the rank's coefficients, and then its constant.
    const std::size_t width = game_.width();
    std::vector<Affine> rank(1 + width + game_.coordinates);
    std::vector<Affine> fall = rank;
    rank[0] = term(width);
    for (std::size_t i = 0; i < width; ++i) rank[1 + i] = term(i);
    for (std::size_t i = game_.parameters; i < width; ++i) {
      fall[1 + i] = term(i);
      fall[1 + i + game_.coordinates] = term(i, -1);
    }
    std::vector<Conjunction> valid;
    Conjunction never_rises;
    for (const IntegerSet& moves : pieces_) {
      require(never_rises, valid.emplace_back(valid_forms(moves)), fall);
    }
    fall[0].constant = -1;
    for (const Conjunction& forms : valid) {
      Conjunction wanted = never_rises;
      require(wanted, forms, fall);
      require(wanted, forms, rank);
      if (auto found =
              proof::any_point(IntegerSet::of(game_.domain.context(), width + 1, wanted))) {
        const Integer constant = found->back();
        found->pop_back();
        return Affine{*found, constant};
      }
    }
    return std::nullopt;
  }

  const LinearGame& game_;
  std::vector<IntegerSet> pieces_;
  std::vector<Affine> ranks_;
};

}  // namespace

std::optional<std::vector<Affine>> find_ranking(const LinearGame& game, Budget& budget) {
  const check::SetContext::Watch watch(game.context(), budget);
  return Ranker(game).run();
}

}  // namespace whowins::discover
