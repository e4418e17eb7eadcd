#pragma once

#include <optional>
#include <string>

#include "count/tally.hpp"
#include "solve/ranges.hpp"
#include "whowins/table.hpp"

/// Where counting takes the place of a step for each cell.
namespace whowins::solve {

/// Beyond this, a step for each cell would take hours.
constexpr std::int64_t most_cells_to_visit = 100'000'000'000;

/// One try at counting, which may cost about as much as visiting so many cells would.
class Shortcut {
 public:
  Shortcut(Engine engine, Integer cells) : engine_(engine), cells_(std::move(cells)) {}

  /// Whether `work` was done. Only the first call tries.
  bool take(Budget& budget, FunctionRef<void(Budget&)> work);
  /// Why it failed, as a further line for a message. Empty if it was not tried.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

 private:
  Engine engine_;
  Integer cells_;
  std::string obstacle_;
};

/// A table's expressions, read over `rules`, to which they may add variables. Each may be null.
struct Filter {
  Filter(const Ranges& ranges, const TableOptions& request, rules::Rules& rules, Budget& budget);

  rules::Expr ties;
  rules::Expr where;
  rules::Expr total;
};

/// The cells of `window` that are in range and pass the filter, with each value of the parameters
/// that `rules` leave open.
count::Region cells_of(const rules::Rules& rules, const Ranges& ranges,
                       const search::Window& window, const Filter& filter, Budget& budget,
                       const std::vector<rules::Expr>& assumptions = {});

/// The proof's answers at each of those cells.
count::Asked about_cells(const proof::Proof& proof, const rules::Rules& rules);

/// The count or the total over all the sets of parameters at once.
Integer add_up_all_sheets(Solver& solver, const Ranges& ranges, const TableOptions& request,
                          Budget& budget);

}  // namespace whowins::solve
