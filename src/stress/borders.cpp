// A linear solution is a union of pieces, each a few inequalities. A program with one of them
// missing, or off by one, is wrong next to the face where that one is tight.
// Tested in tests/stress/check_test.cpp.
#include <numeric>

#include "stress/landmarks.hpp"

namespace whowins::stress {
namespace {

using check::Conjunction;
using check::IntegerSet;

/// For one point. A face that needs more is passed over.
constexpr std::int64_t steps_for_a_face = 48'000'000;

struct Face {
  Conjunction piece;
  Affine slack;
};

/// The points of the piece with the least slack, which a parity may keep above 0. Its hidden
/// variables and the slack become variables of their own.
std::optional<IntegerSet> points_of(Face face, const IntegerSet& region) {
  const std::size_t slack = region.variables() + std::exchange(face.piece.hidden, 0);
  face.piece.zero.push_back(face.slack - term(slack));
  const IntegerSet points = IntegerSet::of(region.context(), slack + 1, face.piece);
  const std::optional<Integer> least = points.lowest(slack);
  if (!least) return std::nullopt;
  return points.where({.zero = {term(slack, -1, *least)}});
}

State random_point(IntegerSet points, std::size_t variables, Random& random) {
  std::vector<std::size_t> order(variables);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  State state(variables);
  for (const std::size_t i : order) {
    const Integer low = points.lowest(i).value();
    const Integer high = points.highest(i).value();
    const Integer aim =
        random.below(2) == 0 ? random.between(low, high) : low + random.of_any_length(high - low);
    state[i] = points.where({.non_negative = {term(i, 1, -aim)}}).lowest(i).value();
    points = points.where({.zero = {term(i, -1, state[i])}});
  }
  return state;
}

}  // namespace

States on_the_borders(const IntegerSet& region, const State& lowest, const State& highest,
                      std::size_t count, Random& random, Budget& budget) {
  std::vector<Face> faces;
  for (Conjunction& piece : region.pieces()) {
    std::vector<Affine> slacks = piece.non_negative;
    slacks.emplace_back();  // Every point has this one, so the inside gets its turn.
    for (std::size_t i = 0; i < lowest.size(); ++i) {
      piece.non_negative.push_back(term(i, 1, -lowest[i]));
      piece.non_negative.push_back(term(i, -1, highest[i]));
    }
    for (Affine& slack : slacks) faces.push_back({piece, std::move(slack)});
  }
  random.shuffle(faces);

  States found;
  for (std::size_t turn = 0; turn < count && !faces.empty(); ++turn) {
    try {
      const check::SetContext::Watch watch(*region.context(), budget, steps_for_a_face);
      if (const auto points = points_of(faces[turn % faces.size()], region)) {
        found.push_back(random_point(*points, lowest.size(), random));
      }
    } catch (const OutOfSteps&) {
      budget.check();
    }
  }
  return found;
}

}  // namespace whowins::stress
