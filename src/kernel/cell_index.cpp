#include "kernel/cell_index.hpp"

#include "shape/linear_form.hpp"

namespace whowins::kernel {
namespace {

/// What the targets add to the coordinates; empty unless those are constants, smaller than the box.
std::vector<std::int64_t> fixed_jump(const std::vector<rules::Expr>& targets,
                                     const rules::Rules& rules, const Box& box) {
  constexpr std::int64_t longest_target = 20;
  std::vector<std::int64_t> jump;
  for (const rules::Expr& target : targets) {
    const std::size_t i = jump.size();
    if (target->size > longest_target) return {};
    const auto step =
        shape::LinearForm(target) - shape::LinearForm::of_variable(rules.coordinates[i].slot);
    if (!step.is_constant() || abs(step.constant()) >= box.extent(i)) return {};
    jump.push_back(step.constant().word());
  }
  return jump;
}

}  // namespace

CellIndex::CellIndex(Compiler& out, const rules::Rules& rules, const Box& box,
                     const rules::MoveRule& rule, std::size_t part, std::optional<Operand> own_cell)
    : out_(out), box_(box) {
  if (own_cell) jump_ = fixed_jump(rule.parts[part], rules, box);
  if (!jump_.empty()) {
    kept_ = *own_cell;
    return;
  }
  const auto side = [&](std::size_t i) { return shape::Bounds{box.lowest(i), box.highest(i)}; };
  shape::KnownBounds known;
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i)
    known[rules.coordinates[i].slot] = side(i);
  known = shape::with_clauses(rule.clauses, std::move(known));
  std::int64_t offset = 0;
  for (const rules::Expr& target : rule.parts[part]) {
    const std::size_t i = changes_.size();
    if (target->op == rules::Op::variable && target->slot == rules.coordinates[i].slot) {
      changes_.push_back(Change::none);
      if (kept_.is_constant) kept_ = out.compute(Code::copy, kept_);
      add(kept_, i, out.coordinates()[i], std::nullopt);
    } else {
      const bool stays = hull(shape::bounds_of(target, known), side(i)) == side(i);
      changes_.push_back(stays ? Change::within_the_box : Change::any);
      if (counts_from_zero(i)) offset -= box.lowest(i) * box.stride(i);
    }
  }
  if (offset != 0) kept_ = out.compute(Code::add, kept_, Compiler::constant(offset));
}

bool CellIndex::counts_from_zero(std::size_t i) const {
  constexpr std::int64_t near_zero = 1 << 12;  // So that no product can overflow.
  return changes_[i] == Change::within_the_box && std::abs(box_.lowest(i)) < near_zero;
}

Operand CellIndex::of(const std::vector<Operand>& coordinates, Label off_the_box) const {
  if (!jump_.empty()) {
    std::int64_t distance = 0;
    for (std::size_t i = 0; i < jump_.size(); ++i) {
      distance += jump_[i] * box_.stride(i);
      if (jump_[i] == 0) continue;
      out_.branch(coordinates[i], jump_[i] > 0 ? Test::greater : Test::less,
                  Compiler::constant(jump_[i] > 0 ? box_.highest(i) : box_.lowest(i)), off_the_box);
    }
    return out_.compute(Code::wrapping_subtract, kept_, Compiler::constant(-distance));
  }
  if (changes_ == std::vector{Change::any} && box_.lowest(0) == 0) {
    out_.branch(coordinates[0], Test::not_below, Compiler::constant(box_.extent(0)), off_the_box);
    return coordinates[0];
  }
  const Operand index = out_.compute(Code::copy, kept_);
  for (std::size_t i = 0; i < changes_.size(); ++i) {
    if (changes_[i] == Change::none) continue;
    add(index, i, coordinates[i],
        changes_[i] == Change::any ? std::optional(off_the_box) : std::nullopt);
  }
  return index;
}

void CellIndex::add(Operand index, std::size_t i, Operand value,
                    std::optional<Label> off_the_box) const {
  if (box_.lowest(i) != 0 && !counts_from_zero(i))
    value = out_.compute(Code::wrapping_subtract, value, Compiler::constant(box_.lowest(i)));
  if (off_the_box)
    out_.branch(value, Test::not_below, Compiler::constant(box_.extent(i)), *off_the_box);
  out_.emit({Code::add_scaled, index, value, Compiler::constant(box_.stride(i))});
}

}  // namespace whowins::kernel
