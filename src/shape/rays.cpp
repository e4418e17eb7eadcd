// A move is a ray when its conditions say exactly "at least one step, and still on the board".
// Both halves of "exactly" are proved, for every position. Tested in tests/shape/shapes_test.cpp.
#include "shape/rays.hpp"

#include <algorithm>

#include "shape/flat_moves.hpp"
#include "shape/obstacle.hpp"

namespace whowins::shape {
namespace {

using rules::Expr;
using rules::Op;
using Forms = std::vector<LinearForm>;

constexpr std::int64_t most_unrolled = 16;
constexpr std::size_t most_vectors = 128;

Forms joined(Forms a, const Forms& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

class RayReader {
 public:
  RayReader(const Progression& move, const rules::Rules& rules, const std::vector<Bounds>& board,
            Forms assumed)
      : move_(move), on_board_(std::move(assumed)) {
    const LinearForm counter = LinearForm::of_variable(move.counter);
    for (std::size_t i = 0; i < board.size(); ++i) {
      const LinearForm from = LinearForm::of_variable(rules.coordinates[i].slot);
      const LinearForm to = move.base[i] + counter * move.slope[i];
      change_.push_back(to - from);
      for (const LinearForm& value : {from, to}) {
        if (board[i].low) on_board_.push_back(value + -*board[i].low);
        if (board[i].high) on_board_.push_back(value * -1 + *board[i].high);
      }
    }
    conditions_ = move.limits;
    for (const auto* tests : {&move.guards, &move.filters}) {
      for (const Expr& test : *tests) add_condition(test);
    }
  }

  void add_to(Rays& rays) const {
    std::vector<Integer> vector;
    if (move_.is_single()) {
      for (const LinearForm& change : change_) {
        if (!change.is_constant()) throw Obstacle(move_.place, "is not a fixed jump");
        vector.push_back(-change.constant());
      }
      require_conditions(on_board_, "has a condition on the move");
      return add_vector(vector, rays.jumps);
    }
    const LinearForm steps = step_count();
    for (const int sign : {1, -1}) {
      const LinearForm at_least_one = steps * sign + -1;
      if (!implies(joined(on_board_, conditions_), at_least_one)) continue;
      require_conditions(joined(on_board_, {at_least_one}),
                         "does not plainly allow every multiple of its direction");
      for (const Integer& slope : move_.slope) vector.push_back(slope * -sign);
      return add_vector(vector, rays.directions);
    }
    throw Obstacle(move_.place, "can stay in place, or go both ways");
  }

 private:
  void add_condition(const Expr& test) {
    if (const auto forms = as_inequalities(test)) {
      conditions_ = joined(conditions_, *forms);
      return;
    }
    if (test->op == Op::not_equal) {
      // This is an inequality when it only cuts off one end, as in `for r in 0..x if r != x`.
      const LinearForm excess = LinearForm(test->operands[0]) - LinearForm(test->operands[1]);
      for (const int sign : {1, -1}) {
        if (implies(joined(on_board_, conditions_), excess * sign)) {
          return conditions_.push_back(excess * sign + -1);
        }
      }
    }
    throw Obstacle(move_.place, "has a condition on the move");
  }

  /// How many times the slope is added to the position.
  [[nodiscard]] LinearForm step_count() const {
    std::size_t lead = 0;
    while (move_.slope[lead] == 0) ++lead;
    LinearForm steps = change_[lead].divided(move_.slope[lead]);
    for (std::size_t i = 0; i < change_.size(); ++i) {
      if (change_[i] != steps * move_.slope[i]) {
        throw Obstacle(move_.place, "does not move by multiples of one direction");
      }
    }
    return steps;
  }

  void require_conditions(const Forms& facts, const char* otherwise) const {
    for (const LinearForm& condition : conditions_) {
      if (!implies(facts, condition)) throw Obstacle(move_.place, otherwise);
    }
  }

  void add_vector(const std::vector<Integer>& exact, std::vector<Rays::Vector>& list) const {
    constexpr std::int64_t longest_step = 1 << 20;
    Rays::Vector vector;
    for (const Integer& step : exact) {
      if (abs(step) > longest_step) throw Obstacle(move_.place, "takes too long a step");
      vector.push_back(step.word());
    }
    if (vector == Rays::Vector(vector.size())) throw Obstacle(move_.place, "stays in place");
    if (std::find(list.begin(), list.end(), vector) == list.end()) list.push_back(vector);
    if (list.size() > most_vectors)
      throw Obstacle(move_.place, "adds too many jumps or directions");
  }

  const Progression& move_;
  Forms change_;
  Forms on_board_;
  Forms conditions_;
};

/// Adds two moves that are one ray or jump between them, one where a comparison holds and one where
/// it does not. False if they are not.
bool add_halves(const Progression& a, const Progression& b, const rules::Rules& rules,
                const Forms& assumed, Rays& rays) {
  const auto only_guard = [](const Progression& half) {
    return half.guards.size() == 1 ? as_inequalities(half.guards[0]).value_or(Forms{}) : Forms{};
  };
  const Forms first = only_guard(a);
  const Forms second = only_guard(b);
  if (first.size() != 1 || second.size() != 1 || !implies({first[0] * -1 + -1}, second[0]))
    return false;
  Rays both;
  try {
    RayReader(a, rules, rays.board, joined(assumed, first)).add_to(both);
    RayReader(b, rules, rays.board, joined(assumed, second)).add_to(both);
  } catch (const Obstacle&) {
    return false;
  }
  if (both.directions.size() + both.jumps.size() > 1) return false;
  RayReader(a, rules, rays.board, joined(assumed, first)).add_to(rays);
  return true;
}

Rays with_moves(Rays rays, const rules::Rules& rules, const Forms& assumed) {
  std::vector<Progression> moves;
  for (const rules::MoveRule& flat : flat_moves(rules, most_unrolled)) {
    if (flat.parts.size() > 1) throw Obstacle(flat.place, "splits");
    moves.push_back(as_progression(flat, rules));
  }
  for (const Progression& move : moves) {
    try {
      RayReader(move, rules, rays.board, assumed).add_to(rays);
    } catch (const Obstacle&) {
      const auto completes_it = [&](const Progression& other) {
        return add_halves(move, other, rules, assumed, rays);
      };
      if (moves.size() > most_vectors || std::none_of(moves.begin(), moves.end(), completes_it))
        throw;
    }
  }
  return rays;
}

}  // namespace

Rays read_rays(const rules::Rules& rules, const Position& highest_start) {
  if (rules.has_player) throw Obstacle("the rules depend on who is to move");
  Rays rays;
  for (const rules::Declaration& coordinate : rules.coordinates) {
    for (const Expr& end : {coordinate.lowest, coordinate.highest}) {
      if (end && !rules::is_number(end))
        throw Obstacle(coordinate.place, "has a range that cuts the board");
    }
    rays.board.push_back(bounds_of(coordinate, {}));
  }
  try {
    return with_moves(rays, rules, {});
  } catch (const Obstacle&) {
    // As in `for k in 1..10**6`, asked about a smaller board.
    Forms ceilings;
    for (std::size_t i = 0; i < rays.board.size(); ++i) {
      if (!rays.board[i].high)
        ceilings.push_back(LinearForm::of_variable(rules.coordinates[i].slot) * -1 +
                           highest_start[i]);
    }
    rays = with_moves(rays, rules, ceilings);
    const auto goes_up = [](const Rays::Vector& vector) {
      return *std::min_element(vector.begin(), vector.end()) < 0;
    };
    if (std::ranges::any_of(rays.directions, goes_up) || std::ranges::any_of(rays.jumps, goes_up))
      throw;
    return rays;
  }
}

}  // namespace whowins::shape
