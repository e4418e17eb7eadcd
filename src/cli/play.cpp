#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/replies.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/function_ref.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

constexpr std::size_t longest_line = 1 << 20;
constexpr std::size_t moves_shown_for_a_rule = 12;

struct PlayOptions : Setup {
  bool is_sum = false;
  bool second = false;
};

/// None at the end of the input.
std::optional<std::string> ask(const char* prompt) {
  // A Ctrl-C that was caught just before the read would leave it waiting. The next move catches it
  // again.
  std::signal(SIGINT, SIG_DFL);
  Budget(quiet_limits()).check();
  write_output(prompt);
  flush_output();
  std::string line;
  int letter = 0;
  while ((letter = std::getchar()) != EOF && letter != '\n') {
    if (line.size() == longest_line) throw bad_input("a line has at most {} bytes", longest_line);
    if (letter != '\r') line += static_cast<char>(letter);
  }
  // A terminal has shown what was typed; elsewhere, this completes the record of the game.
  const bool was_shown = isatty(STDIN_FILENO) != 0;
  if (!was_shown || letter == EOF) print_output("{}\n", was_shown ? "" : line);
  if (letter == EOF && line.empty()) return std::nullopt;
  return std::string(trimmed(without_byte_order_mark(line, "the input")));
}

/// One game between the user and the solver.
class Match {
 public:
  Match(const PlayOptions& options, Solver solver, const Query& start)
      : options_(options),
        solver_(std::move(solver)),
        user_(options.second ? 3 - start.player : start.player),
        now_(start),
        history_{start.position} {}

  void run() {
    const bool is_over = solver_.ending(now_).has_value();
    solver_.set_limits(quiet_limits());
    const auto& players = solver_.game().players();
    print_output("You are {}, and I am {}. The position is {}.\n", players[user_ - 1],
                 players[2 - user_], to_text(now_.position));
    if (!is_over) print_help();
    for (;;) {
      if (const auto end = solver_.ending(now_)) return announce(*end);
      if (now_.player != user_) {
        answer();
      } else if (const auto line = ask("> "); !line || obey(*line) == Next::stop) {
        return;
      }
    }
  }

 private:
  [[nodiscard]] std::string to_text(const Sum& position) const {
    return solver_.game().to_text(position);
  }

  /// "you lead by 3", for the user's points less ours.
  static std::string standing(const mpz_class& lead) {
    if (lead == 0) return "we are level";
    return fmt::format("{} lead by {}", lead > 0 ? "you" : "I", mpz_class(abs(lead)).get_str());
  }

  [[nodiscard]] bool may_be_a_position(const std::string& line) const {
    return line.find_first_of("0123456789[\"") != std::string::npos ||
           (!line.empty() &&
            std::ranges::any_of(solver_.game().coordinates(), &Game::Declaration::is_text));
  }

  void print_help() const {
    const bool has_parts = now_.position.size() > 1 || solver_.game().has_splits();
    print_output("Type the position to move to{}, or hint, moves, undo or quit.\n",
                 has_parts ? " (for one part, OLD -> NEW)" : "");
  }

  Next obey(const std::string& line) {
    std::string word = line;
    for (char& letter : word) letter = static_cast<char>(std::tolower(letter & 0xFF));
    if (word == "quit" || word == "q" || word == "exit") return Next::stop;
    if (word == "hint") {
      print_hint();
    } else if (word == "moves") {
      print_moves();
    } else if (word == "undo") {
      undo();
    } else if (word == "help" || !may_be_a_position(line)) {
      print_help();
    } else if (const std::optional<Sum> move = judge(line)) {
      advance(*move);
    }
    return Next::proceed;
  }

  /// Says what is wrong with `line`, unless it is a move.
  std::optional<Sum> judge(std::string_view line) {
    try {
      return solver_.read_move(now_, line);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      if (error.kind() == Error::Kind::bad_input) {
        print_output("Not a move: {}\n", error.what());
      } else {
        print_output("There are too many moves to tell whether that is one. Try another.\n");
      }
    }
    return std::nullopt;
  }

  void advance(const Sum& move) {
    if (solver_.game().has_scores()) {
      const mpz_class gain = solver_.gain(now_, move);
      leads_.emplace_back(leads_.back() + (now_.player == user_ ? gain : mpz_class(-gain)));
      if (gain != 0)
        print_output("That gains {}, so {}.\n", gain.get_str(), standing(leads_.back()));
    }
    bool repeats = false;
    for (std::size_t i = history_.size() % 2; i < history_.size(); i += 2)
      repeats |= history_[i] == move;
    now_.position = history_.emplace_back(move);
    now_.player = 3 - now_.player;
    if (!repeats) return;
    const bool is_draw = advise().outcome == Outcome::draw;
    print_output("{} has come up before, with the same player to move{}.\n", to_text(move),
                 is_draw ? ": with best play this is a draw" : "");
  }

