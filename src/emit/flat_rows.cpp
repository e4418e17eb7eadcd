#include "emit/flat_rows.hpp"

namespace whowins::emit {
namespace {

/// Follows one list and its rows through the rules.
class RowUses {
 public:
  explicit RowUses(Slot list) : list_(list) {}

  void in(const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
      const bool names_a_row = is_loop(clause) ? is_name(clause.expr, list_) : is_row(clause.expr);
      names_a_row ? void(rows.insert(clause.slot)) : in(clause.expr);
    }
  }
  void in(const rules::MoveRule& move) {
    in(move.clauses);
    rules::MoveRule head = move;
    head.clauses.clear();
    for (const Expr& expr : head.expressions()) in(expr);
  }
  void in(const Expr& expr) {
    is_flat &= !is_name(expr, list_) && !is_row(expr);
    in(expr->clauses);
    const Op op = expr->op;
    for (const Expr& operand : expr->operands) {
      const bool is_taken_apart = op == Op::item || op == Op::unpack || op == Op::length;
      if (is_taken_apart && is_row(operand)) continue;
      if ((op == Op::length || op == Op::member) && &operand == &expr->operands.back() &&
          is_name(operand, list_)) {
        continue;
      }
      in(operand);
    }
  }

  std::set<Slot> rows;
  bool is_flat = true;

 private:
  bool is_row(const Expr& expr) {
    if (expr->op != Op::item || !is_name(expr->operands[0], list_)) {
      return is_name(expr) && rows.contains(expr->slot);
    }
    in(expr->operands[1]);
    return true;
  }

  Slot list_;
};

}  // namespace

std::map<Slot, int> flat_rows_of(const Model& model) {
  constexpr int widest = 4;
  const rules::Rules& rules = model.rules;
  std::map<Slot, int> columns;
  for (const Declaration& list : rules.parameters) {
    if (list.depth() != 2 || list.is_text || !list.lengths[1].is_exact()) continue;
    const Expr& width = list.lengths[1].lowest;
    if (!rules::is_number(width) || width->value < 1 || width->value > widest) continue;
    RowUses uses(list.slot);
    for (const auto* names : {&rules.parameters, &rules.coordinates}) {
      for (const Declaration& name : *names) {
        for (const Expr& limit : name.limits()) uses.in(limit);
      }
    }
    for (const rules::MoveRule& move : rules.moves) uses.in(move);
    for (const Expr& test : model.position_tests) uses.in(test);
    if (rules.start) uses.in(*rules.start);
    for (const rules::Ending& ending : rules.endings) {
      uses.in(ending.condition);
      if (ending.score) uses.in(ending.score);
    }
    for (const rules::Output& output : model.problem.outputs) {
      uses.in(output.clauses);
      for (const Expr& value : output.values) uses.in(value);
    }
    if (!uses.is_flat) continue;
    uses.rows.insert(list.slot);
    for (const Slot slot : uses.rows) columns[slot] = static_cast<int>(width->value.word());
  }
  return columns;
}

}  // namespace whowins::emit
