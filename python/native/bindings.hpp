#pragma once

#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "values.hpp"
#include "whowins/solver.hpp"

/// The parts of whowins._native. Each call that may be long takes the settings first.
namespace whowins::python {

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

inline SolverOptions options_from(nb::handle settings) {
  return {nb::cast<Engine>(nb::type<Engine>()[settings.attr("engine")]),
          nb::cast<unsigned>(settings.attr("threads"))};
}

void bind_game(nb::module_& module);
void bind_solving(nb::class_<Solver>& type);
void bind_tables(nb::class_<Solver>& type);
void bind_proving(nb::class_<Solver>& type);
void bind_exams(nb::module_& module);

}  // namespace whowins::python
