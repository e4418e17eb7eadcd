// Reads the shapes that chance would rarely hit out of the `require` statements. A misreading costs
// only tries, since every input is checked in the end. Tested in tests/stress/inputs_test.cpp.
#include "stress/demands.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"

namespace whowins::stress {
namespace {

using rules::Expr;
using rules::Op;

/// How many items before the newest a rule such as "each lies on another" gets to see.
constexpr std::size_t items_in_view = 8;

bool is_read(rules::Slot slot, const rules::Problem& problem) {
  const auto is_it = [&](const rules::Field& field) {
    return field.role != rules::Field::Role::skipped && field.declared.slot == slot;
  };
  return std::ranges::any_of(problem.header, is_it) ||
         std::ranges::any_of(problem.each_case, is_it);
}

std::vector<Expr> parts_of(const Expr& condition) {
  std::vector<Expr> parts;
  if (condition->op == Op::logical_and) {
    for (const Expr& side : condition->operands)
      std::ranges::copy(parts_of(side), std::back_inserter(parts));
  } else if (condition->op == Op::all_over) {
    for (const Expr& body : parts_of(condition->operands[0])) {
      rules::Node node = *condition;
      node.operands = {body};
      parts.push_back(rules::make(std::move(node)));
    }
  } else {
    parts.push_back(condition);
  }
  return parts;
}

/// The operand, if `expr` is this function of one.
Expr inside(const Expr& expr, Op op) {
  return expr && expr->op == op ? expr->operands[0] : nullptr;
}

/// The same aggregate, with `condition` in place of its first loop.
Expr without_first_loop(const Expr& aggregate, Expr condition) {
  rules::Node node = *aggregate;
  node.clauses[0] = {rules::Clause::Kind::condition, 0, std::move(condition)};
  return rules::make(std::move(node));
}

class ShapeReader {
 public:
  explicit ShapeReader(Demands& list) : list_(list), slot_(list.declared().slot) {}

  /// `is_last` if every other name of the condition has its value before this list does.
  void read(const Expr& condition, bool is_last) {
    is_last_ = is_last;
    const std::vector<Expr>& operands = condition->operands;
    switch (condition->op) {
      case Op::tree: list_.is_tree |= list_.declared().depth() == 2 && uses(operands[1]); break;
      case Op::permutation:
        list_.is_permutation |= is_it(operands[0]);
        read_distinct(operands[0]);
        break;
      case Op::increasing:
        list_.rises |= is_it(operands[0]);
        list_.falls |= is_it(inside(operands[0], Op::reversed));
        [[fallthrough]];
      case Op::distinct: read_distinct(operands[0]); break;
      case Op::equal: {
        const auto& sides = operands[0]->op == Op::order ? operands[0]->operands : operands;
        read_equal(sides[0], sides[1]);
        read_equal(sides[1], sides[0]);
        break;
      }
      case Op::logical_not:
        if (is_last && inside(operands[0], Op::member) && is_it(operands[0]->operands[1])) {
          list_.item_rules.push_back({condition, 1});
        }
        break;
      case Op::all_over:
        if (is_last && condition->clauses[0].kind == rules::Clause::Kind::loop) {
          is_it(condition->clauses[0].expr) ? read_each_item(condition)
                                            : read_each_place(condition);
        }
        break;
      default: break;
    }
  }

 private:
  [[nodiscard]] bool is_it(const Expr& expr) const {
    return expr && expr->op == Op::list_variable && expr->slot == slot_;
  }
  [[nodiscard]] bool uses(const Expr& expr) const { return mentions(expr, slot_); }

  void read_equal(const Expr& a, const Expr& b) {
    const Expr counted = inside(inside(inside(a, Op::length), Op::runs), Op::sorted);
    if (counted && !is_number(b)) read_distinct(counted);
    if (!is_it(a)) return;
    list_.is_palindrome |= is_it(inside(b, Op::reversed));
    list_.rises |= is_it(inside(b, Op::sorted));
    list_.falls |= is_it(inside(inside(b, Op::reversed), Op::sorted));
  }

  void read_distinct(const Expr& list) {
    if (!uses(list)) return;
    if (list->op == Op::comprehension && is_it(list->clauses[0].expr)) {
      list_.key = without_first_loop(list, rules::number(1));
      list_.key_item = list->clauses[0].slot;
      list_.is_distinct = is_last_;
    } else if (list->op == Op::join || list->op == Op::reversed) {
      for (const Expr& part : list->operands) {
        read_distinct(part);
        if (is_last_ && part->op == Op::list_variable && !is_it(part)) {
          list_.apart_from.push_back(part->slot);
        }
      }
    }
    list_.is_distinct |= is_it(list);
  }

  /// `all(C for x in A)`, where C may look for other items in A.
  void read_each_item(const Expr& condition) {
    const Expr rest = without_first_loop(condition, rules::number(1));
    const auto needs_it_all = [&](const rules::Node& node) {
      const auto is_source = [&](const rules::Clause& clause) { return is_it(clause.expr); };
      const auto is_operand = [&](const Expr& operand) { return is_it(operand); };
      return std::ranges::any_of(node.clauses, is_source) ||
             (node.op != Op::member && std::ranges::any_of(node.operands, is_operand));
    };
    if (any_node(rest, needs_it_all)) return;
    list_.item_rules.push_back({rest, uses(rest) ? items_in_view : 0, condition->clauses[0].slot});
  }

