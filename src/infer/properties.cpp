// Tested in tests/infer/.
#include "infer/properties.hpp"

#include <algorithm>

#include "rules/print.hpp"
#include "rules/simplify.hpp"

namespace whowins::infer {
namespace {

bool may_be_an_item(const rules::Expr& expr) {
  using rules::Op;
  return !expr->type.is_list() &&
         (expr->op == Op::variable || (expr->op == Op::item && !is_constant(expr->operands[0])));
}

class PropertyFinder {
 public:
  PropertyFinder(const rules::Rules& rules, Lesson& lesson)
      : lesson_(lesson), names_(std::make_shared<rules::Rules>(rules)) {
    names_->variable_names.emplace_back(Property::placeholder);
  }

  /// Takes the largest parts that use one item and no other name.
  void search(const rules::Expr& expr) {
    constexpr std::int64_t longest = 24;
    constexpr std::size_t most = 6;
    if (lesson_.properties.size() == most) return;
    if (!expr->type.is_list() && !may_be_an_item(expr) && expr->size <= longest) {
      item_ = nullptr;
      const rules::Expr body = with_placeholder(expr);
      if (item_ && !has_names_beside(body, {slot()})) return keep(body);
    }
    for (const rules::Expr& operand : expr->operands) search(operand);
    for (const rules::Clause& clause : expr->clauses) search(clause.expr);
  }

 private:
  [[nodiscard]] rules::Slot slot() const { return names_->variable_names.size() - 1; }

  rules::Expr with_placeholder(const rules::Expr& expr) {
    if (!item_ && may_be_an_item(expr)) item_ = expr;
    if (item_ && same_tree(expr, item_)) return rules::variable(slot(), expr->place, expr->type);
    return map_children(expr, [&](const rules::Expr& child) { return with_placeholder(child); });
  }

  void keep(const rules::Expr& body) {
    using rules::Op;
    // Places are shifted and compared all the time, and the learner does as much by itself.
    const bool is_trivial =
        body->size <= 3 && !item_->type.is_text &&
        (body->op == Op::add || body->op == Op::subtract || is_comparison(body->op));
    const std::string pattern = "(" + rules::to_text(body, *names_) + ")";
    if (is_trivial || std::ranges::count(lesson_.properties, pattern, &Property::pattern) > 0)
      return;
    any_node(body, [&](const rules::Node& node) {
      for (const rules::Clause& clause : node.clauses)
        lesson_.taken.insert(names_->variable_names[clause.slot]);
      return false;
    });
    lesson_.properties.push_back({pattern, item_->type.is_text, body, slot(), names_});
  }

  Lesson& lesson_;
  std::shared_ptr<rules::Rules> names_;
  rules::Expr item_;
};

}  // namespace

void add_properties(const Box& box, Lesson& lesson) {
  PropertyFinder finder(box.rules(), lesson);
  static_cast<void>(box.changed([&](const rules::Expr& expr) {
    finder.search(expr);
    return expr;
  }));
}

}  // namespace whowins::infer
