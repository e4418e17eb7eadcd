#include "rules/typing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "rules/syntax.hpp"

namespace whowins::rules {
namespace {

/// The operands that hold the value's items, where that value is written out.
std::span<const Expr> pieces_of(const Node& node) {
  return std::span(node.operands).subspan(node.op == Op::choice ? 1 : 0);
}

/// Whether it is made of empty lists alone, such as `[]`, which suit any type that is as deep.
bool is_hollow(const Expr& expr) {
  return (expr->op == Op::list || expr->op == Op::choice || expr->op == Op::join) &&
         std::ranges::all_of(pieces_of(*expr), is_hollow);
}

/// Null if the typed `expr` cannot have this depth.
Expr fitted(const Expr& expr, Type type) {
  if (!is_hollow(expr)) return expr->type.depth == type.depth ? expr : nullptr;
  if (expr->type.depth > type.depth) return nullptr;
  Node node = *expr;
  node.type = type;
  for (std::size_t i = node.op == Op::choice ? 1 : 0; i < node.operands.size(); ++i) {
    node.operands[i] = fitted(node.operands[i], node.op == Op::list ? type.item() : type);
  }
  return make(std::move(node));
}

/// For a list of this type that stands where a number does, or beside one.
const char* advice_on_mixing(Type list) {
  if (!list.is_text) return "; a list of one is [x], and one of n zeros is [0 for _ in 1..n]";
  return "; text(n) makes text of a number, 'a' is one character, and who is to move is 'player == "
         "1'";
}

Expr typed_node(Op op, std::vector<Expr> operands, const Place& place, Type type = {}) {
  return make({.op = op, .place = place, .operands = std::move(operands), .type = type});
}

}  // namespace

std::string type_in_words(Type type) {
  if (type.depth == 0) return type.is_text ? "a character" : "a number";
  if (type == Type{1, true}) return "text";
  std::string words = "a list";
  for (int level = 1; level < type.depth; ++level) words += " of lists";
  return words;
}

Typer::Typer(const Rules& rules) : rules_(rules) {
  for (const std::vector<Declaration>* names : {&rules.parameters, &rules.coordinates}) {
    for (const Declaration& declared : *names) types_[declared.slot] = declared.type();
  }
  for (const auto& [slot, value] : rules.parameter_values) types_[slot] = value->type;
}

std::string Typer::described(const Expr& expr) const {
  const bool is_name = expr->op == Op::variable || expr->op == Op::list_variable;
  return fmt::format("{} is {}", is_name ? quote(rules_.variable_names[expr->slot]) : "this",
                     type_in_words(expr->type));
}

Expr Typer::number(const Expr& parsed) {
  Expr expr = any(parsed);
  if (!expr->type.is_list()) return expr;
  if (expr->op == Op::list_variable) {
    throw expr->place.error(
        fmt::format("{0}: write {1}[i], len({1}), or a clause as in max(s for s in {1})",
                    described(expr), rules_.variable_names[expr->slot]));
  }
  if (is_source(expr->op) && expr->op != Op::list && expr->op != Op::data) {
    throw expr->place.error(fmt::format(
        "{0} is several values: write 'for d in {0}'",
        expr->op == Op::range ? "a..b" : fmt::format("{}(...)", spelling_of(expr->op))));
  }
  throw expr->place.error(
      fmt::format("{}, where a number is needed{}", described(expr), advice_on_mixing(expr->type)));
}

Expr Typer::list(const Expr& parsed, int least_depth) {
  Expr expr = any(parsed);
  if (expr->type.depth >= least_depth) return expr;
  if (Expr deeper = fitted(expr, {least_depth})) return deeper;
  throw expr->place.error(fmt::format(
      "{}, where {} is needed{}", described(expr), type_in_words({least_depth}),
      least_depth == 1 ? ", such as 1..n, [1, 3, 4] or a name declared as in 'param S[]'" : ""));
}

Expr Typer::value_for(const Declaration& declared, const Expr& parsed) {
  if (!declared.is_list()) return number(parsed);
  const Expr expr = any(parsed);
  if (Expr value = fitted(expr, declared.type())) return value;
  throw expr->place.error(fmt::format("{}, but {} is {}", described(expr), declared.name,
                                      type_in_words(declared.type())));
}

Type Typer::unite(std::span<Expr> values) {
  const auto solid = std::ranges::find_if_not(values, is_hollow);
  const auto depth_of = [](const Expr& value) { return value->type.depth; };
  const Expr model = solid != values.end() ? *solid : std::ranges::max(values, {}, depth_of);
  Type type = model->type;
  for (const Expr& value : values) type.is_text &= value->type.is_text || is_hollow(value);
  for (Expr& value : values) {
    const Expr fit = fitted(value, type);
    if (!fit) {
      throw value->place.error(fmt::format("{}, but what goes with it is {}{}", described(value),
                                           type_in_words(model->type),
                                           advice_on_mixing(type.is_list() ? type : value->type)));
    }
    value = fit;
  }
  return type;
}

Type Typer::unite_with_item(Expr& list, Expr& item) {
  if (const Expr deeper = fitted(list, item->type.list())) list = deeper;
  const Expr fit = fitted(item, list->type.item());
  if (!fit) {
    throw item->place.error(fmt::format("{}, but an item of that list is {}", described(item),
                                        type_in_words(list->type.item())));
  }
  item = fit;
  return {list->type.depth, list->type.is_text && item->type.is_text};
}

void Typer::clauses(std::vector<Clause>& parsed) {
  for (Clause& clause : parsed) {
    if (clause.kind == Clause::Kind::condition) {
      clause.expr = number(clause.expr);
    } else if (clause.kind == Clause::Kind::binding) {
      clause.expr = any(clause.expr);
      declare(clause.slot, clause.expr->type);
    } else {
      clause.expr = list(clause.expr, is_pattern(rules_.variable_names[clause.slot]) ? 2 : 1);
      declare(clause.slot, clause.expr->type.item());
    }
  }
}

Expr Typer::any(const Expr& parsed) {
  if (is_constant(parsed)) return parsed;
  if (parsed->op == Op::variable) {
    const auto known = types_.find(parsed->slot);
    const bool is_plain = known == types_.end() || known->second == Type{};
    return is_plain ? parsed : variable(parsed->slot, parsed->place, known->second);
  }
  Node node = *parsed;
  clauses(node.clauses);
  type_operands(node);
  if (node.type.depth > max_list_depth) {
    throw node.place.error(fmt::format("lists nest more than {} deep", max_list_depth));
  }
  const auto same_expr = [](const Clause& a, const Clause& b) { return a.expr == b.expr; };
  const bool is_same = node.op == parsed->op && node.type == parsed->type &&
                       node.operands == parsed->operands &&
                       std::ranges::equal(node.clauses, parsed->clauses, same_expr);
  return is_same ? parsed : make(std::move(node));
}

void Typer::type_operands(Node& node) {
  std::vector<Expr>& operands = node.operands;
  if (is_arithmetic(node.op)) return type_arithmetic(node);
  if (is_aggregate(node.op)) return type_aggregate(node);
  if (is_list_function(node.op)) return type_list_function(node);
  if (is_result(node.op)) return type_result(node);
  switch (node.op) {
    case Op::choice:
      operands = {number(operands[0]), any(operands[1]), any(operands[2])};
      node.type = unite(std::span(operands).subspan(1));
      return;
    case Op::member:
      operands = {any(operands[0]), list(operands[1])};
      unite_with_item(operands[1], operands[0]);
      return;
    case Op::item:
      operands = {any(operands[0]), number(operands[1])};
      if (!operands[0]->type.is_list()) {
        throw node.place.error(fmt::format("{}, not a function or a list; to multiply, write '*'",
                                           described(operands[0])));
      }
      node.type = operands[0]->type.item();
      return;
    case Op::length: operands = {list(operands[0])}; return;
    case Op::list:
    case Op::comprehension:
      for (Expr& operand : operands) operand = any(operand);
      node.type = (operands.empty() ? Type{} : unite(operands)).list();
      return;
    case Op::subsets:
      operands[0] = list(operands[0]);
      if (operands.size() > 1) operands[1] = number(operands[1]);
      node.type = operands[0]->type.list();
      return;
    default: break;
  }
  if (node.op == Op::total && statement_ != Statement::require) {
    throw node.place.error("total(...) adds up over all the cases, so only 'require' may use it");
  }
  for (Expr& operand : operands) operand = number(operand);
  if (is_source(node.op)) {
    node.type = {1, node.op == Op::range && operands[0]->type.is_text && operands[1]->type.is_text};
  }
}

void Typer::type_arithmetic(Node& node) {
  std::vector<Expr>& operands = node.operands;
  const bool is_extreme = node.op == Op::min || node.op == Op::max;
  if (node.op != Op::add && !is_comparison(node.op) && !is_extreme) {
    for (Expr& operand : operands) operand = number(operand);
    return;
  }
  const std::vector<Expr> parsed = std::exchange(operands, {any(operands[0]), any(operands[1])});
  if (operands[0]->type.is_list() != operands[1]->type.is_list()) {
    // The list is the likelier slip, and `number` has advice for it.
    number(parsed[operands[0]->type.is_list() ? 0 : 1]);
  }
  const Type type = unite(operands);
  if (!type.is_list()) {
    if (is_extreme) node.type = type;
    return;
  }
  const Expr order = typed_node(Op::order, operands, node.place);
  const Expr zero = rules::number(0, node.place);
  if (is_comparison(node.op)) {
    operands = {order, zero};
    return;
  }
  if (is_extreme) {
    const Op keeps_first = node.op == Op::min ? Op::less : Op::greater;
    operands.insert(operands.begin(), typed_node(keeps_first, {order, zero}, node.place));
  }
  node.op = is_extreme ? Op::choice : Op::join;
  node.type = type;
}

void Typer::type_aggregate(Node& node) {
  const bool is_extreme = node.op == Op::min_over || node.op == Op::max_over;
  for (Expr& operand : node.operands) operand = any(operand);
  if (is_extreme) {
    node.type = unite(node.operands);
  } else if (const Type type = node.operands[0]->type; type.is_list()) {
    throw node.place.error(fmt::format("{} takes numbers, but each of these is {}",
                                       spelling_of(node.op), type_in_words(type)));
  }
}

void Typer::type_list_function(Node& node) {
  std::vector<Expr>& operands = node.operands;
  const Op op = node.op;
  const bool takes_pairs = op == Op::neighbours || op == Op::tree;
  const bool takes_item = op == Op::replace || op == Op::without;
  const std::size_t list_place = op == Op::tree ? 1 : 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const bool is_any = op == Op::text || (takes_item && i + 1 == operands.size());
    operands[i] = is_any            ? any(operands[i])
                  : i == list_place ? list(operands[i], takes_pairs ? 2 : 1)
                                    : number(operands[i]);
  }
  const Type type = operands[list_place]->type;
  if (const int deepest = takes_pairs ? 2 : 1;
      (takes_pairs || op == Op::text || op == Op::permutation) && type.depth > deepest) {
    throw node.place.error(fmt::format("{} takes {}, but {}", spelling_of(op),
                                       type_in_words({deepest}), described(operands[list_place])));
  }
  switch (op) {
    case Op::slice:
    case Op::sorted:
    case Op::reversed:
    case Op::remove: node.type = type; break;
    case Op::replace: node.type = unite_with_item(operands[0], operands[2]); break;
    case Op::without:
      unite_with_item(operands[0], operands[1]);
      node.type = operands[0]->type;
      break;
    case Op::unpack:
    case Op::neighbours: node.type = type.item(); break;
    case Op::runs: node.type = type.list(); break;
    case Op::text: node.type = {1, true}; break;
    default: break;
  }
}