  /// `all(C for i in a..b)`, where C sees A only as `A[i]`, `A[i + 1]` and the like.
  void read_each_place(const Expr& condition) {
    const rules::Clause& loop = condition->clauses[0];
    const Expr rest = without_first_loop(
        condition, uses(loop.expr)
                       ? rules::number(1)
                       : rules::make(Op::member, {rules::variable(loop.slot), loop.expr}));
    std::vector<Integer> offsets;
    const auto offset_of = [&](const Expr& expr) -> std::optional<Integer> {
      if (!is_it(inside(expr, Op::item))) return std::nullopt;
      const auto offset =
          shape::LinearForm(expr->operands[1]) - shape::LinearForm::of_variable(loop.slot);
      return offset.is_constant() ? std::optional(offset.constant()) : std::nullopt;
    };
    Integer least;
    bool is_local = loop.expr->op == Op::range;
    const auto in_window = [&](const auto& self, const Expr& expr) -> Expr {
      is_local &= !is_it(expr);
      const std::optional<Integer> offset = offset_of(expr);
      if (!offset) return map_children(expr, [&](const Expr& child) { return self(self, child); });
      offsets.push_back(*offset);
      rules::Node item = *expr;
      item.operands[1] = rules::number(*offset - least);
      return rules::make(std::move(item));
    };
    in_window(in_window, rest);
    if (!is_local || offsets.empty()) return;
    least = std::ranges::min(offsets);
    const Integer lead = std::ranges::max(offsets);
    if (lead - least >= static_cast<std::int64_t>(items_in_view)) return;
    const Expr rule = in_window(in_window, rest);
    if (lead - least == 1 && rule->clauses.size() == 1 && read_order(rule->operands[0])) return;
    list_.item_rules.push_back(
        {rule, static_cast<std::size_t>((lead - least).word()) + 1, std::nullopt, loop.slot, lead});
  }

  /// `A[0] < A[1]` and the like.
  bool read_order(const Expr& test) {
    if (test->op < Op::less || test->op > Op::greater_equal) return false;
    const auto& sides = (test->operands[0]->op == Op::order ? test->operands[0] : test)->operands;
    if (!is_it(inside(sides[0], Op::item)) || !is_it(inside(sides[1], Op::item))) return false;
    const bool is_less = test->op == Op::less || test->op == Op::less_equal;
    (is_less == (sides[0]->operands[1]->value == 0) ? list_.rises : list_.falls) = true;
    list_.is_distinct |= test->op == Op::less || test->op == Op::greater;
    return true;
  }

  Demands& list_;
  rules::Slot slot_;
  bool is_last_ = false;
};

bool is_limited_by(const rules::Declaration& declared, rules::Slot slot,
                   const rules::Rules& rules) {
  return std::ranges::any_of(declared.limits(),
                             [&](const Expr& end) { return depends_on(end, slot, rules); });
}

void add_in_order(const rules::Rules& rules, bool is_header, std::vector<Demands>& all) {
  const auto& fields = is_header ? rules.problem->header : rules.problem->each_case;
  std::vector<Demands> waiting;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].role != rules::Field::Role::skipped)
      waiting.push_back({&fields[i], is_header, i});
  }
  std::ranges::sort(waiting, {}, [](const Demands& one) { return one.declared().slot; });
  while (!waiting.empty()) {
    auto next = std::ranges::find_if(waiting, [&](const Demands& one) {
      return std::ranges::none_of(waiting, [&](const Demands& other) {
        return is_limited_by(one.declared(), other.declared().slot, rules);
      });
    });
    if (next == waiting.end()) next = waiting.begin();
    all.push_back(*next);
    waiting.erase(next);
  }
}

}  // namespace

int first_label(const rules::Declaration& list) {
  const rules::Interval range =
      list.columns.empty() ? rules::Interval{list.lowest, list.highest} : list.columns[0];
  const bool is_from_zero = range.lowest && is_number(range.lowest) && range.lowest->value == 0 &&
                            range.highest && range.highest->op == Op::subtract;
  return is_from_zero ? 0 : 1;
}

bool depends_on(const Expr& expr, rules::Slot slot, const rules::Rules& rules) {
  if (!expr) return false;
  std::vector<rules::Slot> carriers{slot};
  const auto carries = [&](const Expr& user) {
    return std::ranges::any_of(carriers, [&](rules::Slot one) { return mentions(user, one); });
  };
  for (const rules::Declaration& parameter : rules.parameters) {
    if (!is_read(parameter.slot, *rules.problem) && carries(parameter.default_value)) {
      carriers.push_back(parameter.slot);
    }
  }
  return carries(expr);
}

std::vector<Demands> demands_of(const rules::Rules& rules) {
  std::vector<Demands> all;
  add_in_order(rules, true, all);
  add_in_order(rules, false, all);
  for (Demands& one : all) {
    const rules::Slot slot = one.declared().slot;
    one.is_count = rules.problem->case_count == slot;
    for (const Demands& other : all) {
      one.is_limit |= is_limited_by(other.declared(), slot, rules);
      for (const rules::Interval& length : other.declared().lengths) {
        one.is_size |= depends_on(length.highest, slot, rules);
      }
    }
    for (const rules::Declaration& coordinate : rules.coordinates) {
      one.is_limit |= is_limited_by(coordinate, slot, rules);
    }
  }
  for (const rules::Promise& promise : rules.problem->promises) {
    for (const Expr& part : parts_of(promise.condition)) {
      bool is_last = true;
      for (auto one = all.rbegin(); one != all.rend(); ++one) {
        if (!depends_on(part, one->declared().slot, rules)) continue;
        if (is_last) one->conditions.push_back({part, promise.place});
        if (one->declared().is_list()) ShapeReader(*one).read(part, is_last);
        is_last = false;
      }
    }
  }
  return all;
}

}  // namespace whowins::stress
