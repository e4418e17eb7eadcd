// Cases to test a program.
#include "bindings.hpp"

namespace whowins::python {
namespace {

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

}  // namespace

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

}  // namespace whowins::python
