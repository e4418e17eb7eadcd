#include "rules/features.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::rules {
namespace {

bool is_listed(const Expr& list) {
  const Op op = list->op;
  return list->type.depth == 1 && (op == Op::list || op == Op::list_variable || op == Op::data) &&
         std::ranges::all_of(list->operands, is_plain);
}

bool is_plain_source(const Expr& list) {
  const Op op = list->op;
  if (op != Op::range && op != Op::primes && op != Op::divisors && op != Op::digits) {
    return is_listed(list);
  }
  return std::ranges::all_of(list->operands, is_plain);
}

bool is_plain_clause(const Clause& clause) {
  return (clause.kind == Clause::Kind::loop ? is_plain_source : is_plain)(clause.expr);
}

/// The line of a statement that works with lists as values, or else 0.
int line_with_list_values(const Rules& rules) {
  for (const MoveRule& move : rules.moves) {
    MoveRule head = move;
    head.clauses.clear();
    if (!std::ranges::all_of(move.clauses, is_plain_clause) ||
        !std::ranges::all_of(head.expressions(), is_plain)) {
      return move.place.line();
    }
  }
  for (const Ending& ending : rules.endings) {
    if (!is_plain(ending.condition) || (ending.score && !is_plain(ending.score))) {
      return ending.place.line();
    }
  }
  for (const std::vector<Declaration>* names : {&rules.parameters, &rules.coordinates}) {
    for (const Declaration& declared : *names) {
      if (!std::ranges::all_of(declared.limits(), is_plain)) return declared.place.line();
    }
  }
  return 0;
}

}  // namespace

bool is_plain(const Expr& expr) {
  const std::vector<Expr>& operands = expr->operands;
  if (expr->type.is_list() || expr->op > Op::all_over) return false;
  if (is_aggregate(expr->op)) {
    return operands.size() == 1 && is_plain(operands[0]) &&
           std::ranges::all_of(expr->clauses, is_plain_clause);
  }
  switch (expr->op) {
    case Op::member: return is_plain(operands[0]) && is_plain_source(operands[1]);
    case Op::item: return is_listed(operands[0]) && is_plain(operands[1]);
    case Op::length: return is_listed(operands[0]);
    default: return std::ranges::all_of(operands, is_plain);
  }
}

std::optional<std::string> unread_feature(const Rules& rules, const Features& readable) {
  const auto has_gaps = [](const Declaration& declared) { return !declared.alphabet.empty(); };
  if (!readable.list_positions &&
      (rules.has_list_coordinates() || std::ranges::any_of(rules.coordinates, has_gaps))) {
    return "the position holds a list or text";
  }
  const auto is_letter_with_gaps = [&](const Declaration& declared) {
    return has_gaps(declared) && !declared.is_list();
  };
  if (!readable.list_positions && std::ranges::any_of(rules.parameters, is_letter_with_gaps)) {
    return "a parameter is one of a set of characters, and has no value";
  }
  if (!readable.scores && rules.has_scores()) return "the rules have scores";
  for (const MoveRule& move : rules.moves) {
    if (!readable.repeated_parts && !move.counts.empty()) {
      return fmt::format("line {} repeats a part", move.place.line());
    }
  }
  if (const int line = readable.list_values ? 0 : line_with_list_values(rules); line != 0) {
    return fmt::format("line {} works with lists", line);
  }
  return std::nullopt;
}

}  // namespace whowins::rules
