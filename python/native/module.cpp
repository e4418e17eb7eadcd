// whowins._native: the public headers, in plain values that python/whowins dresses. Each call that
// may be long takes the settings first. whowins/_native.pyi has the types.
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/vector.h>

#include <cstdio>

#include "answers.hpp"
#include "plot/drawing.hpp"
#include "values.hpp"
#include "whowins/judge.hpp"

// See python/CMakeLists.txt.
extern "C" {
std::FILE* __wrap_stderr = stderr;
}

namespace whowins::python {
namespace {

using Words = std::vector<std::string>;
using Text = std::optional<std::string>;

/// Runs `work(limits)` as a `Call`.
auto within(nb::handle settings, auto work) {
  Call call(settings);
  return call.run([&] { return work(call.limits()); });
}

/// The same for `work()`, which calls `solver`.
auto within(nb::handle settings, Solver& solver, auto work) {
  return within(settings, [&](const Limits& limits) {
    solver.set_limits(limits);
    return work();
  });
}

SolverOptions options_from(nb::handle settings) {
  return {nb::cast<Engine>(nb::type<Engine>()[settings.attr("engine")]),
          nb::cast<unsigned>(settings.attr("threads"))};
}

void raise_in_python(const std::exception_ptr& thrown, void* /*unused*/) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const char* name = error.kind() == Error::Kind::bad_input ? "InputError" : "LimitError";
  const nb::object type = nb::module_::import_("whowins._errors").attr(name);
  const nb::object message = nb::bytes(error.what()).attr("decode")("utf-8", "replace");
  PyErr_SetObject(type.ptr(), type(message, error.source(), error.line(), error.column()).ptr());
}

nb::list to_tuples(const std::vector<Game::Declaration>& declarations) {
  nb::list all;
  for (const Game::Declaration& one : declarations) {
    all.append(nb::make_tuple(one.name, one.lowest, one.highest, one.default_value, one.depth,
                              one.is_text, one.is_needed));
  }
  return all;
}

nb::tuple read_batch(const Game& game, nb::handle settings, const std::string& text,
                     const std::string& source, bool is_sum) {
  const Batch batch = within(settings, [&](const Limits& limits) {
    return Batch::parse(game, text, source, {}, is_sum, limits);
  });
  const Unpacker unpack(game);
  nb::list queries;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const Query query = batch[i];
    queries.append(nb::make_tuple(unpack.position(query.position), query.player,
                                  unpack.parameters(query.parameters)));
  }
  return nb::make_tuple(queries, batch.notes());
}

void bind_game(nb::module_& module) {
  module.def("catalogue", &Game::catalogue);
  module.def("load", [](nb::handle settings, const std::string& game) {
    return within(settings, [&](const Limits& limits) { return Game::load_within(limits, game); });
  });
  module.def("parse", [](nb::handle settings, const std::string& text, const std::string& name) {
    return within(settings,
                  [&](const Limits& limits) { return Game::parse_within(limits, text, name); });
  });
  nb::class_<Game>(module, "Game")
      .def("name", &Game::name)
      .def("text", &Game::text)
      .def("players", &Game::players)
      .def("depends_on_player", &Game::depends_on_player)
      .def("has_splits", &Game::has_splits)
      .def("has_scores", &Game::has_scores)
      .def("has_start", &Game::has_start)
      .def("is_problem", &Game::is_problem)
      .def("why_no_grundy", &Game::why_no_grundy)
      .def("values", [](const Game& game) { return Unpacker(game).parameters(game.values()); })
      .def("parameters", [](const Game& game) { return to_tuples(game.parameters()); })
      .def("coordinates", [](const Game& game) { return to_tuples(game.coordinates()); })
      .def("given",
           [](Game game, nb::handle values) { return game.set_all(parameters_from(values)); })
      .def("symbolic_parameters",
           [](const Game& game, nb::handle settings) {
             return to_tuples(within(
                 settings, [&](const Limits& limits) { return game.symbolic_parameters(limits); }));
           })
      .def("rules_as_read",
           [](const Game& game, nb::handle settings) {
             return within(settings,
                           [&](const Limits& limits) { return game.rules_as_read(limits); });
           })
      .def("warnings",
           [](const Game& game, nb::handle settings) {
             return within(settings,
                           [&](const Limits& limits) { return game.warnings_within(limits); });
           })
      .def("start",
           [](const Game& game, nb::handle settings) {
             const Query query = within(settings, [&](const Limits& limits) {
               return Query::parse(game, {}, false, limits);
             });
             return Unpacker(game).position(query.position);
           })
      .def("to_text", [](const Game& game,
                         nb::handle query) { return game.to_text(query_from(query).position); })
      .def("read_batch", &read_batch)
      .def("ranges", [](const Game& game, nb::handle settings, const Words& words) {
        return within(settings,
                      [&](const Limits& limits) { return Ranges::parse(game, words, limits); });
      });
  nb::class_<Ranges>(module, "Ranges").def("title", &Ranges::title).def("axes", [](Ranges& ranges) {
    nb::list axes;
    for (const auto& [name, first, last] : ranges.axes()) {
      axes.append(nb::make_tuple(name, first, last));
    }
    return axes;
  });
}

