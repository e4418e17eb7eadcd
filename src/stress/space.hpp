#pragma once

#include <optional>
#include <vector>

#include "discover/study.hpp"
#include "solve/ranges.hpp"
#include "stress/random.hpp"
#include "whowins/exam.hpp"

namespace whowins::stress {

using check::State;
using States = std::vector<State>;

/// By the sum of the absolute values, and then from the left.
bool is_smaller(const State& a, const State& b);

/// The cases that some ranges allow. A case is a state of `subject`: the parameters that are not
/// fixed, and then a position.
class Space {
 public:
  Space(const rules::Rules& unbound, const solve::Ranges& ranges, const ExamOptions& filter,
        Budget& budget);

  [[nodiscard]] const discover::SharedStudy& subject() const { return subject_; }
  [[nodiscard]] std::size_t parameters() const { return subject_->rules().parameters.size(); }
  /// A box around every case.
  [[nodiscard]] const State& lowest() const { return lowest_; }
  [[nodiscard]] const State& highest() const { return highest_; }

  [[nodiscard]] State parameters_of(const State& state) const;
  [[nodiscard]] Position position_of(const State& state) const;
  /// The fixed arguments, and those that `state` begins with.
  [[nodiscard]] rules::Arguments arguments_of(const State& state) const;
  /// Who is to move: 1 or 2.
  [[nodiscard]] int player_of(const State& state) const;

  [[nodiscard]] bool has_ended(const State& state, Budget& budget) const;
  /// Whether it passes the filter. The functions below may give states that do not, whose
  /// neighbours are still of use.
  [[nodiscard]] bool is_wanted(const State& state, Budget& budget) const;

  /// The parts of --where that must all hold.
  [[nodiscard]] const std::vector<rules::Expr>& conditions() const { return conditions_; }
  /// The least and greatest that value `i` may be. `value` evaluates over those before it.
  [[nodiscard]] std::pair<Integer, Integer> limits_of(
      std::size_t i, FunctionRef<Integer(const rules::Expr&)> value) const;

  /// Moves each value in turn to the nearest that those before it allow, if there is one.
  std::optional<State> fit(const State& wanted, Budget& budget) const;

  enum class Spread : std::uint8_t { ends, even, any_length };
  /// A random number, to be clamped between `low` and `high`.
  static Integer choose(const Integer& low, const Integer& high, Spread spread, Random& random);
  /// A random case that begins with `start`; none if its first values left no room for the rest.
  std::optional<State> pick(State start, Spread spread, Random& random, Budget& budget) const;
  /// Up to `count` cases, smallest first, found by walking down from the case `from`.
  States smallest(State from, std::size_t count, Budget& budget) const;

  /// The part where no value is further from 0 than the furthest of `state`.
  [[nodiscard]] Space cut_to(const State& state) const;

 private:
  using Chooser = FunctionRef<Integer(std::size_t, const Integer& low, const Integer& high)>;
  std::optional<State> complete(State state, Chooser chosen, Budget& budget) const;
  void learn_limits();

  discover::SharedStudy subject_;
  State lowest_;
  State highest_;
  /// For each value, the expressions that it must not lie below, and above.
  std::vector<std::vector<rules::Expr>> floors_;
  std::vector<std::vector<rules::Expr>> ceilings_;
  int player_;
  rules::Expr where_;
  std::vector<rules::Expr> conditions_;
  bool keeps_ended_;
};

}  // namespace whowins::stress
