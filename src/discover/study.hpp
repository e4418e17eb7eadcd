#pragma once

#include <exception>
#include <map>
#include <memory>
#include <optional>

#include "check/certificate.hpp"
#include "check/natural_game.hpp"
#include "plan/planner.hpp"

namespace whowins::discover {

/// A subject, with the readings of it that all the finders share. The checker makes its own.
class Study : public check::Subject {
 public:
  using Subject::Subject;
  explicit Study(const Subject& subject) : Subject(subject) {}

  /// The rules with the parameters of `state` put in too. Throws `rules::OutOfRange`.
  [[nodiscard]] rules::Rules bound_at(const check::State& state, Budget& budget) const;

  bool is_linear(Budget& budget);

  // These throw `check::NotLinear` for rules that cannot be read at that precision.
  const check::LinearGame& linear(Budget& budget, check::Precision precision = {});
  /// None if none was found, which does not show that play can go on for ever.
  const std::optional<check::Ranking>& ranking(Budget& budget, check::Precision precision = {});
  bool always_ends(Budget& budget, check::Precision precision = {}) {
    return ranking(budget, precision).has_value();
  }
  /// The least value of each variable of a state, if all have one.
  std::optional<check::State> least_values(Budget& budget, check::Precision precision = {});
  /// Also throws `plan::Declined` unless automata can read the game, and play always ends.
  const check::NaturalGame& natural(Budget& budget, check::Precision precision = {});

 private:
  struct Readings {
    std::optional<check::LinearGame> linear;
    std::exception_ptr not_linear;
    std::optional<std::optional<check::Ranking>> ranking;
    std::optional<check::NaturalGame> natural;
  };
  std::map<check::Precision, Readings> readings_;
};

using SharedStudy = std::shared_ptr<Study>;

}  // namespace whowins::discover
