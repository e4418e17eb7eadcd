#include "rules/expression_parser.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"

namespace whowins::rules {
namespace {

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
    case Level::range: return range();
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
  if (tokens_.index() == count_end_) return nullptr;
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
  while (tokens_.at("[")) base = indexed(base);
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
  Expr left = range();
  Expr result;
  if (at_membership()) {
    const Place place = tokens_.place();
    const bool negated = tokens_.take("not");
    tokens_.advance();
    const Expr values = source(false);
    if (values->op == Op::list) {
      for (const Expr& item : values->operands) check_player_value(left, item);
    }
    result = make(Op::member, {left, values}, place);
    result = checked(negated ? make(Op::logical_not, {result}, place) : result);
  } else {
    while (const Infix* infix = infix_at_cursor(Level::comparison)) {
      const Place place = tokens_.place_of(tokens_.advance());
      Expr right = range();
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
  if (token.kind == Token::Kind::character) {
    return constant(tokens_.advance().value, {.is_text = true}, place);
  }
  if (token.kind == Token::Kind::text) {
    meter_.add(static_cast<double>(token.spelling.size() * sizeof(Datum)));
    return constant(Datum::of_text(tokens_.advance().spelling), {1, true}, place);
  }
  if (tokens_.at("[")) return bracketed_list();
  if (tokens_.take("(")) {
    Expr inner = expression();
    tokens_.expect(")", "to close the bracket");
    return inner;
  }
  if (const Function* function = function_at_cursor()) return call(*function, place);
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
    if (spelling == "range" && tokens_.at("(")) {
      throw place.error("a range is written a..b, and includes both ends");
    }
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
  if (tokens_.at("(")) {
    throw tokens_.place().error(fmt::format(
        "{} is not a function; to multiply, write '*', and for an item of a list, write [i]",
        quote(spelling)));
  }
  return variable(found->slot, place);
}

Expr ExpressionParser::range() {
  const Place place = tokens_.place();
  Expr first = expression(Level::bit_or);
  // The open end of a slice is left for `indexed`.
  if (tokens_.at("]", 1) || !tokens_.take("..")) return first;
  if (tokens_.at_end() || at_clause(0)) tokens_.fail_expecting("the end of the range");
  const Expr last = expression(Level::bit_or);
  const Expr step = tokens_.take("step") ? expression(Level::bit_or) : number(1, place);
  if (is_number(first) && is_number(last) && first->value > last->value) {
    scope_.warn(place, "this range is empty, since a range counts up");
  }
  return checked(make(Op::range, {first, last, step}, place));
}

Expr ExpressionParser::indexed(Expr list) {
  const Place place = list->place;
  tokens_.advance();
  std::vector<Expr> operands{std::move(list), tokens_.at("..") ? number(0, place) : expression()};
  bool is_slice = tokens_.take("..");
  if (is_slice && !tokens_.at("]")) operands.push_back(expression(Level::bit_or));
  if (const Expr range = operands[1]; !is_slice && range->op == Op::range) {
    if (!is_number(range->operands[2]) || range->operands[2]->value != 1) {
      throw range->place.error("a slice has no step; write [A[i] for i in a..b step s]");
    }
    operands = {operands[0], range->operands[0], range->operands[1]};
    is_slice = true;
  }
  tokens_.expect("]", "after the index");
  return checked(make(is_slice ? Op::slice : Op::item, std::move(operands), place));
}

Expr ExpressionParser::bracketed_list() {
  Node node{.op = Op::list, .place = tokens_.place_of(tokens_.advance())};
  if (distance_to_clauses() != 0) {
    node.op = Op::comprehension;
    node.clauses = with_clauses([&] { node.operands = {expression()}; });
  } else if (!tokens_.at("]")) {
    node.operands = expressions();
  }
  tokens_.expect("]", "or ',' in the list");
  return checked(make(std::move(node)));
}

const Function* ExpressionParser::function_at_cursor() const {
  const auto function = std::ranges::find_if(
      functions, [&](const Function& known) { return tokens_.at(known.spelling); });
  if (function == functions.end() || (!tokens_.at("(", 1) && !is_result(function->op)))
    return nullptr;
  const std::string name(tokens_.peek().spelling);
  const auto defined = rules_.definitions.find(name);
  if (defined != rules_.definitions.end() && !defined->second.arguments.empty()) return nullptr;
  return scope_.has(name) && !tokens_.at("(", 1) ? nullptr : &*function;
}

Expr ExpressionParser::call(const Function& function, const Place& place) {
  tokens_.advance();
  if (is_result(function.op)) return result(function.op, place);
  tokens_.advance();
  if (is_aggregate(function.op)) return aggregate(function, place);
  if (distance_to_clauses() != 0) {
    throw place.error(fmt::format("{0} takes no clauses; for a list, write {0}([... for ...])",
                                  function.spelling));
  }
  std::vector<Expr> arguments = expressions();
  tokens_.expect(")", fmt::format("to close {}(", function.spelling));
  if (arguments.size() < function.least_values || arguments.size() > function.most_values) {
    constexpr std::array counts{"one value", "two values", "three values"};
    throw place.error(fmt::format("{} takes {}{}", function.spelling,
                                  counts.at(function.least_values - 1),
                                  function.op == Op::subsets ? " or two" : ""));
  }
  if (function.op == Op::replace) return replacement(arguments, place);
  return checked(make(function.op, std::move(arguments), place));
}

/// `replace(G, i, j, v)` is `replace(G, i, replace(G[i], j, v))`.
Expr ExpressionParser::replacement(std::span<const Expr> arguments, const Place& place) {
  Expr item = arguments[2];
  if (arguments.size() > 3) {
    std::vector<Expr> inner(arguments.begin() + 1, arguments.end());
    inner[0] = checked(make(Op::item, {arguments[0], arguments[1]}, place));
    item = replacement(inner, place);
  }
  return checked(make(Op::replace, {arguments[0], arguments[1], item}, place));
}

Expr ExpressionParser::aggregate(const Function& function, const Place& place) {
  const auto at_default = [&] { return tokens_.at("default", 1) && tokens_.at("=", 2); };
  Node node{.op = function.op, .place = place};
  if (distance_to_clauses() != 0) {
    node.clauses = with_clauses([&] { node.operands = {expression()}; });
  } else {
    Expr first = expression();
    if (tokens_.at(",") && !at_default()) {
      const auto form = std::ranges::find(binary_forms, function.op, &std::pair<Op, Op>::first);
      if (form == binary_forms.end()) {
        throw place.error(fmt::format(
            "{0} takes a list, or an expression with clauses, as in {0}(k for k in 1..n)",
            function.spelling));
      }
      while (tokens_.take(",")) first = checked(make(form->second, {first, expression()}, place));
      tokens_.expect(")", fmt::format("to close {}(", function.spelling));
      return first;
    }
    const Slot item = scope_.new_slot(std::string(unnamed_item));
    node.clauses = {{Clause::Kind::loop, item, first}};
    node.operands = {variable(item, place)};
  }
  if ((node.op == Op::min_over || node.op == Op::max_over) && tokens_.at(",") && at_default()) {
    tokens_.move_to(tokens_.index() + 3);
    node.operands.push_back(expression());
  }
  tokens_.expect(")", "or another clause");
  return checked(make(std::move(node)));
}

Expr ExpressionParser::result(Op op, const Place& place) {
  std::vector<Expr> operands;
  if (tokens_.take("(")) {
    const auto at_player = [&] { return tokens_.at("player", 1) && tokens_.at("=", 2); };
    do {
      operands.push_back(expression());
    } while (!at_player() && tokens_.take(","));
    const bool has_player = at_player() && tokens_.take(",");
    if (has_player) tokens_.move_to(tokens_.index() + 2);
    operands.push_back(has_player ? expression() : number(1, place));
    tokens_.expect(")", "after the position");
  }
  return checked(make(op, std::move(operands), place));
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

Expr ExpressionParser::source(bool has_one_name) {
  Expr values = range();
  if (has_one_name && values->op == Op::list && values->operands.size() == 1 &&
      values->operands[0]->op == Op::range) {
    throw values->place.error("a range needs no brackets, as in 1..n");
  }
  return values;
}

Expr ExpressionParser::count_of_part() {
  std::size_t ahead = 0;
  for (int open = 0; tokens_.peek(ahead).kind != Token::Kind::end_of_statement; ++ahead) {
    if (open == 0 && tokens_.at("+", ahead) && tokens_.at("(", ahead + 1)) break;
    if (tokens_.at("(", ahead) || tokens_.at("[", ahead)) ++open;
    if (tokens_.at(")", ahead) || tokens_.at("]", ahead)) --open;
  }
  count_end_ = tokens_.index() + ahead;
  Expr count = expression();
  count_end_ = 0;
  return count;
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

void ExpressionParser::add_clause(std::vector<Clause>& clauses) {
  if (tokens_.take("if")) return clauses.push_back({Clause::Kind::condition, 0, expression()});
  const bool is_loop = tokens_.at("for");
  tokens_.advance();
  const Place place = tokens_.place();
  if (tokens_.at("("))
    throw place.error("the items of a pair are named in square brackets: [a, b]");
  const bool has_pattern = tokens_.take("[");
  std::vector<Token> words;
  do {
    words.push_back(name(is_loop ? "a name after 'for'" : "a name after 'let'"));
  } while (has_pattern && tokens_.take(","));
  if (has_pattern) tokens_.expect("]", "after the names");
  if (is_loop && tokens_.at(",")) {
    throw tokens_.place().error(
        "each name needs its own clause: for a in ... for b in ...; for the items of a pair, "
        "write 'for [a, b] in ...'");
  }
  if (is_loop && tokens_.at("=")) throw tokens_.place().error("write 'in', as in: for k in 1..n");
  tokens_.expect(is_loop ? "in" : "=", "after the name");
  const Expr value = is_loop ? source(!has_pattern) : expression();
  const Clause::Kind kind = is_loop ? Clause::Kind::loop : Clause::Kind::binding;
  const auto declare = [&](const Token& word) {
    const bool is_ignored = word.spelling == "_" && (has_pattern || scope_.has("_"));
    return is_ignored ? scope_.new_slot("_")
                      : scope_.declare(std::string(word.spelling), Scope::Kind::variable,
                                       tokens_.place_of(word));
  };
  if (!has_pattern) return clauses.push_back({kind, declare(words[0]), value});

  std::string pattern;
  for (const Token& word : words)
    pattern += fmt::format("{}{}", pattern.empty() ? "[" : ", ", word.spelling);
  const Slot whole = scope_.new_slot(pattern + "]");
  clauses.push_back({kind, whole, value});
  for (std::int64_t i = 0; i < std::ssize(words); ++i) {
    const Expr item = checked(
        make(Op::unpack, {variable(whole, place), number(i), number(std::ssize(words))}, place));
    clauses.push_back({Clause::Kind::binding, declare(words[static_cast<std::size_t>(i)]), item});
  }
}

void ExpressionParser::read_gain(Expr* gain) {
  if (gain == nullptr || !tokens_.at("gain")) return;
  if (*gain) throw tokens_.place().error("a move has one gain");
  tokens_.advance();
  *gain = expression();
  read_gain(gain);
}

std::vector<Clause> ExpressionParser::with_clauses(FunctionRef<void()> read_head, Expr* gain) {
  const std::size_t head = tokens_.index();
  const std::size_t first_clause = head + distance_to_clauses();
  if (first_clause == head) {
    read_head();
    read_gain(gain);
    return {};
  }
  const std::size_t mark = scope_.mark();
  std::vector<Clause> clauses;
  std::vector<std::size_t> gains;
  tokens_.move_to(first_clause);
  while (at_clause(0)) {
    const Place place = tokens_.place();
    add_clause(clauses);
    if (clauses.size() > max_clauses) {
      throw place.error(fmt::format("there are more than {} clauses here", max_clauses));
    }
    if (gain == nullptr || !tokens_.at("gain")) continue;
    // It sees the names of later clauses too, so it is read after them.
    gains.push_back(tokens_.index());
    tokens_.move_to(tokens_.index() + distance_to_clauses());
    if (tokens_.index() != gains.back()) continue;
    while (!tokens_.at_end()) tokens_.advance();
  }
  if (!tokens_.at_end() && !tokens_.at(")") && !tokens_.at("]") && !tokens_.at("default", 1)) {
    tokens_.fail_expecting("'for', 'if', 'let' or the end");
  }
  const std::size_t after_clauses = tokens_.index();
  tokens_.move_to(head);
  read_head();
  read_gain(gain);
  if (tokens_.index() != first_clause) tokens_.fail_expecting("'for', 'if' or 'let'");
  for (const std::size_t index : gains) {
    tokens_.move_to(index);
    read_gain(gain);
    if (!tokens_.at_end() && !at_clause(0)) tokens_.fail_expecting("'for', 'if', 'let' or the end");
  }
  tokens_.move_to(after_clauses);
  scope_.forget_since(mark);
  return clauses;
}

}  // namespace whowins::rules
