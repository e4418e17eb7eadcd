#pragma once

#include "core/budget.hpp"
#include "whowins/query.hpp"
#include "whowins/table.hpp"

/// The forms in which `table` prints its rows. Each stops on Ctrl-C through `budget`.
namespace whowins::cli {

inline bool is_filtered(const TableOptions& request) { return request.only || request.where; }

/// For two axes: keeps the rows on the antidiagonals that lie wholly inside the ranges, and puts
/// them in the order (0, 0), (0, 1), (1, 0), (0, 2) and so on.
void order_by_antidiagonals(const Ranges& ranges, std::vector<Table::Row>& rows);

void print_csv(const Ranges& ranges, const TableOptions& request, const Table& table,
               Budget& budget);
/// For one axis, or for two whose rows are in the order wanted. It has no gaps, so it ends before
/// the first term that is unknown.
void print_bfile(const Ranges& ranges, const TableOptions& request, const Table& table,
                 Budget& budget);
/// The last axis runs across, and the others down. A single axis is folded into rows of ten.
void print_grid(const Ranges& ranges, const TableOptions& request, const Table& table,
                Budget& budget);

}  // namespace whowins::cli
