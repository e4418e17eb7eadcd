#pragma once

#include "emit/writer.hpp"

namespace whowins::emit {

/// A box around the positions, whose ends depend on the input, and the numbering of its cells.
class Grid {
 public:
  /// The coordinates are all numbers, and `order` lists them outermost first.
  Grid(const Model& model, std::vector<Shape> bounds, std::vector<std::size_t> order,
       Budget& budget);

  /// Whether its cells can be numbered at all.
  [[nodiscard]] bool is_possible() const;
  [[nodiscard]] const Expr& end(std::size_t coordinate, bool is_high) const {
    return ends_[coordinate][is_high];
  }
  [[nodiscard]] double width(std::size_t coordinate, Facts& input) const;
  [[nodiscard]] double cells(Facts input) const;

  /// Defines the variables for the ends, `cell(COORDINATES)`, and `count_cells()`, which must be
  /// called once they are set. With `kept_rows`, a power of 2, later rows take the place of
  /// earlier.
  std::string define(Writer& writer, int kept_rows = 0);
  /// The variable for an end, once it is defined.
  [[nodiscard]] const std::string& name(std::size_t coordinate, bool is_high) const {
    return names_[coordinate][is_high];
  }
  /// Statements that give each end its value.
  std::string set_ends(Writer& writer, Facts input) const;

  struct Sweep {
    std::set<std::size_t> falling{};  // The coordinates whose loops go down.
    /// Statements that stand before the loop of one coordinate.
    std::size_t row = 0;
    std::string before_row{};
  };
  /// Runs `body` at each cell that is a position. `facts` are of the input.
  std::string loops(Writer& writer, Facts facts, const Sweep& sweep, const std::string& body) const;

  /// The variable for an end, as an expression. The next two bring these into scope.
  [[nodiscard]] Expr variable(std::size_t coordinate, bool is_high) const;
  [[nodiscard]] Facts inside(Facts facts) const;
  void enter(Writer& writer) const;

 private:
  const Model& model_;
  std::vector<Shape> bounds_;
  std::vector<std::size_t> order_;
  std::vector<std::array<Expr, 2>> ends_;
  std::vector<std::array<std::string, 2>> names_;
};

}  // namespace whowins::emit
