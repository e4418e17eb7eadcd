// Proofs, and what is written from them.
#include "bindings.hpp"

namespace whowins::python {
namespace {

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
                        proof.region, proof.counterexample, proof.note, proof.log, certificate,
                        proof.counterexample_lists);
}

/// The Grundy value, in decimal, and the numeration.
using OptionTexts = std::array<Text, 2>;

ProofOptions options_from(const OptionTexts& texts) {
  ProofOptions options{.numeration = texts[1]};
  if (texts[0]) options.where_grundy = mpz_class(*texts[0], 10);
  return options;
}

}  // namespace

void bind_proving(nb::class_<Solver>& type) {
  type.def("prove",
           [](Solver& solver, nb::handle settings, Value value, const OptionTexts& options) {
             return proof_fields(solver, settings,
                                 [&] { return solver.prove(value, options_from(options)); });
           })
      .def("prove_claim",
           [](Solver& solver, nb::handle settings, const std::array<Text, 4>& texts,
              const OptionTexts& options) {
             const Claim claim{texts[0], texts[1], texts[2], texts[3]};
             return proof_fields(solver, settings,
                                 [&] { return solver.prove(claim, options_from(options)); });
           })
      .def("verify",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return proof_fields(solver, settings, [&] { return solver.verify(text); });
           })
      .def("dot",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return within(settings, solver, [&] { return solver.verify(text).dot(); });
           })
      .def("latex",
           [](Solver& solver, nb::handle settings, const std::string& text) {
             return within(settings, solver, [&] { return solver.verify(text).latex(); });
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
          [](Solver& solver, nb::handle settings, const Text& input, bool is_sum, bool guess) {
            return within(settings, solver,
                          [&] { return solver.export_cpp(input, is_sum, {.guess = guess}); });
          },
          nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace whowins::python
