// Tested in python/tests/test_solving.py.
#include "values.hpp"

#include <climits>
#include <optional>
#include <span>
#include <utility>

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

using Numbers = std::span<const mpz_class>;

const mpz_class& take_number(Numbers& rest) {
  if (rest.empty()) throw std::logic_error("a list is shorter than its length");
  return std::exchange(rest, rest.subspan(1)).front();
}

/// Codes that are no bytes have no text, and stay numbers.
std::optional<std::string> text_of(Numbers codes) {
  std::string text;
  for (const mpz_class& code : codes) {
    if (code < 0 || code > UCHAR_MAX) return std::nullopt;
    text += static_cast<char>(code.get_ui());
  }
  return text;
}

nb::object take_value(Numbers& rest, int depth, bool is_text);

/// Up to `count` items, of a list with this depth.
nb::object take_items(Numbers& rest, std::size_t count, int depth, bool is_text) {
  if (is_text && depth == 1) {
    if (const auto text = text_of(rest.first(std::min(count, rest.size())))) {
      rest = rest.subspan(text->size());
      return to_python(*text);
    }
  }
  nb::list items;
  while (items.size() < count && !rest.empty()) items.append(take_value(rest, depth - 1, is_text));
  return items;
}

nb::object take_value(Numbers& rest, int depth, bool is_text) {
  const mpz_class& first = take_number(rest);
  if (depth > 0) return take_items(rest, first.get_ui(), depth, is_text);
  const auto character = is_text ? text_of({&first, 1}) : std::nullopt;
  return character ? to_python(*character) : to_python(first);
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
    all[text_from(name)] = integers_from(value);
  }
  return all;
}

Query query_from(nb::handle query) {
  Query made{.player = nb::cast<int>(query[1]), .parameters = parameters_from(query[2])};
  for (const nb::handle part : nb::object(query[0])) made.position.push_back(integers_from(part));
  return made;
}

nb::dict Unpacker::parameters(const Game::Parameters& values) const {
  nb::dict all;
  if (values.empty()) return all;
  for (const Game::Declaration& one : game_.parameters()) {
    const auto found = values.find(one.name);
    if (found == values.end()) continue;
    Numbers rest = found->second;
    all[one.name.c_str()] = one.is_list ? take_items(rest, rest.size(), one.depth, one.is_text)
                                        : take_value(rest, 0, one.is_text);
  }
  return all;
}

nb::object Unpacker::part(const Coordinates& numbers) const {
  nb::object made = checked(PyTuple_New(std::ssize(coordinates_)));
  Numbers rest = numbers;
  Py_ssize_t next = 0;
  for (const Game::Declaration& one : coordinates_) {
    PyTuple_SetItem(made.ptr(), next++, take_value(rest, one.depth, one.is_text).release().ptr());
  }
  return made;
}

nb::object Unpacker::position(const Sum& parts) const {
  if (parts.size() == 1) return part(parts[0]);
  nb::list all;
  for (const Coordinates& one : parts) all.append(part(one));
  return nb::module_::import_("whowins._position").attr("Sum")(*all);
}

nb::object Unpacker::positions(const std::vector<Sum>& sums) const {
  nb::list all;
  for (const Sum& one : sums) all.append(position(one));
  return all;
}

}  // namespace whowins::python
