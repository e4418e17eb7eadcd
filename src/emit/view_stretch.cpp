// The list is written as a slice of the start's, and items and slices of that slice are then taken
// from the whole list, wherever they are proved to lie inside.
#include "emit/bounds.hpp"
#include "emit/linear.hpp"
#include "emit/views.hpp"

namespace whowins::emit {
namespace {

class Stretcher {
 public:
  explicit Stretcher(Expr whole) : whole_(std::move(whole)) {}

  Expr flat(const Expr& expr, Facts facts) const {
    if (expr == whole_ || !any_node(expr, [](const auto& node) { return node.op == Op::slice; }))
      return expr;
    rules::Node node = *expr;
    const Facts outer = facts;
    enter(node.clauses, facts);
    const bool guards =
        node.op == Op::logical_and || node.op == Op::logical_or || node.op == Op::choice;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const bool holds = i == 1 && node.op != Op::logical_or;
      node.operands[i] = flat(node.operands[i], i == 0   ? facts
                                                : guards ? outer.given(node.operands[0], holds)
                                                         : outer);
    }
    return from_the_whole(make(std::move(node)), facts);
  }

  void enter(std::vector<Clause>& clauses, Facts& facts) const {
    for (Clause& clause : clauses) {
      clause.expr = flat(clause.expr, facts);
      facts.enter(clause);
    }
  }

  /// The first place and the one after the last, if it is a slice that is proved to fit.
  std::optional<std::array<Expr, 2>> ends_of(const Expr& list, Facts& facts) const {
    if (list->op == Op::choice) {
      Facts then = facts.given(list->operands[0]);
      Facts otherwise = facts.given(list->operands[0], false);
      auto first = ends_of(list->operands[1], then);
      const auto second = ends_of(list->operands[2], otherwise);
      if (!first || !second) return std::nullopt;
      for (const std::size_t i : {0U, 1U})
        (*first)[i] = op_of(Op::choice, {list->operands[0], (*first)[i], (*second)[i]});
      return first;
    }
    if (list->op != Op::slice || list->operands.size() < 3 || !same_tree(list->operands[0], whole_))
      return std::nullopt;
    std::array ends{list->operands[1], plus(list->operands[2], 1)};
    if (!is_within(ends, {rules::number(0), length_of(whole_)}, facts)) return std::nullopt;
    return ends;
  }

 private:
  static Expr plus(const Expr& a, const Integer& b) { return readable(LinearForm(a) + b); }
  static Expr plus(const Expr& a, const Expr& b) { return collected(op_of(Op::add, {a, b})); }

  static bool is_within(const std::array<Expr, 2>& inner, const std::array<Expr, 2>& outer,
                        Facts& facts) {
    return facts.proves(at_most(outer[0], inner[0])) && facts.proves(at_most(inner[0], inner[1])) &&
           facts.proves(at_most(inner[1], outer[1]));
  }

  Expr from_the_whole(const Expr& expr, Facts& facts) const {
    const Op op = expr->op;
    const std::vector<Expr>& operands = expr->operands;
    if (op != Op::length && op != Op::item && op != Op::slice) return expr;
    const auto ends = ends_of(operands[0], facts);
    if (!ends) return expr;
    if (op == Op::length) return collected(minus((*ends)[1], (*ends)[0]));
    const Expr first = plus((*ends)[0], operands[1]);
    const Expr end = op == Op::item        ? plus(first, 1)
                     : operands.size() > 2 ? plus(plus((*ends)[0], operands[2]), 1)
                                           : (*ends)[1];
    if (!is_within({first, end}, *ends, facts)) return expr;
    return op == Op::item ? op_of(op, {whole_, first}, expr->type)
                          : op_of(op, {whole_, first, plus(end, -1)}, expr->type);
  }

  Expr whole_;
};

}  // namespace

std::optional<Model> with_stretch(Model model, std::size_t coordinate, Budget& budget) {
  const Expr whole = fixed_start(model, coordinate);
  if (!whole) return std::nullopt;
  expose_edits(model, coordinate);
  const Declaration list = model.rules.coordinates[coordinate];
  const Expr length = length_of(whole);
  const Declaration from = new_coordinate(model, list, "from_in_", rules::number(0), length);
  const Declaration end = new_coordinate(model, list, "end_in_", name_of(from), length);
  const Expr slice =
      op_of(Op::slice, {whole, name_of(from), minus(name_of(end), rules::number(1))}, list.type());
  model.rules.change_expressions(
      [&](const Expr& expr) { return substitute(expr, {{list.slot, slice}}); });
  replace_coordinate(model, coordinate, {from, end}, {rules::number(0), length});

  Facts here = model.about_input(budget);
  for (const Declaration& name : model.rules.coordinates) here.declare(name, here.shape(name));
  const Stretcher stretcher(whole);
  for (rules::Ending& ending : model.rules.endings) {
    ending.condition = stretcher.flat(ending.condition, here);
    if (ending.score) ending.score = stretcher.flat(ending.score, here.given(ending.condition));
    here.assume(ending.condition, false);
  }
  for (rules::MoveRule& move : model.rules.moves) {
    Facts facts = here;
    stretcher.enter(move.clauses, facts);
    if (move.gain) move.gain = stretcher.flat(move.gain, facts);
    for (Expr& count : move.counts) count = stretcher.flat(count, facts);
    for (std::vector<Expr>& part : move.parts) {
      for (Expr& value : part) value = stretcher.flat(value, facts);
      const auto ends = stretcher.ends_of(part[coordinate], facts);
      if (!ends) return std::nullopt;
      part[coordinate] = (*ends)[1];
      part.insert(part.begin() + static_cast<std::ptrdiff_t>(coordinate), (*ends)[0]);
    }
  }
  return model;
}

}  // namespace whowins::emit
