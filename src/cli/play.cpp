#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "play/adviser.hpp"
#include "rules/catalogue.hpp"
#include "rules/print.hpp"
#include "search/sums.hpp"
#include "solve/explain.hpp"
#include "solve/query.hpp"
#include "solve/words.hpp"

namespace whowins::cli {
namespace {

constexpr std::size_t longest_line = 1 << 20;
constexpr std::size_t moves_shown_for_a_rule = 12;

struct PlayOptions {
  std::string game;
  std::vector<std::string> words;
  bool is_sum = false;
  bool second = false;
  EngineOptions engine;
  LimitOptions limits;
};

/// None at the end of the input.
std::optional<std::string> ask(const char* prompt, Budget& budget) {
  // A Ctrl-C that was caught just before the read would leave it waiting. The next move catches it
  // again.
  std::signal(SIGINT, SIG_DFL);
  budget.check();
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
  return std::string(solve::trimmed(without_byte_order_mark(line, "the input")));
}

/// Splits at spaces and around `+`, outside brackets.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view part : solve::split_outside_brackets(text, "+")) {
    words.emplace_back("+");
    for (const std::string_view word : solve::split_outside_brackets(part, " \t")) {
      if (!word.empty()) words.emplace_back(word);
    }
  }
  words.erase(words.begin());
  return words;
}

/// One game between the user and the solver.
class Match {
 public:
  Match(const PlayOptions& options, const rules::Rules& unbound, const solve::Query& start,
        Budget& limits)
      : options_(options),
        unbound_(unbound),
        budget_(quiet_budget()),
        rules_(rules::bind(unbound, start.arguments, limits)),
        solver_(unbound, options.engine.engine(), options.engine.threads()),
        referee_(rules_, budget_),
        adviser_(solver_, rules_),
        user_(options.second ? 3 - start.player : start.player),
        history_{{start.game, start.player}} {}

  void run() {
    for (const Position& part : game()) rules::require_in_range(rules_, part, budget_);
    search::require_sums_allowed(rules_, {.games = {game()}});
    print_output("You are {}, and I am {}. The position is {}.\n", rules_.players[user_ - 1],
                 rules_.players[2 - user_], text(game()));
    if (!referee_.end_of(game())) print_help();
    for (;;) {
      if (const auto end = referee_.end_of(game())) return announce(*end);
      if (mover() != user_) {
        answer();
      } else if (const auto line = ask("> ", budget_); !line || obey(*line) == Next::stop) {
        return;
      }
    }
  }

 private:
  struct Turn {
    Parts game;
    int mover;
  };

  [[nodiscard]] const Parts& game() const { return history_.back().game; }
  [[nodiscard]] int mover() const { return history_.back().mover; }
  [[nodiscard]] std::string text(const Parts& parts) const { return rules::to_text(parts, rules_); }