Wanted wanted_from(const std::array<bool, 5>& flags) {
  return {flags[0], flags[1], flags[2], flags[3], flags[4]};
}

void solve_many(Solver& solver, nb::handle settings, nb::handle rows, nb::handle read_row,
                const std::array<bool, 5>& wanted, nb::handle take, std::size_t at_once) {
  std::vector<Query> queries = queries_from(rows, solver.game(), read_row);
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

/// A NumPy array that takes over `items`.
template <class T>
nb::object to_array(std::vector<T> items) {
  auto owned = std::make_unique<std::vector<T>>(std::move(items));
  const nb::capsule owner(owned.get(),
                          [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  std::vector<T>& kept = *owned.release();
  return nb::cast(nb::ndarray<nb::numpy, T>(kept.data(), {kept.size()}, owner));
}

template <class T>
nb::object column_of(const Table& table, auto field) {
  std::vector<T> column;
  column.reserve(table.rows.size());
  for (const Table::Row& row : table.rows) column.push_back(static_cast<T>(row.*field));
  return to_array(std::move(column));
}

nb::tuple table(Solver& solver, nb::handle settings, const Ranges& ranges, Value value,
                std::optional<Outcome> only, const Text& where) {
  const TableOptions options{.value = value, .only = only, .where = where, .lists_doubtful = true};
  const Table made = within(settings, solver, [&] { return solver.table(ranges, options); });
  return nb::make_tuple(column_of<std::int64_t>(made, &Table::Row::cell),
                        column_of<std::uint8_t>(made, &Table::Row::outcome),
                        column_of<std::uint8_t>(made, &Table::Row::state),
                        column_of<std::int64_t>(made, &Table::Row::value), made.large_values,
                        made.unknown_cells > 0 ? made.shortfall : "");
}

nb::tuple add_up(Solver& solver, nb::handle settings, const Ranges& ranges,
                 std::optional<Outcome> only, const Text& where, const Text& total) {
  const TableOptions options{.only = only, .where = where, .count = !total, .total = total};
  const Table made = within(settings, solver, [&] { return solver.table(ranges, options); });
  return nb::make_tuple(made.sum, made.unknown_cells, made.shortfall);
}

nb::tuple survey(Solver& solver, nb::handle settings, const Ranges& ranges, Value value,
                 const mpz_class& width, const mpz_class& height) {
  Blocks made =
      within(settings, solver, [&] { return solver.survey(ranges, value, width, height); });
  nb::list counts;
  for (std::vector<double>& kind : made.cells) counts.append(to_array(std::move(kind)));
  return nb::make_tuple(made.columns, made.rows, counts, made.extremes,
                        to_array(std::move(made.sums)), made.values, made.shortfall);
}

nb::tuple draw(Solver& solver, nb::handle settings, const Ranges& ranges, Value value, int width,
               int height) {
  const plot::Size size{width, height};
  const auto [png, shortfall] = within(settings, solver, [&] {
    const plot::Chart chart = plot::make_chart(solver, ranges, value, plot::room_in_png(size));
    return std::pair(plot::to_png(chart, size),
                     chart.shows(plot::Kind::unknown) ? chart.shortfall : "");
  });
  return nb::make_tuple(nb::bytes(png.data(), png.size()), shortfall);
}

void bind_tables(nb::class_<Solver>& type) {
  type.def("table", &table, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def("add_up", &add_up, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
           nb::arg().none())
      .def("survey", &survey)
      .def("plot", &draw);
}

/// A `Proof` shares data with its solver, so Python keeps only its text and its certificate.
nb::tuple proof_fields(Solver& solver, nb::handle settings, auto find) {
  Proof proof;
  const Text certificate = within(settings, solver, [&]() -> Text {
    proof = find();
    try {
      return proof.certificate();
    } catch (const Error&) {
      return std::nullopt;
    }
  });
  return nb::make_tuple(to_string(proof.status), proof.method, proof.statement, proof.scope,
                        proof.region, proof.counterexample, proof.note, proof.log, certificate);
}

void bind_proving(nb::class_<Solver>& type) {
  type.def("prove",
           [](Solver& solver, nb::handle settings, Value value) {
             return proof_fields(solver, settings, [&] { return solver.prove(value); });
           })
      .def("prove_claim",
           [](Solver& solver, nb::handle settings, const std::array<Text, 3>& texts) {
             const Claim claim{texts[0], texts[1], texts[2]};
             return proof_fields(solver, settings, [&] { return solver.prove(claim); });
           })
      .def("verify",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return proof_fields(solver, settings, [&] { return solver.verify(text); });
           })
      .def("dot",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return within(settings, solver, [&] { return solver.verify(text).dot(); });
           })
      .def("smt2",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return within(settings, solver,
                           [&] { return solver.verify(text).smt2(solver.limits()); });
           })
      .def("walnut",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return within(settings, solver,
                           [&] { return solver.verify(text).walnut(solver.limits()); });
           })
      .def(
          "export_cpp",
          [](Solver& solver, nb::handle settings, const Text& input, bool is_sum) {
            return within(settings, solver, [&] { return solver.export_cpp(input, is_sum); });
          },
          nb::arg(), nb::arg().none(), nb::arg());
}

