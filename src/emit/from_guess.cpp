// Each result in the output is replaced by a formula: one for the position that the problem asks
// about, or else one for every position of its game. Tested in tests/infer/.
#include "emit/from_guess.hpp"

#include "emit/model.hpp"
#include "rules/parser.hpp"

namespace whowins::emit {
namespace {

using infer::Result;

bool is_a_sum(const rules::MoveRule& start) {
  return start.is_split() || std::ranges::any_of(start.clauses, is_loop);
}

class OutputRewriter {
 public:
  OutputRewriter(const rules::Rules& rules, const infer::Guess& guess, Budget& budget)
      : rules_(rules), guess_(guess) {
    const auto parsed = [&](const std::string& text) {
      return text.empty() ? rules::number(0)
                          : rules::parse_expression(text, "a guess", rules_, budget);
    };
    lose_ = parsed(guess.formula.lose);
    draw_ = parsed(guess.formula.draw);
    value_ = parsed(guess.formula.value);
  }

  rules::Rules run() {
    rules::Problem problem = *rules_.problem;
    for (rules::Output& output : problem.outputs) {
      for (Clause& clause : output.clauses) clause.expr = in(clause.expr);
      for (Expr& value : output.values)
        value = guess_.result == Result::output ? value_ : in(value);
    }
    rules_.problem = std::make_shared<const rules::Problem>(std::move(problem));
    rules_.moves.clear();
    rules_.endings.clear();
    rules_.start.reset();
    return std::move(rules_);
  }

 private:
  Expr in(const Expr& expr) {
    Expr mapped = map_children(expr, [&](const Expr& child) { return in(child); });
    if (!is_result(mapped->op)) return mapped;
    const std::vector<Expr>& position = mapped->operands;
    const bool is_outcome = guess_.result == Result::outcome;
    Expr value = asked(value_, position);
    if (mapped->op > Op::winner) return value;
    const Expr zero = rules::number(0);
    const bool is_score = guess_.result == Result::score;
    const Expr lost =
        is_outcome ? asked(lose_, position) : op_of(is_score ? Op::less : Op::equal, {value, zero});
    const Expr drawn = is_outcome ? asked(draw_, position)
                       : is_score ? op_of(Op::equal, {value, zero})
                                  : zero;
    const auto choice = [&](const Expr& test, const Expr& yes, const Expr& no) {
      return folded(op_of(Op::choice, {test, yes, no}, mapped->type));
    };
    const auto either = [&](const Expr& if_lost, const Expr& if_drawn, const Expr& if_won) {
      return choice(lost, if_lost, choice(drawn, if_drawn, if_won));
    };
    if (mapped->op != Op::winner && is_number(drawn, 0)) {
      // Twice `not` makes 1 of any number that counts as true.
      const Expr won = folded(op_of(Op::logical_not, {lost}));
      if (mapped->op != Op::draws)
        return mapped->op == Op::wins ? won : folded(op_of(Op::logical_not, {won}));
    }
    if (mapped->op != Op::winner) {
      const auto is = [&](Op op) { return rules::number(mapped->op == op); };
      return either(is(Op::loses), is(Op::draws), is(Op::wins));
    }
    const auto text = [&](const std::string& name) {
      return constant(Datum::of_text(name), mapped->type);
    };
    const Expr is_first = position.empty()
                              ? rules::number(1)
                              : folded(op_of(Op::equal, {position.back(), rules::number(1)}));
    const auto& [first, second] = rules_.players;
    return either(choice(is_first, text(second), text(first)), text("Draw"),
                  choice(is_first, text(first), text(second)));
  }

  /// The formula at this position, or with none at the start.
  [[nodiscard]] Expr asked(const Expr& formula, const std::vector<Expr>& position) const {
    if (guess_.is_of_problem) return formula;
    if (!position.empty()) return at(formula, position);
    const rules::MoveRule& start = *rules_.start;
    Expr all;
    for (std::size_t i = 0; i < start.parts.size(); ++i) {
      Expr part = at(formula, start.parts[i]);
      if (!start.counts.empty())
        part =
            op_of(Op::multiply, {op_of(Op::remainder, {start.counts[i], rules::number(2)}), part});
      all = all ? op_of(Op::bit_xor, {all, part}) : part;
    }
    if (start.clauses.empty()) return all;
    return rules::make({.op = Op::xor_over, .operands = {all}, .clauses = start.clauses});
  }

  [[nodiscard]] Expr at(const Expr& formula, const std::vector<Expr>& position) const {
    rules::Substitution values;
    for (std::size_t i = 0; i < rules_.coordinates.size(); ++i) {
      const Declaration& name = rules_.coordinates[i];
      const Expr value = i < position.size() ? position[i] : rules::number(1);
      values[name.slot] = name.is_sorted ? op_of(Op::sorted, {value}, name.type()) : value;
    }
    return substitute(formula, values);
  }

  rules::Rules rules_;
  const infer::Guess& guess_;
  Expr lose_;
  Expr draw_;
  Expr value_;
};

/// What a formula for every position must give, if one could serve.
std::optional<Result> result_of_positions(const rules::Rules& rules) {
  const std::vector<Expr> results = infer::results_in(*rules.problem);
  const std::optional<Result> result = infer::result_for(results);
  const bool asks_of_start =
      std::ranges::any_of(results, [](const Expr& one) { return one->operands.empty(); });
  if (!result || !asks_of_start) return result;
  if (is_a_sum(*rules.start))
    return rules.why_no_grundy() ? std::nullopt : std::optional(Result::grundy);
  // A condition may leave no part, for which the formula says nothing.
  const auto is_binding = [](const Clause& clause) { return clause.kind == Clause::Kind::binding; };
  return std::ranges::all_of(rules.start->clauses, is_binding) ? result : std::nullopt;
}

infer::Guess guess_of_positions(const rules::Rules& rules, Budget& budget) {
  const std::optional<Result> result = result_of_positions(rules);
  if (!result) return {};
  rules::Rules game = rules;
  const rules::Substitution defaults = defaults_of(rules);
  const auto with_defaults = [&](const Expr& expr) { return substitute(expr, defaults); };
  game.change_expressions(with_defaults);
  for (Declaration& name : game.parameters) {
    name.change_limits(with_defaults);
    name.default_value = nullptr;
    name.is_needed &= !defaults.contains(name.slot);
  }
  infer::Guess guess = infer::guess_game(game, {}, *result, budget);
  return guess.promise.empty() ? guess : infer::Guess{};
}

}  // namespace

std::optional<Guessed> guessed(const rules::Rules& rules, Budget& budget) {
  const std::optional<infer::Question> question = infer::question_of(rules);
  // The parts of a sum are simpler than the whole, and larger ones can be solved.
  const bool has_parts = rules.start && is_a_sum(*rules.start);
  for (const bool is_of_positions : {has_parts, !has_parts}) {
    if (!is_of_positions && !question) continue;
    try {
      infer::Guess guess = is_of_positions ? guess_of_positions(rules, budget)
                                           : infer::guess_problem(rules, *question, budget);
      if (guess.is_checked()) return Guessed{OutputRewriter(rules, guess, budget).run(), guess};
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
    }
    // One position is a special case of all of them, but an input of numbers may give few examples.
    const bool reads_lists = std::ranges::any_of(rules.parameters, &Declaration::is_list);
    if (!is_of_positions && question->result != Result::output && reads_lists) break;
  }
  return std::nullopt;
}

}  // namespace whowins::emit
