// Results over ranges.
#include <nanobind/ndarray.h>

#include "bindings.hpp"
#include "plot/drawing.hpp"

namespace whowins::python {
namespace {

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
                 std::optional<Outcome> only, const Text& where, const Text& total,
                 const std::optional<mpz_class>& parts, bool unordered,
                 const std::optional<mpz_class>& modulus) {
  const TableOptions options{.only = only,
                             .where = where,
                             .count = !total,
                             .total = total,
                             .parts = parts,
                             .unordered = unordered,
                             .modulus = modulus};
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

}  // namespace

void bind_tables(nb::class_<Solver>& type) {
  type.def("table", &table, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def("add_up", &add_up, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
           nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg().none())
      .def("survey", &survey)
      .def("plot", &draw);
}

}  // namespace whowins::python
