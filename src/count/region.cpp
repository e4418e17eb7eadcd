#include "count/region.hpp"

#include "check/isl_support.hpp"
#include "check/linear_reader.hpp"
#include "check/list_terms.hpp"
#include "proof/set_queries.hpp"
#include "rules/features.hpp"
#include "rules/simplify.hpp"

namespace whowins::count {
namespace {

using check::IntegerSet;
using rules::Clause;
using rules::Expr;
using rules::Op;

Expr with_lists_written_out(const Expr& expr, Budget& budget) {
  if (expr->op != Op::data) {
    return map_children(expr,
                        [&](const Expr& child) { return with_lists_written_out(child, budget); });
  }
  budget.tick(100 * expr->data.weight());
  return written_out(expr);
}

}  // namespace

Clause loop_over(rules::Slot slot, Expr first, Expr last) {
  return {Clause::Kind::loop, slot,
          rules::make(Op::range, {std::move(first), std::move(last), rules::number(1)})};
}

Expr lies_in(const rules::Declaration& declared, const Expr& value) {
  return check::lies_between({declared.lowest, declared.highest}, value);
}

Region::Region(const std::vector<Clause>& clauses, Budget& budget)
    : budget_(&budget),
      context_(std::make_shared<check::SetContext>()),
      watch_(std::make_shared<check::SetContext::Watch>(*context_, budget)),
      points_(IntegerSet::of(context_, 0, {})) {
  for (const Clause& clause : clauses) {
    Expr condition = clause.expr;
    if (clause.kind == Clause::Kind::loop) {
      points_ = points_.with_free(slots_.size(), 1);
      slots_.push_back(clause.slot);
      condition = rules::make(Op::member, {rules::variable(clause.slot), clause.expr});
    }
    points_ = where(condition).points_;
  }
}

Expr Region::readable(const Expr& expr) const {
  if (!is_plain(expr) || has_names_beside(expr, {slots_.begin(), slots_.end()})) {
    throw check::NotLinear("an expression is not linear");
  }
  return with_lists_written_out(expr, *budget_);
}

Region Region::where(const Expr& condition) const {
  return at(read_condition(readable(condition), slots_, points_));
}

Region Region::with(const std::vector<Expr>& values) const {
  std::vector<Expr> plain;
  plain.reserve(values.size());
  for (const Expr& value : values) plain.push_back(readable(value));
  return at(read_values(plain, {}, slots_, points_));
}

Region Region::at(IntegerSet points) const {
  Region other = *this;
  other.points_ = std::move(points);
  return other;
}

std::vector<check::Conjunction> Region::pieces() const {
  std::vector<check::Conjunction> all;
  IntegerSet done = points_.none();
  const IntegerSet defined(context_, [&] { return isl_set_compute_divs(points_.copy()); });
  for_each_piece(defined, [&](isl_basic_set* one) {
    const IntegerSet piece(context_,
                           [&] { return isl_set_from_basic_set(isl_basic_set_copy(one)); });
    // What isl leaves of one piece, by taking away others, does not overlap.
    std::ranges::move(proof::explicit_pieces(piece - done), std::back_inserter(all));
    done = done | piece;
  });
  return all;
}

}  // namespace whowins::count