void Typer::type_result(Node& node) {
  const std::string_view word = spelling_of(node.op);
  if (statement_ != Statement::output) {
    throw node.place.error(fmt::format(
        "unknown name '{}': only 'output' can ask for a result, and a name is declared before use",
        word));
  }
  const bool has_scores = rules_.has_scores();
  const std::optional<std::string> why_not =
      node.op == Op::grundy                 ? rules_.why_no_grundy()
      : node.op == Op::turns && has_scores  ? std::optional<std::string>("the rules have scores")
      : node.op == Op::score && !has_scores ? std::optional<std::string>("nothing has a 'gain'")
                                            : std::nullopt;
  if (why_not) throw node.place.error(fmt::format("there is no '{}', because {}", word, *why_not));
  if (node.op == Op::winner) node.type = {1, true};
  if (node.operands.empty()) return;
  const std::size_t width = rules_.named_coordinates();
  if (node.operands.size() != width + 1) {
    throw node.place.error(fmt::format("a position has {} coordinate{}, but this has {}", width,
                                       width == 1 ? "" : "s", node.operands.size() - 1));
  }
  for (std::size_t i = 0; i < width; ++i) {
    node.operands[i] = value_for(rules_.coordinates[i], node.operands[i]);
  }
  node.operands.back() = number(node.operands.back());
}

}  // namespace whowins::rules
