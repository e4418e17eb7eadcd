#pragma once

#include <string>
#include <vector>

#include "rules/bind.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

/// A name that takes every value from `first` to `last`.
struct Axis {
  std::string name;
  Integer first;
  Integer last;
  /// Its place in a packed position; none for a parameter.
  std::optional<std::size_t> coordinate;

  [[nodiscard]] Integer size() const { return last - first + 1; }
};

/// The RANGES of `table`, `plot` and `check`. Some cells may lie outside the declared ranges.
struct Ranges {
  /// The names that have a range, in the order declared.
  std::vector<Axis> axes;
  /// The parameters that are given one value.
  rules::Arguments fixed;
  /// All coordinates, `player` too where the rules have it.
  search::Window window;
  /// Who is to move, unless `player` is an axis.
  int player = 1;
  /// Where some ends use other names, as in `b=0..a`: the condition that a cell must also meet.
  std::optional<std::string> ties;

  [[nodiscard]] Integer cell_count() const;
  [[nodiscard]] Integer parameter_set_count() const;
  /// The parameters of one set. The last of their axes changes fastest.
  [[nodiscard]] rules::Arguments parameter_set(Integer index) const;
};

/// A coordinate that is left out covers its declared range, and so does a parameter with no
/// default and no value in `preset`.
Ranges parse_ranges(const rules::Rules& rules, const std::vector<std::string>& words,
                    const rules::Arguments& preset, Budget& budget);

/// The cells of one parameter set.
struct Sheet {
  std::size_t index;
  const rules::Arguments& arguments;
  Session& session;
  const rules::Rules& rules;
  /// Cut to the declared ranges, as far as those are plain numbers.
  const search::Window& window;
  /// Whether every cell of the window is in range.
  bool is_whole;
};

/// Throws if there are too many parameter sets to visit, with `note` at the end of the message.
void require_few_sheets(const Ranges& ranges, std::string_view note = {});

/// Visits each parameter set that has cells in range, on the solver's threads. A visit may be
/// repeated (see `run_jobs`). Throws when no set is in range.
void for_each_sheet(Solver& solver, const Ranges& ranges, Budget& budget,
                    FunctionRef<void(const Sheet&, Budget&)> visit);

}  // namespace whowins::solve
