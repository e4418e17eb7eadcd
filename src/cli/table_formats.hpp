#pragma once

#include "solve/table.hpp"

/// The forms in which `table` prints its rows. Each stops on Ctrl-C through `budget`.
namespace whowins::cli {

void print_csv(const solve::Ranges& ranges, const solve::TableRequest& request,
               const solve::Table& table, Budget& budget);
/// For one axis, or for two whose rows are in the order wanted. It has no gaps, so it ends before
/// the first term that is unknown.
void print_bfile(const solve::Ranges& ranges, const solve::TableRequest& request,
                 const solve::Table& table, Budget& budget);
/// The last axis runs across, and the others down. A single axis is folded into rows of ten.
void print_grid(const solve::Ranges& ranges, const solve::TableRequest& request,
                const solve::Table& table, Budget& budget);

}  // namespace whowins::cli
