#include "rules/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/reading.hpp"
#include "rules/simplify.hpp"

namespace whowins::rules {
namespace {

void require_size(std::string_view text, const std::string& name) {
  if (text.size() > max_rules_bytes) {
    throw bad_input("{} is longer than the limit of {} bytes", name, max_rules_bytes);
  }
}

class StatementParser {
 public:
  StatementParser(std::string_view text, const std::string& name, Budget& budget)
      : in_(text, name, budget) {
    rules_.name = name;
  }

  Rules run() {
    while (!tokens_.finished() && !at_problem_statement(tokens_)) {
      statement();
      tokens_.end_statement();
    }
    if (rules_.coordinates.empty()) {
      throw tokens_.place().error("the rules need a position, as in: position x, y");
    }
    if (const auto player = scope_.player()) add_player_coordinate(*player);
    check_scores();
    check_splits();
    warn_of_digits();
    if (!tokens_.finished()) read_problem(in_, [&] { definition(); });
    scope_.forget_since(0);
    rules_.memory = parser_.meter().charge();
    return std::move(rules_);
  }

 private:
  void statement() {
    const Place place = tokens_.place();
    if (tokens_.peek().kind == Token::Kind::text) return named_winner(place);
    if (tokens_.take("players")) return players(place);
    if (tokens_.take("param")) return read_declarations(in_, rules_.parameters);
    if (tokens_.take("position")) return position(place);
    if (tokens_.take("let")) return definition();
    if (tokens_.take("move")) return move(place, MoveWord::move);
    if (tokens_.take("split")) return move(place, MoveWord::split);
    if (tokens_.take("win")) return ending(place, "win", Outcome::lose);
    if (tokens_.take("lose")) return ending(place, "lose", Outcome::win);
    if (tokens_.take("draw")) return ending(place, "draw", Outcome::draw);
    if (tokens_.take("misere")) {
      rules_.misere = true;
      misere_place_ = place;
      return;
    }
    if (tokens_.at("wins", 1) || tokens_.at("scores", 1))
      throw place.error("put the name in quotes, as in: \"A\" wins if ...");
    const std::string advice =
        suggest(tokens_.peek().spelling,
                {"players", "param", "position", "let", "move", "split", "win", "lose", "draw",
                 "misere", "input", "cases", "method", "require", "start", "output"});
    throw place.error(fmt::format(
        "{} does not start a statement{}", quote(tokens_.peek().spelling),
        advice.empty() ? "; those are players, param, position, let, move, split, win, lose, draw, "
                         "misere, input, cases, method, require, start and output, and a title or "
                         "comment starts with '#'"
                       : advice));
  }

  void players(const Place& place) {
    if (players_are_fixed_) {
      throw place.error("name the players once, and before any statement that uses their names");
    }
    players_are_fixed_ = true;
    for (std::string& player : rules_.players) {
      if (&player != &rules_.players.front()) tokens_.expect(",", "and the second player's name");
      if (tokens_.peek().kind != Token::Kind::text) {
        tokens_.fail_expecting(R"(a name in quotes, as in: players "Alice", "Bob")");
      }
      const Place name_place = tokens_.place();
      player = tokens_.advance().spelling;
      if (player.empty() || player == "Draw" || player == "Unknown") {
        throw name_place.error(R"(a player needs a name, other than "Draw" or "Unknown")");
      }
    }
    if (rules_.players[0] == rules_.players[1]) throw place.error("the players need two names");
  }

  void position(const Place& place) {
    if (!rules_.coordinates.empty()) {
      throw place.error("there is one position statement: list all the coordinates in it");
    }
    if (tokens_.at("(")) throw tokens_.place().error("no brackets here, as in: position x, y");
    read_declarations(in_, rules_.coordinates);
  }

  void definition() {
    const Token& word = parser_.name("a name after 'let'");
    Definition defined;
    const std::size_t mark = scope_.mark();
    if (tokens_.take("(")) {
      do {
        const Token& argument = parser_.name("an argument's name");
        defined.arguments.push_back(scope_.declare(
            std::string(argument.spelling), Scope::Kind::variable, tokens_.place_of(argument)));
      } while (tokens_.take(","));
      tokens_.expect(")", "after the arguments");
    }
    tokens_.expect("=", "and the expression that it names");
    for (std::size_t ahead = 0; tokens_.peek(ahead).kind != Token::Kind::end_of_statement;
         ++ahead) {
      const Token& token = tokens_.peek(ahead);
      const auto is_builtin = [&](const Function& known) {
        return known.spelling == token.spelling;
      };
      if (token.spelling == word.spelling && tokens_.at("(", ahead + 1) &&
          std::none_of(functions.begin(), functions.end(), is_builtin)) {
        throw tokens_.place_of(token).error("a 'let' cannot use itself: there is no recursion");
      }
    }
    defined.body = parser_.expression();
    if (defined.arguments.empty() &&
        !any_node(defined.body, [](const Node& node) { return node.op >= Op::total; })) {
      in_.typer.any(defined.body);
    }
    parser_.meter().add(2 * bytes_for_a_node);  // Its entries here and in the scope.
    scope_.forget_since(mark);
    scope_.declare(std::string(word.spelling), Scope::Kind::definition, tokens_.place_of(word));
    rules_.definitions[std::string(word.spelling)] = std::move(defined);
  }

  void require_position(const Place& place) const {
    if (rules_.coordinates.empty()) {
      throw place.error("declare the position before this, as in: position x, y");
    }
  }

