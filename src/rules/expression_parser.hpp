#pragma once

#include <vector>

#include "rules/scope.hpp"
#include "rules/syntax.hpp"
#include "rules/token_cursor.hpp"

namespace whowins::rules {

/// Limits on a text once its `let` names are written out.
constexpr int max_expression_depth = 500;
constexpr std::int64_t max_total_terms = 1'000'000;
constexpr std::size_t max_clauses = 100;

/// Reads expressions and clauses by recursive descent, and resolves their names. A `Typer` then
/// checks what it has read.
class ExpressionParser {
 public:
  ExpressionParser(TokenCursor& tokens, Scope& scope, const Rules& rules, Budget& budget)
      : tokens_(tokens),
        scope_(scope),
        rules_(rules),
        budget_(budget),
        meter_(budget, "reading the input") {}

  /// An expression with no operator looser than `level`.
  Expr expression(Level level = Level::choice);
  /// Expressions with commas between them.
  std::vector<Expr> expressions();

  /// `for k in ...` comes after the expressions that use `k`. So this finds the clauses that
  /// follow in the same bracket or statement, reads them, and only then calls `read_head`.
  /// Where there is a place for a `gain`, one may stand before or among the clauses.
  std::vector<Clause> with_clauses(FunctionRef<void()> read_head, Expr* gain = nullptr);
  /// The expression after `times`, which ends at `+ (`.
  Expr count_of_part();

  /// Reads a name that is about to be declared.
  const Token& name(std::string_view purpose);
  /// Counts `expr` against the limit on the size of the whole text.
  void charge(const Expr& expr);
  /// It holds the memory of all that has been read.
  Meter& meter() { return meter_; }

 private:
  class Nesting;

  Expr choice();
  Expr comparison();
  Expr infix_chain(Level level);
  Expr prefixed(Level level, std::string_view spelling, Op op);
  Expr power();
  Expr atom();
  Expr named_value(const Token& word);
  Expr range();
  Expr indexed(Expr list);
  Expr bracketed_list();
  Expr call(const Function& function, const Place& place);
  Expr aggregate(const Function& function, const Place& place);
  Expr replacement(std::span<const Expr> arguments, const Place& place);
  Expr result(Op op, const Place& place);
  Expr expand(const std::string& definition_name, const Place& place);
  Expr instantiate(const Expr& body, Substitution& renamed);
  Expr source(bool has_one_name);
  void add_clause(std::vector<Clause>& clauses);
  void read_gain(Expr* gain);

  [[nodiscard]] const Function* function_at_cursor() const;
  [[nodiscard]] const Infix* infix_at_cursor(Level level) const;
  [[nodiscard]] bool at_clause(std::size_t ahead) const;
  /// How many tokens ahead the first clause of this bracket or statement is; 0 with none.
  [[nodiscard]] std::size_t distance_to_clauses(std::size_t from = 0) const;
  void check_player_value(const Expr& left, const Expr& right) const;
  Expr checked(Expr expr);

  TokenCursor& tokens_;
  Scope& scope_;
  const Rules& rules_;
  Budget& budget_;
  Meter meter_;
  std::size_t count_end_ = 0;  // The index of the `+` that ends a count.
  int nesting_ = 0;
  std::int64_t terms_ = 0;
};

}  // namespace whowins::rules