  void print_help() const {
    const bool has_parts = game().size() > 1 || rules_.has_splits();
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
    } else if (word == "help" || line.find_first_of("0123456789") == std::string::npos) {
      print_help();
    } else if (const std::optional<Parts> move = judge(line)) {
      advance(*move);
    }
    return Next::proceed;
  }

  /// Says what is wrong with `line`, unless it is a move.
  std::optional<Parts> judge(std::string_view line) {
    try {
      return read_move(line);
    } catch (const OutOfSteps&) {
      print_output("There are too many moves to tell whether that is one. Try another.\n");
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      print_output("Not a move: {}\n", error.what());
    }
    return std::nullopt;
  }

  solve::Query read_query(std::string_view line) {
    const bool may_be_sum = !rules_.why_no_sums() && (game().size() > 1 || rules_.has_splits());
    try {
      return solve::parse_query(unbound_, words_of(line), may_be_sum, budget_);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      // Advice after a ';' is about the command line, and the parser's is about rules files.
      const std::string_view whole = error.what();
      const std::string_view reason = whole.substr(0, whole.find(';'));
      const bool is_plain = whole.find(": error: ") == std::string_view::npos;
      throw bad_input(
          "{}. Type the numbers of the position to move to, as in {}.",
          is_plain ? std::string(reason) : quote(solve::trimmed(line)) + " is not a position",
          text(referee_.some_moves(game(), 1).first.at(0)));
    }
  }

  Parts read_parts(std::string_view line) {
    solve::Query query = read_query(line);
    if (!query.arguments.empty()) throw bad_input("a move cannot change a parameter");
    for (Position& part : query.game) {
      if (rules_.has_player) part.back() = 3 - mover();
      rules::require_in_range(rules_, part, budget_);
    }
    return query.game;
  }

  Parts read_move(std::string_view line) {
    const std::size_t arrow = line.find("->");
    if (arrow == std::string_view::npos) {
      const Parts target = read_parts(line);
      if (const auto move = referee_.move_to(game(), target)) return *move;
      const auto is_kept = [&](const Position& part) {
        return std::count(game().begin(), game().end(), part) <=
               std::count(target.begin(), target.end(), part);
      };
      if (game().size() - std::count_if(game().begin(), game().end(), is_kept) > 1) {
        throw bad_input("a move changes just one part of {}; type the others too, or OLD -> NEW",
                        text(game()));
      }
      throw no_such_move(game(), target);
    }
    const Parts from = read_parts(line.substr(0, arrow));
    const Parts left = read_parts(line.substr(arrow + 2));
    for (std::size_t i = 0; i < game().size(); ++i) {
      if (text({game()[i]}) != text(from)) continue;
      if (const auto move = referee_.move_part(game(), i, left)) return *move;
      throw no_such_move(from, left);
    }
    throw bad_input("{} is not a part of {}", text(from), text(game()));
  }

  [[nodiscard]] Error no_such_move(const Parts& from, const Parts& to) const {
    std::string allowed;
    for (const rules::MoveRule& rule : rules_.moves) allowed += "\n  " + to_text(rule, rules_);
    return bad_input("no rule leads from {} to {}. The rules are:{}", text(from), text(to),
                     allowed);
  }

  void advance(const Parts& move) {
    const bool repeats = std::any_of(history_.begin(), history_.end(), [&](const Turn& earlier) {
      return earlier.mover != mover() && earlier.game == move;
    });
    history_.push_back({move, 3 - mover()});
    if (!repeats) return;
    const bool is_draw = advise().verdict.outcome == Outcome::draw;
    print_output("{} has come up before, with the same player to move{}.\n", text(move),
                 is_draw ? ": with best play this is a draw" : "");
  }

  play::Advice advise() {
    flush_output();
    Budget for_this_move = options_.limits.start();
    play::Advice advice = adviser_.advise(game(), for_this_move);
    clear_progress();
    if (advice.verdict.outcome == Outcome::unknown) {
      print_output("I cannot tell who wins here: {}\n", advice.shortfall);
    }
    return advice;
  }

  void answer() {
    const Parts move = advise().move;
    print_output("I move to {}.\n", text(move));
    advance(move);
  }

  void print_hint() {
    const play::Advice advice = advise();
    const Measure& turns = advice.verdict.turns;
    const std::string length = !turns.is_known()  ? ""
                               : turns.value == 1 ? " in 1 turn"
                                                  : " in " + turns.value.to_string() + " turns";
    const std::string move = text(advice.move);
    switch (advice.verdict.outcome) {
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
    play::Referee::Moves moves = referee_.some_moves(game(), all_shown);
    if (!moves.are_all) moves = referee_.some_moves(game(), moves_shown_for_a_rule);
    std::string line;
    for (const Parts& move : moves.first) {
      if (!line.empty() && line.size() + text(move).size() > line_width) {
        print_output("{},\n", std::exchange(line, ""));
      }
      line += (line.empty() ? "" : ", ") + text(move);
    }
    print_output("{}{}\n", line, moves.are_all ? "" : ", and more");
  }

  void undo() {
    if (history_.size() <= 2) return print_output("You have made no move to take back.\n");
    history_.resize(history_.size() - 2);
    print_output("Back at {}.\n", text(game()));
  }

  void announce(const play::Referee::End& end) const {
    const bool user_moves = mover() == user_;
    const std::string reason = end.condition ? "The game ends, as " + to_text(end.condition, rules_)
                               : user_moves  ? "You have no move"
                                             : "I have no move";
    print_output("{}. {}\n", reason,
                 end.outcome == Outcome::draw                  ? "It is a draw."
                 : (end.outcome == Outcome::win) == user_moves ? "You win."
                                                               : "I win.");
  }

  const PlayOptions& options_;
  const rules::Rules& unbound_;
  Budget budget_;
  rules::Rules rules_;
  solve::Solver solver_;
  play::Referee referee_;
  play::Adviser adviser_;
  int user_;
  std::vector<Turn> history_;
};

Exit run(const PlayOptions& options) {
  Budget budget = options.limits.start();
  const rules::Rules rules = rules::load_rules(options.game, budget);
  const solve::Query start = solve::parse_query(rules, options.words, options.is_sum, budget);
  print_warnings(solve::warnings_for(rules, start.arguments, budget));
  Match(options, rules, start, budget).run();
  return Exit::answered;
}

}  // namespace

void add_play(Command& program) {
  Command command = program.subcommand("play", "Play a game against the solver");
  const auto options = std::make_shared<PlayOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.words("QUERY", options->words, "Where to start, as for 'solve'");
  command.flag("--sum", options->is_sum, "The numbers are the parts of a sum");
  command.flag("--second", options->second, "Let the solver move first");
  options->engine.declare(command);
  options->limits.declare(command);
  command.examples(
      "  whowins play cow-checkers 12 15\n"
      "  whowins play nim --sum 3 5 7 --second");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
