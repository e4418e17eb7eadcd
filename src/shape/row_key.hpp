#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rules/expression.hpp"

namespace whowins::shape {

/// A loop can pass its conditions only at the rows of `table` that have `value` in one of
/// `columns`, so those rows can be looked up. A list of numbers has one column.
struct RowKey {
  rules::Expr table;  // It is `data`.
  std::vector<std::int64_t> columns;
  rules::Expr value;  // It does not depend on the loop.
};

/// For the first of `clauses`: a loop over the table, as in `for [a, b] in E if a == v`, or over
/// its places, as in `for i in 0..9 if U[i] == v`.
std::optional<RowKey> row_key(std::span<const rules::Clause> clauses);

}  // namespace whowins::shape
