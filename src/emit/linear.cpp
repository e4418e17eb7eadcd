#include "emit/linear.hpp"

namespace whowins::emit {

Expr readable(const LinearForm& form) {
  Expr all;
  const auto append = [&](const Integer& factor, const Expr& part) {
    const Expr size =
        abs(factor) == 1 ? part : op_of(Op::multiply, {rules::number(abs(factor)), part});
    all = all          ? op_of(factor > 0 ? Op::add : Op::subtract, {all, size})
          : factor > 0 ? size
                       : op_of(Op::negate, {size});
  };
  for (const bool is_added : {true, false}) {
    for (const auto& [part, factor] : form.terms()) {
      if ((factor > 0) == is_added)
        append(factor,
               folded(map_children(part, [](const Expr& inner) { return collected(inner); })));
    }
    if (form.constant() != 0 && (form.constant() > 0) == is_added)
      append(form.constant(), rules::number(1));
  }
  return all ? all : rules::number(0);
}

Expr with_sums_inside(const Expr& expr) {
  const LinearForm whole(expr);
  for (const auto& [part, factor] : whole.terms()) {
    if (part->op != Op::min && part->op != Op::max) continue;
    std::vector<Expr> sides;
    for (const Expr& operand : part->operands)
      sides.push_back(readable(whole.without(part) + LinearForm(operand) * factor));
    return op_of((part->op == Op::min) == (factor > 0) ? Op::min : Op::max, sides);
  }
  return expr;
}

}  // namespace whowins::emit
