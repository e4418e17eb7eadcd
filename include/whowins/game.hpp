#pragma once

#include <gmpxx.h>

#include <array>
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

/// A position: one integer for each name of the `position` statement, in order. A list is its
/// length and then its items, each written the same way: ([7, 8], 5) is {2, 7, 8, 5}.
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
  /// Which of "turns", "grundy" and "moves" were asked for and are not known. One that was asked
  /// for, and is absent but not listed here, does not exist.
  std::vector<std::string> unknown{};
  std::string engine{};            ///< What found it; empty if nothing finished.
  std::vector<std::string> log{};  ///< How the engine was chosen, in lines that may change.
  /// In rules with scores: what the player to move will collect, less what the other will.
  std::optional<mpz_class> score{};
};

/// The rules of a game, with values for its parameters. Copies are cheap, and calls that are
/// `const` may run at once. Bad rules, values and positions throw `Error`, as does the stop flag;
/// running into a limit gives an unknown answer. A `Solver` does more, and keeps what it finds.
///
///     Game game = Game::load("take-away");
///     game.set("K", 3);
///     game.solve({10}).move  // {{8}}
class Game {
 public:
  /// Values by name. A number is a list of one. A list is its items, written as in `Coordinates`:
  /// [[1, 2], [3]] is {2, 1, 2, 1, 3}. A character is its code.
  using Parameters = std::map<std::string, std::vector<mpz_class>>;

  /// A parameter or a coordinate, in the rule language. Its texts may use earlier names.
  struct Declaration {
    std::string name;
    std::string lowest{};         ///< Empty where that end is open. Of a list, for each item.
    std::string highest{};        ///< Likewise.
    std::string default_value{};  ///< Empty if there is none.
    bool is_list = false;
    int depth = 0;          ///< 0 for a number, 1 for a list of numbers, and so on.
    bool is_text = false;   ///< Whether its numbers are characters.
    bool is_needed = true;  ///< False for a parameter that a query with a position can leave out.
    /// The least and the greatest length at each level of a list, outermost first, or else empty.
    std::vector<std::array<std::string, 2>> lengths{};
    std::string alphabet{};  ///< The characters allowed, where that is not all of the range.
  };

  /// The names of the built-in games, sorted, and the rules of one of them.
  static std::vector<std::string> catalogue();
  static std::string_view catalogue_text(std::string_view name);

  /// `game` is a path that ends in ".game", or a name from the catalogue.
  static Game load(const std::string& game);
  /// `name` stands for the file in messages. It takes time in step with the text, of at most 1 MB.
  static Game parse(std::string_view text, const std::string& name = "rules");
  /// The same, for a file that may be slow to come or costly to read.
  static Game load_within(const Limits& limits, const std::string& game);
  static Game parse_within(const Limits& limits, std::string_view text, const std::string& name);

  /// `parse(text(), name()).set_all(values())` is this game again.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const Parameters& values() const { return arguments_; }

  [[nodiscard]] const std::array<std::string, 2>& players() const;
  /// As they are declared, and in that order.
  [[nodiscard]] std::vector<Declaration> parameters() const;
  [[nodiscard]] std::vector<Declaration> coordinates() const;
  /// The parameters that a proof covers every value of, with the others put into their texts.
  [[nodiscard]] std::vector<Declaration> symbolic_parameters(const Limits& limits = {}) const;
  /// Whether the rules ask who is to move.
  [[nodiscard]] bool depends_on_player() const;
  /// Whether a move can leave several parts.
  [[nodiscard]] bool has_splits() const;
  /// Whether moves or endings give points.
  [[nodiscard]] bool has_scores() const;
  /// Whether the rules say where play begins, so that a query needs no position.
  [[nodiscard]] bool has_start() const;
  /// Whether the rules have a judge's format: `input`, `cases` or `method`.
  [[nodiscard]] bool is_problem() const;
  /// Why no position has a Grundy value, if so.
  [[nodiscard]] std::optional<std::string> why_no_grundy() const;
  /// Why positions cannot be played side by side, if so.
  [[nodiscard]] std::optional<std::string> why_no_sums() const;

  /// One statement a line, with no comments, and with `let` names and parameters put in. Defaults
  /// are put in too, once every other parameter has a value.
  [[nodiscard]] std::string rules_as_read(const Limits& limits = {}) const;
  /// "(3, 5)", or "([1, 2], \"ab\") + ([], \"c\")". `Query::parse` reads it back.
  [[nodiscard]] std::string to_text(const Sum& position) const;
  /// An array for each part. Numbers are decimal strings, lists arrays, and text is a string.
  [[nodiscard]] std::string to_json(const Sum& position) const;
  /// Likely slips in the rules, each as a compiler would print it. It takes a few milliseconds.
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] std::vector<std::string> warnings_within(const Limits& limits) const;

  /// Gives a parameter its value. Its range is checked when the game is solved.
  Game& set(const std::string& name, const mpz_class& value);
  Game& set_list(const std::string& name, const std::vector<mpz_class>& values);
  Game& set_all(const Parameters& values);
  /// Reads values as the command line has them: `read_parameters({"K=2**70", "S=1,3..5"})`.
  [[nodiscard]] Parameters read_parameters(const std::vector<std::string>& words,
                                           const Limits& limits = {}) const;

  /// The cost is that of the engine for these rules: see docs/engines.md.
  [[nodiscard]] Answer solve(const Coordinates& position, const Options& options = {}) const;
  [[nodiscard]] Answer solve_sum(const Sum& parts, const Options& options = {}) const;
  /// One answer for each sum, for about the cost of the largest.
  [[nodiscard]] std::vector<Answer> solve_all(const std::vector<Sum>& games,
                                              const Options& options = {}) const;

 private:
  friend struct Inside;
  struct Definition;
  explicit Game(std::shared_ptr<const Definition> definition);

  std::shared_ptr<const Definition> definition_;
  Parameters arguments_;
};

}  // namespace whowins
