// Tested in python/tests/test_solving.py.
#include "values.hpp"

namespace whowins::python {
namespace {

/// Python refuses to write or read a long number in decimal.
constexpr int hexadecimal = 16;

nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

Coordinates integers_from(nb::handle numbers) {
  Coordinates all;
  for (const nb::handle number : numbers) all.push_back(integer_from(number));
  return all;
}

nb::object part_to_python(const Coordinates& part) {
  nb::object made = checked(PyTuple_New(std::ssize(part)));
  for (Py_ssize_t i = 0; i < std::ssize(part); ++i) {
    PyTuple_SetItem(made.ptr(), i, to_python(part[i]).release().ptr());
  }
  return made;
}

}  // namespace

mpz_class integer_from(nb::handle number) {
  int overflow = 0;
  const long word = PyLong_AsLongAndOverflow(number.ptr(), &overflow);
  if (word == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  if (overflow == 0) return word;
  return mpz_class(text_from(checked(PyNumber_ToBase(number.ptr(), hexadecimal))), 0);
}

nb::object to_python(const mpz_class& number) {
  if (number.fits_slong_p()) return checked(PyLong_FromLong(number.get_si()));
  return checked(PyLong_FromString(number.get_str(hexadecimal).c_str(), nullptr, hexadecimal));
}

std::string text_from(nb::handle text) {
  const auto bytes = nb::borrow<nb::bytes>(
      checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
  return {bytes.c_str(), bytes.size()};
}

nb::object to_python(const std::string& text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

Game::Parameters parameters_from(nb::handle values) {
  Game::Parameters all;
  for (const auto& [name, value] : nb::cast<nb::dict>(values)) {
    all[text_from(name)] =
        PyLong_Check(value.ptr()) ? Coordinates{integer_from(value)} : integers_from(value);
  }
  return all;
}

nb::dict to_python(const Game::Parameters& values, const Game& game) {
  nb::dict all;
  for (const Game::Declaration& declared : game.parameters()) {
    const auto found = values.find(declared.name);
    if (found == values.end()) continue;
    all[declared.name.c_str()] = declared.is_list
                                     ? nb::object(nb::list(part_to_python(found->second)))
                                     : to_python(found->second.at(0));
  }
  return all;
}

Query query_from(nb::handle query) {
  Query made{.player = nb::cast<int>(query[1]), .parameters = parameters_from(query[2])};
  for (const nb::handle part : nb::object(query[0])) made.position.push_back(integers_from(part));
  return made;
}

nb::object to_python(const Sum& position) {
  if (position.size() == 1) return part_to_python(position[0]);
  nb::list parts;
  for (const Coordinates& part : position) parts.append(part_to_python(part));
  return nb::module_::import_("whowins._position").attr("Sum")(*parts);
}

nb::object to_python(const std::vector<Sum>& positions) {
  nb::list all;
  for (const Sum& position : positions) all.append(to_python(position));
  return all;
}

}  // namespace whowins::python
