#include "emit/linear.hpp"

namespace whowins::emit {

namespace {

Expr inside_collected(const Expr& expr) {
  return map_children(expr, [](const Expr& child) { return collected(child); });
}

}  // namespace

void Terms::add(const Expr& expr, const Integer& factor) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  if (op == Op::number) {
    constant += factor * expr->value;
  } else if (op == Op::negate) {
    add(operands[0], -factor);
  } else if (op == Op::add || op == Op::subtract) {
    add(operands[0], factor);
    add(operands[1], op == Op::add ? factor : -factor);
  } else if (op == Op::multiply && std::ranges::any_of(operands, rules::is_number)) {
    const bool is_first = rules::is_number(operands[0]);
    add(operands[is_first ? 1 : 0], factor * operands[is_first ? 0 : 1]->value);
  } else {
    const Expr part = folded(inside_collected(expr));
    if (rules::is_number(part)) return add(part, factor);
    auto like =
        std::ranges::find_if(terms, [&](const auto& term) { return same_tree(term.second, part); });
    if (like == terms.end()) like = terms.insert(like, {0, part});
    if ((like->first += factor) == 0) terms.erase(like);
  }
}

Expr Terms::sum() const {
  Expr all;
  const auto append = [&](const Integer& factor, const Expr& part) {
    const Expr size =
        abs(factor) == 1 ? part : op_of(Op::multiply, {rules::number(abs(factor)), part});
    all = all          ? op_of(factor > 0 ? Op::add : Op::subtract, {all, size})
          : factor > 0 ? size
                       : op_of(Op::negate, {size});
  };
  for (const bool is_added : {true, false}) {
    for (const auto& [factor, part] : terms) {
      if ((factor > 0) == is_added) append(factor, part);
    }
    if (constant != 0 && (constant > 0) == is_added) append(constant, rules::number(1));
  }
  return all ? all : rules::number(0);
}

Expr collected(const Expr& expr) {
  if (expr->op == Op::number) return expr;
  return expr->type.is_list() ? inside_collected(expr) : Terms(expr).sum();
}

Expr with_sums_inside(const Expr& expr) {
  for (const auto& [factor, part] : Terms(expr).terms) {
    if (part->op != Op::min && part->op != Op::max) continue;
    std::vector<Expr> sides;
    for (const Expr& operand : part->operands) {
      Terms side(expr);
      side.add(minus(operand, part), factor);
      sides.push_back(side.sum());
    }
    return op_of((part->op == Op::min) == (factor > 0) ? Op::min : Op::max, sides);
  }
  return expr;
}

std::optional<Integer> factor_of(const Expr& expr, Slot slot) {
  Integer own;
  for (const auto& [factor, part] : Terms(expr).terms) {
    if (is_name(part, slot)) {
      own = factor;
    } else if (mentions(part, slot)) {
      return std::nullopt;
    }
  }
  return own;
}

Expr without_term(const Expr& expr, Slot slot) {
  return collected(substitute(expr, {{slot, rules::number(0)}}));
}

Expr scaled(const Integer& factor, const Expr& expr) {
  return collected(op_of(Op::multiply, {rules::number(factor), expr}));
}

}  // namespace whowins::emit