/// An exam has the limits of its solver, which is therefore its own.
struct Examiner {
  Solver solver;
  Exam exam;
};

nb::tuple to_tuple(const Exam::Case& one) {
  return nb::make_tuple(one.input, one.answer, to_string(one.outcome), one.values);
}

nb::list to_tuples(const std::vector<Exam::Case>& cases) {
  nb::list all;
  for (const Exam::Case& one : cases) all.append(to_tuple(one));
  return all;
}

Exam::Case case_from(nb::handle fields) {
  return {nb::cast<std::string>(fields[0]), nb::cast<std::string>(fields[1]),
          nb::cast<Outcome>(fields[2]), nb::cast<std::vector<mpz_class>>(fields[3])};
}

/// With no ranges, it is a problem's.
Examiner make_exam(const Game& game, nb::handle settings, const Ranges* ranges, nb::handle wanted) {
  const ExamOptions options{
      nb::cast<std::string>(wanted[0]), nb::cast<Text>(wanted[1]),
      nb::cast<bool>(wanted[2]),        nb::cast<decltype(ExamOptions::answers)>(wanted[3]),
      nb::cast<std::size_t>(wanted[4]), nb::cast<std::uint64_t>(wanted[5])};
  Solver solver(game, options_from(settings));
  Exam exam = within(settings, solver, [&] {
    return ranges != nullptr ? solver.exam(*ranges, options) : solver.exam_problem(options);
  });
  return {std::move(solver), std::move(exam)};
}

