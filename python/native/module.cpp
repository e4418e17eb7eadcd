// whowins._native: the public headers, in plain values that python/whowins dresses.
// whowins/_native.pyi has the types.
#include <cstdio>

#include "bindings.hpp"
#include "whowins/judge.hpp"

// See python/CMakeLists.txt.
extern "C" {
extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = __real_stderr;
}

namespace whowins::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*unused*/) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const char* name = error.kind() == Error::Kind::bad_input ? "InputError" : "LimitError";
  const nb::object type = nb::module_::import_("whowins._errors").attr(name);
  const nb::object message = nb::bytes(error.what()).attr("decode")("utf-8", "replace");
  PyErr_SetObject(type.ptr(), type(message, error.source(), error.line(), error.column()).ptr());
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
