#pragma once

#include "rules/expression_parser.hpp"
#include "rules/typing.hpp"

/// What the readers of the different statements share.
namespace whowins::rules {

struct Reading {
  Reading(std::string_view text, const std::string& name, Budget& budget)
      : tokens(name, text, budget), parser(tokens, scope, rules, budget) {}

  /// A number, typed and counted against the limit on the whole text.
  Expr number(Level level = Level::choice) {
    return charged(typer.number(parser.expression(level)));
  }
  Expr charged(const Expr& typed) {
    parser.charge(typed);
    return typed;
  }

  Rules rules;
  TokenCursor tokens;
  Scope scope{rules};
  Typer typer{rules};
  ExpressionParser parser;
};

/// The names of a `param` or a `position` statement, which it adds to `list`.
void read_declarations(Reading& in, std::vector<Declaration>& list);
/// The lengths and the range that may follow a name. False if there is no range.
bool read_limits(Reading& in, Declaration& declared);

enum class MoveWord : std::uint8_t { move, split, start };
MoveRule read_move(Reading& in, const Place& place, MoveWord word);

/// Makes one statement of this one and the indented `let` lines that are not valid apart from it.
void join_let_lines(TokenCursor& tokens, const Scope& scope);

/// Whether a statement of a problem is next.
bool at_problem_statement(const TokenCursor& tokens);
/// Reads all of those, which end the text. `read_let` reads a `let` statement among them.
void read_problem(Reading& in, FunctionRef<void()> read_let);

}  // namespace whowins::rules
