#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "whowins/solver.hpp"

namespace whowins::cli {

/// A proof for each value of the parameters that are given a range, as in `L=0..20`.
class Sweep {
 public:
  /// Of the swept parameters, in the order given.
  using Values = std::vector<std::pair<std::string, mpz_class>>;
  using Prover = std::function<Proof(Solver&)>;
  using Wording = std::function<std::string(const Values&, const Proof&)>;

  /// `words` give the parameters. The range of a list is its items, and no sweep.
  Sweep(Game game, std::vector<std::string> words, const Limits& limits);

  [[nodiscard]] bool has_ranges() const { return !axes_.empty(); }
  /// With the first value of each range.
  [[nodiscard]] const Game& game() const { return game_; }

  /// Prints a line for each, in order, as soon as it is known. Each has the limits to itself.
  /// `prove` and `wording` are called from several threads at once.
  [[nodiscard]] Exit run(SolverOptions options, const Prover& prove, const Wording& wording) const;

  /// The wording for a person, which cuts a long statement short.
  static std::string as_text(const Values& values, const Proof& proof);

 private:
  struct Axis {
    std::string name;
    mpz_class first;
    std::size_t size;
  };
  [[nodiscard]] Values values_at(std::size_t index) const;

  Game game_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
};

/// 0 if it is proved, 1 if it is refuted, and else 3.
Exit exit_for(const Proof& proof);

}  // namespace whowins::cli
