#pragma once

#include <gmpxx.h>
#include <nanobind/nanobind.h>

#include <string>

#include "whowins/query.hpp"

/// The ways between Python's values and the library's. All of them need the GIL.
namespace whowins::python {

namespace nb = nanobind;

/// From an `int` of any size.
mpz_class integer_from(nb::handle number);
nb::object to_python(const mpz_class& number);

/// Bytes that are no UTF-8, as in a comment from an old editor, come back as they were.
std::string text_from(nb::handle text);
nb::object to_python(const std::string& text);

/// From a dict whose values `Names` in _position.py has flattened.
Game::Parameters parameters_from(nb::handle values);
/// From the flattened parts, the player and the parameters.
Query query_from(nb::handle query);

/// Makes ints, lists and strs of the library's flat numbers, as some rules declare them.
class Unpacker {
 public:
  explicit Unpacker(const Game& game) : game_(game), coordinates_(game.coordinates()) {}

  [[nodiscard]] nb::dict parameters(const Game::Parameters& values) const;
  /// A tuple for one part, and else a `Sum`.
  [[nodiscard]] nb::object position(const Sum& parts) const;
  [[nodiscard]] nb::object positions(const std::vector<Sum>& sums) const;

 private:
  [[nodiscard]] nb::object part(const Coordinates& numbers) const;

  const Game& game_;
  std::vector<Game::Declaration> coordinates_;
};

/// How nanobind passes a `T`. It calls these where nothing may be thrown.
template <class T, T (*read)(nb::handle), nb::object (*write)(const T&)>
struct Caster {
  using Value = T;
  template <class Wanted>
  using Cast = nb::detail::movable_cast_t<Wanted>;
  static constexpr auto Name = nb::detail::const_name<std::is_same_v<T, mpz_class>>("int", "str");
  T value;

  template <class Wanted>
  static constexpr bool can_cast() {
    return true;
  }
  explicit operator T*() { return &value; }
  explicit operator T&() { return value; }
  explicit operator T&&() { return std::move(value); }

  bool from_python(nb::handle source, std::uint8_t, nb::detail::cleanup_list*) noexcept try {
    value = read(source);
    return true;
  } catch (const std::exception&) {
    return false;
  }
  static nb::handle from_cpp(const T& made, nb::rv_policy, nb::detail::cleanup_list*) noexcept try {
    return write(made).release();
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }
};

}  // namespace whowins::python

template <>
struct nanobind::detail::type_caster<mpz_class>
    : whowins::python::Caster<mpz_class, whowins::python::integer_from,
                              whowins::python::to_python> {};
template <>
struct nanobind::detail::type_caster<std::string>
    : whowins::python::Caster<std::string, whowins::python::text_from, whowins::python::to_python> {
};
