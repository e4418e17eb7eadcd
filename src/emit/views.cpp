#include "emit/views.hpp"

namespace whowins::emit {

Expr fixed_start(const Model& model, std::size_t coordinate) {
  if (!model.rules.start || model.names_positions()) return nullptr;
  const Slot slot = model.rules.coordinates[coordinate].slot;
  for (const Declaration& other : model.rules.coordinates) {
    for (const Expr& limit : other.limits()) {
      if (mentions(limit, slot)) return nullptr;
    }
  }
  const auto& parts = model.rules.start->parts;
  const Expr& list = parts[0][coordinate];
  const auto has_it = [&](const auto& part) { return same_tree(part[coordinate], list); };
  return model.is_fixed(list) && std::ranges::all_of(parts, has_it) ? list : nullptr;
}

void expose_edits(Model& model, std::size_t coordinate) {
  const Declaration& list = model.rules.coordinates[coordinate];
  for (rules::MoveRule& move : model.rules.moves) {
    rules::Substitution edits;
    std::erase_if(move.clauses, [&](const Clause& clause) {
      if (clause.kind != Clause::Kind::binding || clause.expr->type != list.type()) return false;
      const Expr value = substitute(clause.expr, edits);
      return mentions(value, list.slot) && edits.emplace(clause.slot, value).second;
    });
    move.change_expressions([&](const Expr& expr) { return substitute(expr, edits); });
    for (std::vector<Expr>& part : move.parts) {
      Expr& target = part[coordinate];
      while (list.is_sorted && target->op == Op::sorted) target = Expr(target->operands[0]);
    }
  }
}

void replace_coordinate(Model& model, std::size_t coordinate,
                        const std::vector<Declaration>& numbers, const std::vector<Expr>& first) {
  const auto replace = [&](auto& items, const auto& others) {
    const auto place = items.erase(items.begin() + static_cast<std::ptrdiff_t>(coordinate));
    items.insert(place, others.begin(), others.end());
  };
  const rules::Substitution at_start{
      {model.rules.coordinates[coordinate].slot, model.rules.start->parts[0][coordinate]}};
  for (Expr& test : model.position_tests) test = substitute(test, at_start);
  replace(model.rules.coordinates, numbers);
  for (std::vector<Expr>& part : model.rules.start->parts) replace(part, first);
}

Declaration new_coordinate(Model& model, const Declaration& list, const std::string& prefix,
                           const Expr& lowest, const Expr& highest) {
  Declaration made;
  made.name = prefix + list.name;
  made.place = list.place;
  made.slot = model.new_name(made.name);
  made.lowest = lowest;
  made.highest = highest;
  return made;
}

}  // namespace whowins::emit
