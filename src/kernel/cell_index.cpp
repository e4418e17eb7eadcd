#include "kernel/cell_index.hpp"

#include "shape/bounds.hpp"

namespace whowins::kernel {

CellIndex::CellIndex(Compiler& out, const rules::Rules& rules, const Box& box,
                     const rules::MoveRule& rule, std::size_t part)
    : out_(out), box_(box) {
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
