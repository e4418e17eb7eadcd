// Tested in tests/play/play_test.cpp and tests/api/solver_test.cpp.
#include <algorithm>

#include "api/inside.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/print.hpp"
#include "search/sums.hpp"
#include "solve/words.hpp"

namespace whowins {
namespace {

/// Splits at spaces and around `+`, outside brackets.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view part : solve::split_outside_brackets(text, "+", true)) {
    words.emplace_back("+");
    for (const std::string_view word : solve::split_outside_brackets(part, " \t", true)) {
      if (!word.empty()) words.emplace_back(word);
    }
  }
  words.erase(words.begin());
  return words;
}

/// One call about a position in play.
class Turn {
 public:
  Turn(Inside::State& state, const Query& query) : Turn(state, inner(query, state.rules)) {}

  std::optional<Solver::Ending> ending() {
    const std::optional<play::Referee::End> end = referee_.end_of(game_);
    if (!end) return std::nullopt;
    return Solver::Ending{end->outcome, end->condition ? to_text(end->condition, rules_) : "",
                          end->score.to_mpz()};
  }

  Solver::Moves legal_moves(std::size_t each) {
    if (ending()) return {};
    const play::Referee::Moves found =
        referee_.some_moves(game_, std::min<std::size_t>(each, INT32_MAX));
    Solver::Moves moves{.are_all = found.are_all};
    for (const Parts& move : found.first) moves.first.push_back(outer(move, rules_));
    return moves;
  }

  Sum judge(std::string_view line) {
    require_going_on();
    return outer(read_move(line), rules_);
  }

  mpz_class gain(const Sum& move) {
    const Parts target = move.empty() ? Parts() : inner(Query{move, 3 - mover_}, rules_).game;
    if (const std::optional<Integer> points = referee_.gain_of(game_, target))
      return points->to_mpz();
    throw no_such_move(game_, target);
  }

  Answer advise() {
    require_going_on();
    if (state_.advised.lock() != session_) state_.adviser.emplace(*session_);
    state_.advised = session_;
    const play::Advice advice = state_.adviser->advise(game_, budget_);
    const auto method =
        std::make_shared<solve::Method>(solve::Method{advice.engine, {}, advice.shortfall});
    Answer answer;
    copy_to(answer,
            {.verdict = {advice.verdict.outcome, advice.verdict.turns, {}, advice.verdict.score},
             .method = method},
            {}, rules_, mover_);
    answer.move = outer(advice.move, rules_);
    return answer;
  }

 private:
  Turn(Inside::State& state, const solve::Query& query)
      : state_(state),
        budget_(state.start()),
        session_(state.inner.session(solve::arguments_of(query, state.arguments()), budget_)),
        rules_(session_->rules()),
        referee_(rules_, budget_),
        game_(query.game),
        mover_(query.player) {
    for (const Position& part : game_) rules::require_in_range(rules_, part, budget_);
    search::require_sums_allowed(rules_, {.games = {game_}});
  }

  [[nodiscard]] std::string text(const Parts& parts) const { return rules::to_text(parts, rules_); }

  void require_going_on() {
    if (ending()) throw bad_input("the game is over at {}", text(game_));
  }

  solve::Query read_query(std::string_view line) {
    const bool may_be_sum = !rules_.why_no_sums() && (game_.size() > 1 || rules_.has_splits());
    // Where the position is one text, a '+' or a ',' is a part of it.
    const rules::Declaration& first = rules_.coordinates[0];
    const bool is_one_text = !may_be_sum && rules_.named_coordinates() == 1 && first.is_text &&
                             line.find('"') == std::string_view::npos;
    try {
      if (is_one_text)
        return solve::parse_query(state_.rules, {first.name + "=" + std::string(line)}, false, {},
                                  budget_);
      return solve::parse_query(state_.rules, words_of(line), may_be_sum, {}, budget_);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      // Advice after a ';' is about the command line, and the parser's is about rules files.
      const std::string_view whole = error.what();
      const std::string_view reason = whole.substr(0, whole.find(';'));
      const bool is_plain = whole.find(": error: ") == std::string_view::npos;
      throw bad_input("{}. Type the position to move to, as in {}.",
                      is_plain ? std::string(reason) : quote(trimmed(line)) + " is not a position",
                      text(referee_.some_moves(game_, 1).first.at(0)));
    }
  }

  Parts read_parts(std::string_view line) {
    if (trimmed(line).empty()) throw bad_input("a position is missing");
    if (trimmed(line) == no_parts) return {};
    solve::Query query = read_query(line);
    if (!query.arguments.empty()) throw bad_input("a move cannot change a parameter");
    for (Position& part : query.game) {
      if (rules_.has_player) part.back() = 3 - mover_;
      rules::require_in_range(rules_, part, budget_);
    }
    return query.game;
  }

  Parts read_move(std::string_view line) {
    const std::size_t arrow = line.find("->");
    if (arrow == std::string_view::npos) {
      const Parts target = read_parts(line);
      if (const auto move = referee_.move_to(game_, target)) return *move;
      const auto is_kept = [&](const Position& part) {
        return std::count(game_.begin(), game_.end(), part) <=
               std::count(target.begin(), target.end(), part);
      };
      if (game_.size() - std::count_if(game_.begin(), game_.end(), is_kept) > 1) {
        throw bad_input("a move changes just one part of {}; type the others too, or OLD -> NEW",
                        text(game_));
      }
      throw no_such_move(game_, target);
    }
    const Parts from = read_parts(line.substr(0, arrow));
    const Parts left = read_parts(line.substr(arrow + 2));
    for (std::size_t i = 0; i < game_.size(); ++i) {
      if (text({game_[i]}) != text(from)) continue;
      if (const auto move = referee_.move_part(game_, i, left)) return *move;
      throw no_such_move(from, left);
    }
    throw bad_input("{} is not a part of {}", text(from), text(game_));
  }

  [[nodiscard]] Error no_such_move(const Parts& from, const Parts& to) const {
    std::string allowed;
    for (const rules::MoveRule& rule : rules_.moves) allowed += "\n  " + to_text(rule, rules_);
    return bad_input("no rule leads from {} to {}. The rules are:{}", text(from), text(to),
                     allowed);
  }

  Inside::State& state_;
  Call budget_;
  std::shared_ptr<solve::Session> session_;
  const rules::Rules& rules_;
  play::Referee referee_;
  Parts game_;
  int mover_;
};

}  // namespace

std::optional<Solver::Ending> Solver::ending(const Query& query) {
  // A split whose parts all come 0 times leaves nothing.
  if (query.position.empty()) return Ending{state_->rules.stuck_outcome(), ""};
  return Turn(*state_, query).ending();
}

Solver::Moves Solver::legal_moves(const Query& query, std::size_t each) {
  if (query.position.empty()) return {};
  return Turn(*state_, query).legal_moves(each);
}

Sum Solver::read_move(const Query& query, std::string_view text) {
  return Turn(*state_, query).judge(text);
}

mpz_class Solver::gain(const Query& query, const Sum& move) {
  return Turn(*state_, query).gain(move);
}

Answer Solver::advise(const Query& query) { return Turn(*state_, query).advise(); }

}  // namespace whowins