  void move(const Place& place, MoveWord word) {
    require_position(place);
    rules_.moves.push_back(read_move(in_, place, word));
  }

  Expr ending_condition(const Place& place) {
    require_position(place);
    return in_.number();
  }

  void ending(const Place& place, std::string_view verb, Outcome for_the_player_to_move) {
    if (!tokens_.take("by")) {
      if (verb == "draw") tokens_.fail_expecting("'by reaching', as in: draw by reaching n == 0");
      throw tokens_.place().error(
          fmt::format("who {}s? Write 'win by reaching ...' if the player who moved there wins, or "
                      "'lose by reaching ...' if that player loses",
                      verb));
    }
    tokens_.expect("reaching", "after 'by'");
    rules_.endings.push_back({place, ending_condition(place), for_the_player_to_move});
  }

  void named_winner(const Place& place) {
    players_are_fixed_ = true;
    const std::string_view name = tokens_.advance().spelling;
    if (name != rules_.players[0] && name != rules_.players[1]) {
      throw place.error(fmt::format(R"(the players are "{}" and "{}"; 'players' names them)",
                                    rules_.players[0], rules_.players[1]));
    }
    const bool is_scored = tokens_.take("scores");
    if (!is_scored) tokens_.expect("wins", "or 'scores' after the player's name");
    const Expr score = is_scored ? in_.number() : nullptr;
    tokens_.expect("if", "and the condition");
    const Expr condition = ending_condition(place);
    const Expr winner = number(name == rules_.players[0] ? 1 : 2);
    const Expr to_move = make(Op::equal, {variable(scope_.use_player()), winner}, place);
    if (is_scored) {
      const Expr sign = make(Op::choice, {to_move, number(1), number(-1)}, place);
      return rules_.endings.push_back(
          {place, condition, Outcome::draw, make(Op::multiply, {sign, score}, place)});
    }
    rules_.endings.push_back({place, make(Op::logical_and, {to_move, condition}), Outcome::win});
    rules_.endings.push_back({place, condition, Outcome::lose});
  }

  void add_player_coordinate(Slot player) {
    rules_.has_player = true;
    rules_.coordinates.push_back(
        {.name = "player", .slot = player, .lowest = number(1), .highest = number(2)});
    const Expr opponent = make(Op::subtract, {number(3), variable(player)});
    for (MoveRule& rule : rules_.moves) {
      for (std::vector<Expr>& target : rule.parts) target.push_back(opponent);
    }
  }

  void check_scores() const {
    if (!rules_.has_scores()) return;
    if (rules_.misere) throw misere_place_.error("rules with scores have no 'misere'");
    for (const Ending& ending : rules_.endings) {
      if (ending.score) continue;
      throw ending.place.error(
          fmt::format(R"(rules with scores end only by a score, as in: "{}" scores 1 if ...)",
                      rules_.players[0]));
    }
    for (const MoveRule& rule : rules_.moves) {
      if (rule.is_split()) throw rule.place.error("rules with scores have no 'split'");
    }
  }

  /// In text of digits, `S[i] == 1` never holds.
  void warn_of_digits() {
    const auto is_digit = [](const Expr& side) {
      return is_number(side) && !side->type.is_text && 0 <= side->value && side->value <= 9;
    };
    for (const Expr& expr : rules_.expressions()) {
      any_node(expr, [&](const Node& node) {
        if (is_comparison(node.op) && node.operands[0]->type.is_text &&
            is_digit(node.operands[1])) {
          scope_.warn(node.operands[1]->place,
                      fmt::format("this is compared with a character; write '{}' for the digit",
                                  node.operands[1]->value.word()));
        }
        return false;
      });
    }
  }

  void check_splits() const {
    const auto reason = rules_.why_no_sums();
    for (const MoveRule& rule : rules_.moves) {
      if (reason && rule.is_split()) throw rule.place.error("cannot split: " + *reason);
    }
  }

  Reading in_;
  Rules& rules_ = in_.rules;
  TokenCursor& tokens_ = in_.tokens;
  Scope& scope_ = in_.scope;
  ExpressionParser& parser_ = in_.parser;
  Place misere_place_;
  bool players_are_fixed_ = false;
};

}  // namespace

Rules parse_rules(std::string_view text, const std::string& name) {
  Budget unlimited;
  return parse_rules(text, name, unlimited);
}

Rules parse_rules(std::string_view text, const std::string& name, Budget& budget) {
  require_size(text, name);
  return StatementParser(text, name, budget).run();
}

Expr parse_expression(std::string_view text, const std::string& origin, Rules& rules) {
  Budget unlimited;
  return parse_expression(text, origin, rules, unlimited);
}

Expr parse_expression(std::string_view text, const std::string& origin, Rules& rules,
                      Budget& budget, const Declaration& like) {
  require_size(text, origin);
  TokenCursor tokens(origin, text, budget);
  Scope scope(rules);
  ExpressionParser parser(tokens, scope, rules, budget);
  const Expr parsed = parser.expression();
  if (tokens.at_end()) tokens.advance();
  if (!tokens.finished()) tokens.fail_expecting("an operator or the end of the expression");
  const Expr expr = Typer(rules).value_for(like, parsed);
  if (scope.player() && !rules.has_player) {
    throw expr->place.error("these rules are the same for both players, so there is no player");
  }
  return with_lists_worked_out(substitute(expr, rules.parameter_values, parser.meter()), rules,
                               budget);
}

}  // namespace whowins::rules
