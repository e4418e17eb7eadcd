#include "rules/expression_parser.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"

namespace whowins::rules {
namespace {

using Takes = Function::Takes;

Error too_deep(const Place& place) {
  return place.error(
      fmt::format("this expression nests more than {} operations deep", max_expression_depth));
}

Error too_large(const Place& place) {
  return place.error(fmt::format(
      "with their 'let' names written out, the rules have more than {} terms", max_total_terms));
}

}  // namespace

/// Bounds the parser's own recursion where no bracket does, as in `not not not ...`.
class ExpressionParser::Nesting {
 public:
  explicit Nesting(ExpressionParser& parser) : depth_(parser.nesting_) {
    if (++depth_ > max_expression_depth) throw too_deep(parser.tokens_.place());
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

Expr ExpressionParser::checked(Expr expr) {
  if (expr->depth > max_expression_depth) throw too_deep(expr->place);
  if (expr->size > max_total_terms) throw too_large(expr->place);
  meter_.add(bytes_for_a_node);
  return expr;
}

void ExpressionParser::charge(const Expr& expr) {
  terms_ += expr->size;
  if (terms_ > max_total_terms) throw too_large(expr->place);
}

Expr ExpressionParser::expression(Level level) {
  switch (level) {
    case Level::choice: return choice();
    case Level::logical_not: return prefixed(level, "not", Op::logical_not);
    case Level::comparison: return comparison();
    case Level::negation: return prefixed(level, "-", Op::negate);
    case Level::power: return power();
    default: return infix_chain(level);
  }
}

std::vector<Expr> ExpressionParser::expressions() {
  std::vector<Expr> list{expression()};
  while (tokens_.take(",")) list.push_back(expression());
  return list;
}

Expr ExpressionParser::choice() {
  const Nesting nesting(*this);
  Expr condition = expression(Level::logical_or);
  const Place place = tokens_.place();
  if (!tokens_.take("?")) return condition;
  Expr then = choice();
  tokens_.expect(":", "and the value for when the condition fails");
  return checked(make(Op::choice, {condition, then, choice()}, place));
}

const Infix* ExpressionParser::infix_at_cursor(Level level) const {
  for (const Infix& infix : infix_operators) {
    if (infix.level == level && tokens_.at(infix.spelling)) return &infix;
  }
  return nullptr;
}

Expr ExpressionParser::infix_chain(Level level) {
  Expr left = expression(tighter(level));
  while (const Infix* infix = infix_at_cursor(level)) {
    const Place place = tokens_.place_of(tokens_.advance());
    const bool number_follows = tokens_.peek().kind == Token::Kind::number;
    const Expr right = expression(tighter(level));
    const bool is_logical = infix->op == Op::logical_or || infix->op == Op::logical_and;
    if (is_logical && number_follows && is_number(right) && is_comparison(left->op)) {
      scope_.warn(
          right->place,
          "this number is a condition of its own; to compare with several, write 'n in [4, 5]'");
    }
    left = checked(make(infix->op, {left, right}, place));
  }
  return left;
}

Expr ExpressionParser::prefixed(Level level, std::string_view spelling, Op op) {
  const Place place = tokens_.place();
  if (scope_.has(std::string(tokens_.peek().spelling)) || !tokens_.take(spelling)) {
    return expression(tighter(level));
  }
  const Nesting nesting(*this);
  const Expr operand = expression(level);
  if (op == Op::negate && is_number(operand)) return number(-operand->value, place);
  return checked(make(op, {operand}, place));
}

Expr ExpressionParser::power() {
  Expr base = atom();
  const Place place = tokens_.place();
  if (!tokens_.take("**")) return base;
  const Nesting nesting(*this);
  return checked(make(Op::power, {base, expression(Level::negation)}, place));
}

void ExpressionParser::check_player_value(const Expr& left, const Expr& right) const {
  const bool is_player = left->op == Op::variable && left->slot == scope_.player();
  if (is_player && is_number(right) && right->value != 1 && right->value != 2) {
    throw right->place.error("player is 1 (who moves first) or 2");
  }
}

Expr ExpressionParser::comparison() {
  const auto at_membership = [&] {
    return tokens_.at("in") || (tokens_.at("not") && tokens_.at("in", 1));
  };
  Expr left = expression(Level::bit_or);
  Expr result;
  if (at_membership()) {
    const Place place = tokens_.place();
    const bool negated = tokens_.take("not");
    tokens_.advance();
    const Expr values = source();
    if (values->op == Op::list) {
      for (const Expr& item : values->operands) check_player_value(left, item);
    }
    result = make(Op::member, {left, values}, place);
    result = checked(negated ? make(Op::logical_not, {result}, place) : result);
  } else {
    while (const Infix* infix = infix_at_cursor(Level::comparison)) {
      const Place place = tokens_.place_of(tokens_.advance());
      Expr right = expression(Level::bit_or);
      if (infix->op == Op::equal || infix->op == Op::not_equal) {
        check_player_value(left, right);
        check_player_value(right, left);
      }
      const Expr link = make(infix->op, {left, right}, place);
      result = checked(result ? make(Op::logical_and, {result, link}, place) : link);
      left = std::move(right);
    }
  }
  if (at_membership() || infix_at_cursor(Level::comparison) != nullptr) {
    throw tokens_.place().error("'in' does not chain with comparisons; join them with 'and'");
  }
  return result ? result : left;
}

Expr ExpressionParser::atom() {
  const Token& token = tokens_.peek();
  const Place place = tokens_.place();
  if (!tokens_.at("(")) meter_.add(bytes_for_a_node + extra_bytes(token.value));
  if (token.kind == Token::Kind::number) return number(tokens_.advance().value, place);
  if (tokens_.take("(")) {
    Expr inner = expression();
    tokens_.expect(")", "to close the bracket");
    return inner;
  }
  if (const Function* function = function_at_cursor()) {
    if (is_source(function->op)) {
      throw place.error(
          fmt::format("{0}(...) is several values: write 'for d in {0}(...)'", function->spelling));
    }
    return call(*function, place);
  }
  if (token.kind != Token::Kind::word || (is_reserved(token.spelling) && !tokens_.at("player"))) {
    tokens_.fail_expecting("a value");
  }
  return named_value(tokens_.advance());
}

Expr ExpressionParser::named_value(const Token& word) {
  const std::string spelling(word.spelling);
  const Place place = tokens_.place_of(word);
  const Scope::Name* found = scope_.use(spelling);
  if (found == nullptr) {
    if (same_letters(spelling, "player")) return variable(scope_.use_player(), place);
    std::vector<std::string> known = scope_.visible_names();
    const bool is_call = tokens_.at("(");
    if (is_call) {
      for (const Function& function : functions) known.emplace_back(function.spelling);
    }
    std::string advice = suggest(spelling, known);
    if (advice.empty()) {
      advice = is_call ? "; define it first with 'let'"
                       : "; a name is declared before use, by param, position, let or for";
    }
    throw place.error(
        fmt::format("unknown {} {}{}", is_call ? "function" : "name", quote(spelling), advice));
  }
  if (found->kind == Scope::Kind::definition) return expand(spelling, place);
  if (found->kind == Scope::Kind::list) {
    return list_item(make({.op = Op::list_parameter, .place = place, .slot = found->slot}),
                     spelling);
  }
  if (tokens_.at("(") || tokens_.at("[")) {
    throw tokens_.place().error(fmt::format(
        "{} is one number, not a function or a list; to multiply, write '*'", quote(spelling)));
  }
  return variable(found->slot, place);
}

Expr ExpressionParser::list_item(const Expr& list, const std::string& list_name) {
  if (!tokens_.take("[")) {
    throw list->place.error(fmt::format(
        "'{0}' is a list: write {0}[i], len({0}), or a clause as in max(s for s in {0})",
        list_name));
  }
  const Expr index = expression();
  tokens_.expect("]", "after the index");
  return checked(make(Op::item, {list, index}, list->place));
}

const Function* ExpressionParser::function_at_cursor() const {
  if (!tokens_.at("(", 1)) return nullptr;
  if (rules_.definitions.contains(std::string(tokens_.peek().spelling))) {
    const bool hides =
        !rules_.definitions.at(std::string(tokens_.peek().spelling)).arguments.empty();
    if (hides) return nullptr;
  }
  const Function* found = nullptr;
  for (const Function& function : functions) {
    if (!tokens_.at(function.spelling)) continue;
    if (found == nullptr || distance_to_clauses(2) != 0) found = &function;
  }
  return found;
}

Expr ExpressionParser::call(const Function& function, const Place& place) {
  tokens_.advance();
  tokens_.advance();
  if (function.takes == Takes::clauses) {
    if (distance_to_clauses() == 0) {
      throw place.error(fmt::format(
          "{0} takes an expression with clauses, as in {0}(k for k in 1..n)", function.spelling));
    }
    return aggregate(function.op, place);
  }
  std::vector<Expr> arguments =
      function.takes == Takes::list ? std::vector<Expr>{list_name()} : expressions();
  tokens_.expect(")", fmt::format("to close {}(", function.spelling));
  if (function.takes != Takes::two_or_more) {
    const bool needs_two = function.takes == Takes::two;
    if (arguments.size() != (needs_two ? 2 : 1)) {
      throw place.error(
          fmt::format("{} takes {}", function.spelling, needs_two ? "two values" : "one value"));
    }
    return checked(make(function.op, std::move(arguments), place));
  }
  if (arguments.size() < 2) {
    throw place.error(fmt::format("{} takes two or more values", function.spelling));
  }
  Expr result = arguments[0];
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    result = checked(make(function.op, {result, arguments[i]}, place));
  }
  return result;
}

Expr ExpressionParser::aggregate(Op op, const Place& place) {
  Node node{.op = op, .place = place};
  node.clauses = with_clauses([&] { node.operands = {expression()}; });
  tokens_.expect(")", "or another clause");
  return checked(make(std::move(node)));
}

Expr ExpressionParser::expand(const std::string& definition_name, const Place& place) {
  const Definition& definition = rules_.definitions.at(definition_name);
  std::vector<Expr> arguments;
  if (tokens_.take("(")) {
    arguments = expressions();
    tokens_.expect(")", "after the arguments");
  }
  if (arguments.size() != definition.arguments.size()) {
    throw place.error(fmt::format("{} takes {} argument{}, not {}", quote(definition_name),
                                  definition.arguments.size(),
                                  definition.arguments.size() == 1 ? "" : "s", arguments.size()));
  }
  if (arguments.empty()) return definition.body;
  Substitution renamed;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    renamed[definition.arguments[i]] = arguments[i];
  charge(definition.body);
  return checked(instantiate(definition.body, renamed));
}

// The body's own clause names get new slots, since an argument may hold another copy of it.
Expr ExpressionParser::instantiate(const Expr& body, Substitution& renamed) {
  if (body->op == Op::variable && renamed.contains(body->slot)) return renamed[body->slot];
  meter_.add(bytes_for_a_node + extra_bytes(body->value));
  Node node = *body;
  for (Clause& inner : node.clauses) {
    inner.expr = instantiate(inner.expr, renamed);
    if (inner.kind == Clause::Kind::condition) continue;
    meter_.add(bytes_for_a_node + static_cast<double>(rules_.variable_names[inner.slot].size()));
    const Slot fresh = scope_.new_slot(std::string(rules_.variable_names[inner.slot]));
    renamed[std::exchange(inner.slot, fresh)] = variable(fresh, body->place);
  }
  for (Expr& operand : node.operands) operand = instantiate(operand, renamed);
  return make(std::move(node));
}

Expr ExpressionParser::list_name() {
  const Place place = tokens_.place();
  const Scope::Name* found = scope_.use(std::string(tokens_.peek().spelling));
  if (found == nullptr || found->kind != Scope::Kind::list) {
    tokens_.fail_expecting("a list parameter, declared as in 'param S[]'");
  }
  tokens_.advance();
  return make({.op = Op::list_parameter, .place = place, .slot = found->slot});
}

Expr ExpressionParser::source() {
  const Place place = tokens_.place();
  if (tokens_.take("[")) {
    std::vector<Expr> items = tokens_.at("]") ? std::vector<Expr>{} : expressions();
    tokens_.expect("]", "or ',' in the list; a range needs no brackets, as in 1..n");
    return checked(make(Op::list, std::move(items), place));
  }
  if (const Function* function = function_at_cursor(); function && is_source(function->op)) {
    return call(*function, place);
  }
  if (tokens_.at("range") && tokens_.at("(", 1) && !scope_.has("range")) {
    throw place.error("a range is written a..b, and includes both ends");
  }
  const Scope::Name* found = scope_.use(std::string(tokens_.peek().spelling));
  if (found != nullptr && found->kind == Scope::Kind::list && !tokens_.at("[", 1)) {
    return list_name();
  }
  const Expr first = expression(Level::bit_or);
  tokens_.expect("..", "in a range; other sources are [1, 3, 4], primes, divisors and digits");
  if (tokens_.at_end() || at_clause(0)) tokens_.fail_expecting("the end of the range");
  const Expr last = expression(Level::bit_or);
  const Expr step = tokens_.take("step") ? expression(Level::bit_or) : number(1, place);
  if (is_number(first) && is_number(last) && first->value > last->value) {
    scope_.warn(place, "this range is empty, since a range counts up");
  }
  return checked(make(Op::range, {first, last, step}, place));
}

const Token& ExpressionParser::name(std::string_view purpose) {
  if (tokens_.peek().kind != Token::Kind::word) tokens_.fail_expecting(purpose);
  return tokens_.advance();
}

bool ExpressionParser::at_clause(std::size_t ahead) const {
  return (tokens_.at("for", ahead) || tokens_.at("if", ahead) || tokens_.at("let", ahead)) &&
         !scope_.has(std::string(tokens_.peek(ahead).spelling));
}

std::size_t ExpressionParser::distance_to_clauses(std::size_t from) const {
  constexpr std::int64_t steps_for_a_token = 20;
  int open = 0;
  for (std::size_t ahead = from; open >= 0; ++ahead) {
    budget_.tick(steps_for_a_token);
    if (tokens_.peek(ahead).kind == Token::Kind::end_of_statement) break;
    if (open == 0 && at_clause(ahead)) return ahead;
    if (tokens_.at("(", ahead) || tokens_.at("[", ahead)) ++open;
    if (tokens_.at(")", ahead) || tokens_.at("]", ahead)) --open;
  }
  return 0;
}

Clause ExpressionParser::clause() {
  if (tokens_.take("if")) return {Clause::Kind::condition, 0, expression()};
  const bool is_loop = tokens_.at("for");
  tokens_.advance();
  const Token& word = name(is_loop ? "a name after 'for'" : "a name after 'let'");
  if (is_loop && tokens_.at(",")) {
    throw tokens_.place().error("each name needs its own clause: for a in ... for b in ...");
  }
  if (is_loop && tokens_.at("=")) throw tokens_.place().error("write 'in', as in: for k in 1..n");
  tokens_.expect(is_loop ? "in" : "=", "after the name");
  const Expr value = is_loop ? source() : expression();
  const Slot slot =
      scope_.declare(std::string(word.spelling), Scope::Kind::scalar, tokens_.place_of(word));
  return {is_loop ? Clause::Kind::loop : Clause::Kind::binding, slot, value};
}

std::vector<Clause> ExpressionParser::with_clauses(FunctionRef<void()> read_head) {
  constexpr std::size_t max_clauses = 100;
  const std::size_t head = tokens_.index();
  const std::size_t first_clause = head + distance_to_clauses();
  if (first_clause == head) {
    read_head();
    return {};
  }
  const std::size_t mark = scope_.mark();
  std::vector<Clause> clauses;
  tokens_.move_to(first_clause);
  while (at_clause(0)) {
    if (clauses.size() == max_clauses) {
      throw tokens_.place().error(fmt::format("there are more than {} clauses here", max_clauses));
    }
    clauses.push_back(clause());
  }
  if (!tokens_.at_end() && !tokens_.at(")"))
    tokens_.fail_expecting("'for', 'if', 'let' or the end");
  const std::size_t after_clauses = tokens_.index();
  tokens_.move_to(head);
  read_head();
  if (tokens_.index() != first_clause) tokens_.fail_expecting("'for', 'if' or 'let'");
  tokens_.move_to(after_clauses);
  scope_.forget_since(mark);
  return clauses;
}

}  // namespace whowins::rules
