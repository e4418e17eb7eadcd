#include "rules/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/expression_parser.hpp"

namespace whowins::rules {
namespace {

constexpr std::size_t max_parameters = 100;

void require_size(std::string_view text, const std::string& name) {
  if (text.size() > max_rules_bytes) {
    throw bad_input("{} is longer than the limit of {} bytes", name, max_rules_bytes);
  }
}

class StatementParser {
 public:
  StatementParser(std::string_view text, const std::string& name, Budget& budget)
      : tokens_(name, text, budget), parser_(tokens_, scope_, rules_, budget) {
    rules_.name = name;
  }

  Rules run() {
    while (!tokens_.finished()) {
      statement();
      if (!tokens_.at_end()) tokens_.fail_expecting("the end of the statement");
      tokens_.advance();
    }
    if (rules_.coordinates.empty()) {
      throw tokens_.place().error("the rules need a position, as in: position x, y");
    }
    scope_.forget_since(0);
    if (const auto player = scope_.player()) add_player_coordinate(*player);
    check_splits();
    rules_.memory = parser_.meter().charge();
    return std::move(rules_);
  }

 private:
  void statement() {
    const Place place = tokens_.place();
    if (tokens_.peek().kind == Token::Kind::text) return named_winner(place);
    if (tokens_.take("players")) return players(place);
    if (tokens_.take("param")) return declarations(rules_.parameters);
    if (tokens_.take("position")) return position(place);
    if (tokens_.take("let")) return definition();
    if (tokens_.take("move")) return move(place, false);
    if (tokens_.take("split")) return move(place, true);
    if (tokens_.take("win")) return ending(place, "win", Outcome::lose);
    if (tokens_.take("lose")) return ending(place, "lose", Outcome::win);
    if (tokens_.take("draw")) return ending(place, "draw", Outcome::draw);
    if (tokens_.take("misere")) {
      rules_.misere = true;
      return;
    }
    if (tokens_.at("wins", 1))
      throw place.error("put the name in quotes, as in: \"A\" wins if ...");
    const std::string advice = suggest(
        tokens_.peek().spelling,
        {"players", "param", "position", "let", "move", "split", "win", "lose", "draw", "misere"});
    throw place.error(fmt::format(
        "{} does not start a statement{}", quote(tokens_.peek().spelling),
        advice.empty() ? "; those are players, param, position, let, move, split, win, lose, draw "
                         "and misere, and a title or comment starts with '#'"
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
    declarations(rules_.coordinates);
  }

  void declarations(std::vector<Declaration>& list) {
    const bool is_parameter = &list == &rules_.parameters;
    bool previous_is_bare = false;
    do {
      const Token& word = parser_.name(is_parameter ? "a parameter's name" : "a coordinate's name");
      Declaration declared{.name = std::string(word.spelling), .place = tokens_.place_of(word)};
      if (is_parameter && list.size() == max_parameters) {
        throw declared.place.error(
            fmt::format("rules have at most {} parameters; a list holds more, as in 'param S[]'",
                        max_parameters));
      }
      if (!is_parameter && list.size() == max_coordinates) {
        throw declared.place.error(
            fmt::format("a position has at most {} coordinates", max_coordinates));
      }
      if (tokens_.take("[")) {
        if (!is_parameter) throw declared.place.error("only a param can be a list");
        tokens_.expect("]", "at once: a list's length comes with its value");
        declared.is_list = true;
      }
      const bool has_range = tokens_.take("in");
      if (has_range && previous_is_bare) fail_on_shared_range(list.back(), declared);
      read_range(declared, has_range);
      if (is_parameter && tokens_.take("=")) declared.default_value = default_value(declared);
      previous_is_bare = !has_range && !declared.default_value;
      check_names(declared, is_parameter);
      declared.slot =
          scope_.declare(declared.name, declared.is_list ? Scope::Kind::list : Scope::Kind::scalar,
                         declared.place);
      list.push_back(std::move(declared));
    } while (tokens_.take(","));
    if (!tokens_.at_end()) {
      if (tokens_.at("=")) throw tokens_.place().error("the query gives the starting position");
      tokens_.fail_expecting("',' and another name, or 'in' and a range");
    }
  }

  void read_range(Declaration& declared, bool has_range) {
    declared.lowest = number(0);
    if (!has_range) return;
    declared.lowest = tokens_.at("..") ? nullptr : parser_.expression(Level::bit_or);
    tokens_.expect("..", "in the range, as in 1..N or 1..");
    if (!tokens_.at_end() && !tokens_.at(",") && !tokens_.at("=")) {
      declared.highest = parser_.expression(Level::bit_or);
    }
  }

  [[noreturn]] void fail_on_shared_range(const Declaration& bare, Declaration& ranged) {
    const Place start = tokens_.place();
    read_range(ranged, true);
    std::string range =
        start.source->text.substr(start.offset, tokens_.peek().offset - start.offset);
    range.erase(range.find_last_not_of(" \t") + 1);
    const auto spelled = [](const Declaration& name) {
      return name.name + (name.is_list ? "[]" : "");
    };
    const auto uses_bare = [&](const Expr& end) { return end && mentions(end, bare.slot); };
    if (uses_bare(ranged.lowest) || uses_bare(ranged.highest)) {
      throw bare.place.error(fmt::format("a range belongs to one name: write '{} in 0.., {} in {}'",
                                         spelled(bare), spelled(ranged), range));
    }
    throw bare.place.error(
        fmt::format("a range belongs to one name: write '{0} in {2}, {1} in {2}' for both, or "
                    "'{0} in 0.., {1} in {2}' for {1} alone",
                    spelled(bare), spelled(ranged), range));
  }

  Expr default_value(const Declaration& declared) {
    if (!declared.is_list) return parser_.expression();
    const Place place = tokens_.place();
    tokens_.expect("[", "to open the default list, as in [1, 3, 4]");
    std::vector<Expr> items = tokens_.at("]") ? std::vector<Expr>{} : parser_.expressions();
    tokens_.expect("]", "to close the list");
    return make(Op::list, std::move(items), place);
  }

  /// A range or a default must not depend on what changes later than the name that it bounds.
  void check_names(const Declaration& declared, bool is_parameter) {
    for (const Expr& expr : {declared.lowest, declared.highest, declared.default_value}) {
      if (!expr) continue;
      parser_.charge(expr);
      if (scope_.player() && mentions(expr, *scope_.player())) {
        throw expr->place.error("a range or a default cannot depend on player");
      }
      for (const Declaration& coordinate : rules_.coordinates) {
        if (is_parameter && mentions(expr, coordinate.slot)) {
          throw expr->place.error(fmt::format(
              "a param is fixed for a whole game, so it cannot depend on {}", coordinate.name));
        }
      }
    }
  }

  void definition() {
    const Token& word = parser_.name("a name after 'let'");
    Definition defined;
    const std::size_t mark = scope_.mark();
    if (tokens_.take("(")) {
      do {
        const Token& argument = parser_.name("an argument's name");
        defined.arguments.push_back(scope_.declare(
            std::string(argument.spelling), Scope::Kind::scalar, tokens_.place_of(argument)));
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

  std::vector<Expr> part(const char* keyword) {
    const Place place = tokens_.place();
    if (!tokens_.take("(")) {
      throw place.error(fmt::format("the new position stands in brackets, as in: {}", keyword));
    }
    std::vector<Expr> target = parser_.expressions();
    tokens_.expect(")", "or ',' in the position; clauses come after its bracket");
    if (target.size() != rules_.coordinates.size()) {
      throw place.error(fmt::format("a position has {} coordinate{}, but this has {}",
                                    rules_.coordinates.size(),
                                    rules_.coordinates.size() == 1 ? "" : "s", target.size()));
    }
    for (const Expr& coordinate : target) parser_.charge(coordinate);
    return target;
  }

  void move(const Place& place, bool is_split) {
    require_position(place);
    const char* example = is_split ? "split (a) + (n - a)" : "move (n - 1)";
    MoveRule rule{place, {}, {}};
    rule.clauses = parser_.with_clauses([&] {
      rule.parts.push_back(part(example));
      while (is_split && tokens_.take("+")) rule.parts.push_back(part(example));
      if (is_split && rule.parts.size() < 2) {
        tokens_.fail_expecting("'+' and a second part; for one part, write 'move'");
      }
      if (tokens_.at("+") && tokens_.at("(", 1)) {
        throw tokens_.place().error(
            "to leave two parts, write 'split (a) + (b)'; to add, write 'move (a + b)'");
      }
      if ((tokens_.at(",") || tokens_.at("or")) && tokens_.at("(", 1)) {
        throw tokens_.place().error(
            "write each move on a line of its own, or list the amounts: 'for k in [1, 2]'");
      }
      if (tokens_.peek().kind == Token::Kind::symbol) {
        throw tokens_.place().error(
            fmt::format("the whole new position stands inside the brackets, as in: {}", example));
      }
    });
    for (const Clause& clause : rule.clauses) parser_.charge(clause.expr);
    parser_.meter().add(rule.bytes());
    rules_.moves.push_back(std::move(rule));
  }

  Expr ending_condition(const Place& place) {
    require_position(place);
    Expr condition = parser_.expression();
    parser_.charge(condition);
    return condition;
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
    tokens_.expect("wins", "after the player's name");
    tokens_.expect("if", "and the condition");
    const Expr condition = ending_condition(place);
    const Expr winner = number(name == rules_.players[0] ? 1 : 2);
    const Expr to_move = make(Op::equal, {variable(scope_.use_player()), winner}, place);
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

  void check_splits() const {
    const auto reason = rules_.why_no_sums();
    for (const MoveRule& rule : rules_.moves) {
      if (reason && rule.parts.size() > 1) throw rule.place.error("cannot split: " + *reason);
    }
  }

  Rules rules_;
  TokenCursor tokens_;
  Scope scope_{rules_};
  ExpressionParser parser_;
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
                      Budget& budget) {
  require_size(text, origin);
  TokenCursor tokens(origin, text, budget);
  Scope scope(rules);
  ExpressionParser parser(tokens, scope, rules, budget);
  const Expr expr = parser.expression();
  if (tokens.at_end()) tokens.advance();
  if (!tokens.finished()) tokens.fail_expecting("an operator or the end of the expression");
  if (scope.player() && !rules.has_player) {
    throw expr->place.error("these rules are the same for both players, so there is no player");
  }
  return substitute(expr, rules.parameter_values, parser.meter());
}

}  // namespace whowins::rules
