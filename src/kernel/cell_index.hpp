#pragma once

#include <optional>

#include "core/box.hpp"
#include "kernel/compiler.hpp"

namespace whowins::kernel {

/// Writes the code that finds which cell of a box one part of a move is. The position is in the
/// box.
class CellIndex {
 public:
  /// Make it before the move's loops: it works out the share of the coordinates that do not change.
  /// `own_cell` is the position's, if that is at hand.
  CellIndex(Compiler& out, const rules::Rules& rules, const Box& box, const rules::MoveRule& rule,
            std::size_t part, std::optional<Operand> own_cell = std::nullopt);

  /// The cell with these coordinates. The code jumps to `off_the_box` if there is none.
  Operand of(const std::vector<Operand>& coordinates, Label off_the_box) const;

 private:
  enum class Change : std::uint8_t { none, within_the_box, any };

  /// Whether the lowest value of the coordinate is taken off once, in `kept_`.
  [[nodiscard]] bool counts_from_zero(std::size_t i) const;
  void add(Operand index, std::size_t i, Operand value, std::optional<Label> off_the_box) const;

  Compiler& out_;
  const Box& box_;
  std::vector<Change> changes_;
  std::vector<std::int64_t> jump_;  // If the move is always this far from `kept_`, its own cell.
  Operand kept_ = Compiler::constant(0);
};

}  // namespace whowins::kernel
