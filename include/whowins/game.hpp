#pragma once

#include <gmpxx.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/engine.hpp"
#include "whowins/error.hpp"
#include "whowins/limits.hpp"
#include "whowins/outcome.hpp"

namespace whowins {

/// A position: one integer for each name of the `position` statement, in order.
/// GMP takes an `int`, a `long` or a decimal string, but no `long long`; it truncates a `double`.
using Coordinates = std::vector<mpz_class>;
/// Positions played side by side. A single position is a sum of one.
using Sum = std::vector<Coordinates>;

struct Options {
  bool turns = false;
  bool grundy = false;
  bool all_moves = false;
  int player = 1;  ///< Who is to move: 1 or 2.
  Engine engine = Engine::automatic;
  Limits limits{};
};

/// What was not asked for, does not exist or is not known is absent.
struct Answer {
  Outcome outcome = Outcome::unknown;  ///< For the player to move.
  std::string winner{};                ///< A player's name, "Draw" or "Unknown".
  /// All the parts left by a move that wins, or that keeps a draw. None where the game is over.
  std::optional<Sum> move{};
  std::optional<mpz_class> turns{};
  std::optional<mpz_class> grundy{};
  std::optional<std::vector<Sum>> moves{};  ///< Every winning move.
  /// Why something that was asked for is not known, in words that may change; else empty.
  std::string shortfall{};
};

/// The rules of a game, with values for its parameters. Copies are cheap, and calls that are
/// `const` may run at once. Bad rules, values and positions throw `Error`, as does the stop flag;
/// running into a limit gives an unknown answer.
///
///     Game game = Game::load("take-away");
///     game.set("K", 3);
///     game.solve({10}).move  // {{8}}
class Game {
 public:
  /// `game` is a path that ends in ".game", or a name from the catalogue.
  static Game load(const std::string& game);
  /// `name` stands for the file in messages.
  static Game parse(std::string_view text, const std::string& name = "rules");

  /// Likely slips in the rules, each as a compiler would print it.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// Gives a parameter its value. Its range is checked when the game is solved.
  Game& set(const std::string& name, const mpz_class& value);
  Game& set_list(const std::string& name, const std::vector<mpz_class>& values);

  /// The cost is that of the engine for these rules: see docs/engines.md.
  [[nodiscard]] Answer solve(const Coordinates& position, const Options& options = {}) const;
  [[nodiscard]] Answer solve_sum(const Sum& parts, const Options& options = {}) const;
  /// One answer for each sum, for about the cost of the largest.
  [[nodiscard]] std::vector<Answer> solve_all(const std::vector<Sum>& games,
                                              const Options& options = {}) const;

 private:
  struct Definition;
  explicit Game(std::shared_ptr<const Definition> definition);

  std::shared_ptr<const Definition> definition_;
  std::map<std::string, std::vector<mpz_class>> arguments_;
};

}  // namespace whowins
