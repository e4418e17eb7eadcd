#pragma once

#include "call.hpp"
#include "whowins/solver.hpp"

namespace whowins::python {

/// The fields of an `Answer` of _answer.py, in order.
nb::tuple to_python(const Answer& answer, const Game& game);

/// Plain rows are read here, and `read_row` turns any other into what `query_from` takes.
std::vector<Query> queries_from(nb::handle rows, const Game& game, int player, nb::handle read_row);

/// Passes the answers to `take`, up to `at_once` in each call, as a list for each of their fields.
void solve_in_columns(Solver& solver, const Batch& batch, const Wanted& wanted, Call& call,
                      nb::handle take, std::size_t at_once);

}  // namespace whowins::python