/// Binds `Exam::method(const Case&)`, and gives its result to `convert`.
auto on_case(auto method, auto convert) {
  return [=](Examiner& self, nb::handle settings, nb::handle fields) {
    const Exam::Case one = case_from(fields);
    return convert(within(settings, self.solver, [&] { return (self.exam.*method)(one); }));
  };
}

nb::tuple shrink(Examiner& self, nb::handle settings, nb::handle fields, nb::handle fails) {
  const Exam::Case failed = case_from(fields);
  Call call(settings);
  self.solver.set_limits(call.limits());
  return to_tuple(call.run([&] {
    return self.exam.shrink(failed, [&](const Exam::Case& one) {
      std::optional<bool> does_fail;
      call.on_caller([&] { does_fail = nb::cast<bool>(fails(to_tuple(one))); });
      if (!does_fail) throw Error(Error::Kind::interrupted, "interrupted");
      return *does_fail;
    });
  }));
}

void bind_exams(nb::module_& module) {
  const auto as_text = [](std::string text) { return text; };
  module.def("exam", &make_exam, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  nb::class_<Examiner>(module, "Exam")
      .def("cases", [](const Examiner& self) { return to_tuples(self.exam.cases()); })
      .def("shortfall", [](const Examiner& self) { return self.exam.shortfall(); })
      .def("answers", [](const Examiner& self) { return self.exam.answers(); })
      .def("reach", [](const Examiner& self) { return self.exam.reach(); })
      .def("accepts",
           [](const Examiner& self, nb::handle /*settings*/, nb::handle fields,
              const std::string& output) { return self.exam.accepts(case_from(fields), output); })
      .def("shrink", &shrink)
      .def("cases_below",
           on_case(&Exam::cases_below, [](const auto& cases) { return to_tuples(cases); }))
      .def("describe", on_case(&Exam::describe, as_text))
      .def("explain", on_case(&Exam::explain, as_text));
}

nb::tuple to_verdict(const auto& answer) {
  if (!answer.move) return nb::make_tuple(to_string(answer.outcome), nb::none());
  const auto& [first, second] = *answer.move;
  return nb::make_tuple(to_string(answer.outcome), nb::make_tuple(first, second));
}

void bind_closed_forms(nb::module_& module) {
  using Number = const mpz_class&;
  module.def("cow_checkers",
             [](Number x, Number y) { return to_verdict(judge::cow_checkers(x, y)); });
  module.def("stones", [](Number n, Number m, Number k, Number l) {
    return to_verdict(judge::stones(n, m, k, l));
  });
}

void bind_all(nb::module_& module) {
  // Objects that a daemon thread holds at exit are no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = WHOWINS_VERSION;
  module.attr("walnut_commands") = Proof::walnut_commands;
  module.attr("default_memory") = Limits().memory_bytes;
  module.def("decimal", [](const mpz_class& number) { return number.get_str(); });
  nb::enum_<Engine>(module, "Engine")
      .value("auto", Engine::automatic)
      .value("reference", Engine::reference)
      .value("search", Engine::search)
      .value("formula", Engine::formula);
  nb::enum_<Outcome>(module, "Outcome")
      .value("unknown", Outcome::unknown)
      .value("win", Outcome::win)
      .value("lose", Outcome::lose)
      .value("draw", Outcome::draw);
  nb::enum_<Value>(module, "Value")
      .value("outcome", Value::outcome)
      .value("turns", Value::turns)
      .value("grundy", Value::grundy)
      .value("score", Value::score);
  bind_game(module);
  nb::class_<Solver> solver(module, "Solver");
  module.def("solver", [](const Game& game, nb::handle settings) {
    return Solver(game, options_from(settings));
  });
  bind_solving(solver);
  bind_tables(solver);
  bind_proving(solver);
  bind_exams(module);
  bind_closed_forms(module);
}

}  // namespace
}  // namespace whowins::python

NB_MODULE(_native, module) { whowins::python::bind_all(module); }
