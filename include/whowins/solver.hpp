#pragma once

#include <functional>

#include "whowins/exam.hpp"
#include "whowins/game.hpp"
#include "whowins/proof.hpp"
#include "whowins/query.hpp"
#include "whowins/table.hpp"

namespace whowins {

struct SolverOptions {
  Engine engine = Engine::automatic;
  /// At most so many, counting the caller's; 0 is one for each core. They change no result.
  unsigned threads = 1;
  /// For each call.
  Limits limits{};
};

/// What an `Answer` should hold beside the outcome.
struct Wanted {
  bool move = true;
  bool turns = false;
  bool grundy = false;
  bool all_moves = false;
  bool log = false;
};

struct ExportOptions {
  /// Write a search even where it cannot reach the problem's limits.
  bool small = false;
  /// Where nothing else reaches them, write a formula that is checked and not proved.
  bool guess = false;
  /// Called with a sentence for the user, if the program is such a guess.
  std::function<void(const std::string&)> on_guess{};
};

/// One game, and what has been found about it: its proofs, and the table of the last search.
/// Call it from one thread at a time, and not from its own callbacks. Bad input throws `Error`, as
/// does the stop flag, and the solver can then be used again. A result that has room for "unknown"
/// says so at a limit, and other calls throw. docs/library.md has examples.
///
///     Solver solver(Game::load("cow-checkers"));
///     solver.solve({{{4, 6}}}).move  // {{3, 5}}
///     solver.prove().status          // proved, and later calls use the proof
class Solver {
 public:
  explicit Solver(Game game, SolverOptions options = {});
  Solver(Solver&&) noexcept = default;
  Solver& operator=(Solver&&) noexcept = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() = default;

  [[nodiscard]] const Game& game() const;
  [[nodiscard]] const Limits& limits() const;
  void set_limits(Limits limits);

  // Solving. The cost is that of the engine for these rules: see docs/engines.md.

  Answer solve(const Query& query, const Wanted& wanted = {});
  /// Visits the queries in order, each as soon as it and those before it are known, from any of the
  /// solver's threads but one at a time. The arguments last until the visit returns. Queries with
  /// the same parameters share a search. One out of range throws before any is solved.
  void solve_each(const Batch& batch, const Wanted& wanted,
                  const std::function<void(const Query&, const Answer&)>& visit);
  /// Lines that tell whether the game is over, its first moves, and those dropped as out of range.
  /// It solves nothing, has no time limit, and may be called from a visit.
  [[nodiscard]] std::vector<std::string> explain(const Query& query) const;

  /// Also takes a step for each cell, unless the engine can list or count those that are kept.
  Table table(const Ranges& ranges, const TableOptions& options = {});
  /// Tallies every cell of one or two axes, in blocks of `width` by `height`, both at least 1. It
  /// costs what a `table` does, but with memory only for the blocks.
  Blocks survey(const Ranges& ranges, Value value, const mpz_class& width,
                const mpz_class& height = 1);

  // Playing. A move is all the parts that it leaves, less those of a split that have no move.

  struct Ending {
    Outcome outcome;        ///< For the player to move.
    std::string condition;  ///< Empty when there is just no move.
    /// What that player collects now. With scores, the outcome is its sign, whatever went before.
    mpz_class score{};
  };
  /// None while the game goes on.
  std::optional<Ending> ending(const Query& query);

  struct Moves {
    std::vector<Sum> first{};
    bool are_all = true;
  };
  /// Different moves, up to `each` for each `move` statement and part, at a cost in step with that.
  Moves legal_moves(const Query& query, std::size_t each = 100);
  /// The move that `text` names: a position, or "OLD -> NEW" for one part. Otherwise it throws an
  /// `Error` that says why: `bad_input` if it is no move, and `limit` if it cannot tell. It mostly
  /// takes a few steps for each bit, however many moves there are.
  Sum read_move(const Query& query, std::string_view text);
  /// The points that the mover collects by a legal move: the most, if it can be made in several
  /// ways.
  mpz_class gain(const Query& query, const Sum& move);
  /// An answer that always has a move, for a game that is not over: the best, or else one that
  /// leaves much to play for. It has the turns if they are quick to find.
  Answer advise(const Query& query);

  // Proving, for every position and every value of the parameters that the game has not set. With
  // no time limit, these give up after about 10 s of steps.

  /// Finds the outcomes, the Grundy values or the scores. See docs/guessing.md for what is
  /// `checked`.
  Proof prove(Value value = Value::outcome);
  Proof prove(const Claim& claim);
  Proof prove(Value value, const ProofOptions& options);
  Proof prove(const Claim& claim, const ProofOptions& options);
  /// A certificate brings its own parameters. Throws, naming `source`, if it is no certificate.
  Proof verify(std::string_view certificate, const std::string& source = "certificate");
  /// A C++17 program from a proof. `input` names a case's numbers in order; words before a ':' are
  /// read once and ignored. With `is_sum`, a case is a count and then that many parts.
  std::string export_cpp(const std::optional<std::string>& input = {}, bool is_sum = false);
  /// The same. Of the options, it takes `guess` and `on_guess`, but not for a sum.
  std::string export_cpp(const std::optional<std::string>& input, bool is_sum,
                         const ExportOptions& options);

  // Problems, for rules with `input`, `cases` or `method`.

  /// All that the judge expects for this input. Bad input throws an `Error` with its line, for
  /// which `source` names the text; so does a limit, since there is no room for "unknown".
  std::string judge(std::string_view input, const std::string& source = "input");
  /// The whole solution as one C++17 file, from a proof or as a search: see docs/export.md. Throws
  /// an `Error` of kind `limit` if none should take under 2 s and 256 MB at the declared limits.
  std::string export_problem(const ExportOptions& options = {});
  /// A valid input at the declared limits, with random values. It solves nothing, and its time is
  /// about linear in its size. Where it finds none, it throws and names the `require`.
  [[nodiscard]] std::string largest_input(std::uint64_t seed = 1) const;
  /// Whole inputs from the declarations, from the smallest to the largest that take about 2 s of
  /// steps to solve. Of the options, it takes `count`, `seed` and `where`.
  Exam exam_problem(const ExamOptions& options = {});

  /// Cases from the ranges: all the smallest, and hard ones from the solution's own shape.
  Exam exam(const Ranges& ranges, const ExamOptions& options);

 private:
  friend struct Inside;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace whowins