  Answer advise() {
    flush_output();
    solver_.set_limits(options_.start().limits);
    Answer advice = solver_.advise(now_);
    solver_.set_limits(quiet_limits());
    clear_progress();
    if (advice.outcome == Outcome::unknown) {
      print_output("I cannot tell who wins here: {}\n", advice.shortfall);
    }
    return advice;
  }

  void answer() {
    const Sum move = *advise().move;
    print_output("I move to {}.\n", to_text(move));
    advance(move);
  }

  void print_hint() {
    const Answer advice = advise();
    const std::string length = turns_text(advice);
    const std::string move = to_text(*advice.move);
    if (advice.score) {
      return print_output("Move to {}. With best play, {} at the end.\n", move,
                          standing(leads_.back() + *advice.score));
    }
    switch (advice.outcome) {
      case Outcome::win: return print_output("You can win{}: move to {}.\n", length, move);
      case Outcome::draw: return print_output("You can hold a draw: move to {}.\n", move);
      case Outcome::lose:
        return print_output("You lose{} against best play. Try {}.\n", length, move);
      case Outcome::unknown: return print_output("Try {}.\n", move);
    }
  }

  void print_moves() {
    constexpr std::size_t line_width = 78;
    constexpr std::size_t all_shown = 60;
    Solver::Moves moves = solver_.legal_moves(now_, all_shown);
    if (!moves.are_all) moves = solver_.legal_moves(now_, moves_shown_for_a_rule);
    std::string line;
    for (const Sum& move : moves.first) {
      if (!line.empty() && line.size() + to_text(move).size() > line_width) {
        print_output("{},\n", std::exchange(line, ""));
      }
      line += (line.empty() ? "" : ", ") + to_text(move);
    }
    print_output("{}{}\n", line, moves.are_all ? "" : ", and more");
  }

  void undo() {
    if (history_.size() <= 2) return print_output("You have made no move to take back.\n");
    history_.resize(history_.size() - 2);
    leads_.resize(std::min(leads_.size(), history_.size()));
    now_.position = history_.back();
    print_output("Back at {}.\n", to_text(now_.position));
  }

  void announce(const Solver::Ending& end) const {
    const bool user_moves = now_.player == user_;
    const std::string reason = !end.condition.empty() ? "The game ends, as " + end.condition
                               : user_moves           ? "You have no move"
                                                      : "I have no move";
    const int sign = end.outcome == Outcome::draw ? 0 : end.outcome == Outcome::win ? 1 : -1;
    const mpz_class last = solver_.game().has_scores() ? end.score : sign;
    const mpz_class lead = leads_.back() + (user_moves ? last : mpz_class(-last));
    if (lead == 0) return print_output("{}. It is a draw.\n", reason);
    print_output("{}. {} win{}.\n", reason, lead > 0 ? "You" : "I",
                 solver_.game().has_scores() ? " by " + mpz_class(abs(lead)).get_str() : "");
  }

  const PlayOptions& options_;
  Solver solver_;
  int user_;
  Query now_;
  std::vector<Sum> history_;
  std::vector<mpz_class> leads_{0};  // With scores: the user's, at each place of the history.
};

Exit run(const PlayOptions& options) {
  const SolverOptions settings = options.start();
  Game game = Game::load_within(settings.limits, options.game);
  Query start = Query::parse(game, options.words, options.is_sum, settings.limits);
  print_warnings(
      game.set_all(std::exchange(start.parameters, {})).warnings_within(settings.limits));
  Match(options, Solver(std::move(game), settings), start).run();
  return Exit::answered;
}

}  // namespace

void add_play(Command& program) {
  Command command = program.subcommand("play", "Play a game against the solver");
  const auto options = std::make_shared<PlayOptions>();
  options->declare_game(command);
  command.words("QUERY", options->words, "Where to start, as for 'solve'");
  command.flag("--sum", options->is_sum, "The numbers are the parts of a sum");
  command.flag("--second", options->second, "Let the solver move first");
  options->declare_engine(command);
  command.examples(
      "  whowins play cow-checkers 12 15\n"
      "  whowins play nim --sum 3 5 7 --second");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
