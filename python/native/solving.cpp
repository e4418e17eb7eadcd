// Solving, playing and problems.
#include "answers.hpp"
#include "bindings.hpp"

namespace whowins::python {
namespace {

Wanted wanted_from(const std::array<bool, 5>& flags) {
  return {flags[0], flags[1], flags[2], flags[3], flags[4]};
}

void solve_many(Solver& solver, nb::handle settings, nb::handle rows, int player,
                nb::handle read_row, const std::array<bool, 5>& wanted, nb::handle take,
                std::size_t at_once) {
  std::vector<Query> queries = queries_from(rows, solver.game(), player, read_row);
  Call call(settings);
  solver.set_limits(call.limits());
  const Batch batch = call.run([&] { return Batch(solver.game(), std::exchange(queries, {})); });
  solve_in_columns(solver, batch, wanted_from(wanted), call, take, at_once);
}

/// Runs `work(query)` as a `Call`.
auto about(Solver& solver, nb::handle settings, nb::handle asked, auto work) {
  const Query query = query_from(asked);
  return within(settings, solver, [&] { return work(query); });
}

}  // namespace

void bind_solving(nb::class_<Solver>& type) {
  type.def("solve_many", &solve_many)
      .def("largest_input",
           [](Solver& solver, nb::handle settings, std::uint64_t seed) {
             return within(settings, solver, [&] { return solver.largest_input(seed); });
           })
      .def("judge",
           [](Solver& solver, nb::handle settings, const std::string& input) {
             return within(settings, solver, [&] { return solver.judge(input); });
           })
      .def("export_problem",
           [](Solver& solver, nb::handle settings, bool small, bool guess) {
             return within(settings, solver,
                           [&] { return solver.export_problem({.small = small, .guess = guess}); });
           })
      .def("solve",
           [](Solver& solver, nb::handle settings, nb::handle asked, std::array<bool, 5> wanted) {
             return to_python(about(solver, settings, asked,
                                    [&](const Query& query) {
                                      return solver.solve(query, wanted_from(wanted));
                                    }),
                              solver.game());
           })
      .def("explain",
           [](Solver& solver, nb::handle settings, nb::handle asked) {
             return about(solver, settings, asked,
                          [&](const Query& query) { return solver.explain(query); });
           })
      .def("ending",
           [](Solver& solver, nb::handle settings, nb::handle asked) -> nb::object {
             const auto end = about(solver, settings, asked,
                                    [&](const Query& query) { return solver.ending(query); });
             if (!end) return nb::none();
             return nb::make_tuple(to_string(end->outcome), end->condition, end->score);
           })
      .def("legal_moves",
           [](Solver& solver, nb::handle settings, nb::handle asked, std::size_t each) {
             const auto moves = about(solver, settings, asked, [&](const Query& query) {
               return solver.legal_moves(query, each);
             });
             return nb::make_tuple(Unpacker(solver.game()).positions(moves.first), moves.are_all);
           })
      .def("read_move",
           [](Solver& solver, nb::handle settings, nb::handle asked, const std::string& text) {
             return Unpacker(solver.game())
                 .position(about(solver, settings, asked, [&](const Query& query) {
                   return solver.read_move(query, text);
                 }));
           })
      .def("gain",
           [](Solver& solver, nb::handle settings, nb::handle asked, nb::handle target) {
             const Sum move = query_from(target).position;
             return about(solver, settings, asked,
                          [&](const Query& query) { return solver.gain(query, move); });
           })
      .def("advise", [](Solver& solver, nb::handle settings, nb::handle asked) {
        return to_python(about(solver, settings, asked,
                               [&](const Query& query) { return solver.advise(query); }),
                         solver.game());
      });
}

}  // namespace whowins::python
