#include "emit/grid.hpp"

#include <fmt/format.h>

#include "emit/bounds.hpp"
#include "emit/names.hpp"

namespace whowins::emit {

Grid::Grid(const Model& model, std::vector<Shape> bounds, std::vector<std::size_t> order,
           Budget& budget)
    : model_(model), bounds_(std::move(bounds)), order_(std::move(order)) {
  Facts input = model.about_input(budget);
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    const Declaration& coordinate = model.rules.coordinates[i];
    std::array<Expr, 2>& ends = ends_.emplace_back();
    for (const bool is_high : {false, true}) {
      const Expr known = rules::number(is_high ? bounds_[i].numbers.high : bounds_[i].numbers.low);
      const Expr declared =
          outer_end(model, is_high ? coordinate.highest : coordinate.lowest, is_high);
      const auto is_inside = [&](const Expr& a, const Expr& b) {
        return input.proves(is_high ? at_most(a, b) : at_most(b, a));
      };
      ends[is_high] = !declared || is_inside(known, declared) ? known
                      : is_inside(declared, known)
                          ? declared
                          : op_of(is_high ? Op::min : Op::max, {declared, known});
    }
  }
}

bool Grid::is_possible() const {
  return std::ranges::all_of(bounds_, [](const Shape& shape) { return shape.numbers.fits(62); });
}

double Grid::width(std::size_t coordinate, Facts& input) const {
  const Expr gap = minus(end(coordinate, true), end(coordinate, false));
  return std::max(1.0, 1 + input.range(gap).high.to_double());
}

double Grid::cells(Facts input) const {
  double product = 1;
  for (const std::size_t i : order_) product *= width(i, input);
  return product;
}

std::string Grid::define(Writer& writer, int kept_rows) {
  names_.resize(bounds_.size());
  std::string variables;
  std::string cell;
  std::string counting;
  for (const std::size_t i : order_) {
    const Declaration& coordinate = model_.rules.coordinates[i];
    writer.hold({bounds_[i].numbers.low - 1, bounds_[i].numbers.high + 1});
    const std::string first = names_[i][0] = writer.global_name("first_" + coordinate.name);
    const std::string last = names_[i][1] = writer.global_name("last_" + coordinate.name);
    const bool is_outermost = i == order_[0];
    std::string offset = fmt::format("({} - {})", writer.name(coordinate.slot), first);
    std::string count = fmt::format("({} - {} + 1)", last, first);
    if (is_outermost && kept_rows > 0) {
      offset = fmt::format("({} & {})", offset, kept_rows - 1);
      count = std::to_string(kept_rows);
    }
    variables += fmt::format("{}{}, {}", is_outermost ? "" : ", ", first, last);
    if (i != order_[0] && i != order_[1]) cell = fmt::format("({})", cell);
    cell += is_outermost ? offset : fmt::format(" * {} + {}", count, offset);
    counting += (is_outermost ? "" : " * ") + count;
  }
  return fmt::format(
      "std::ptrdiff_t {};\n"
      "inline std::size_t count_cells() {{ return {}; }}\n"
      "inline std::size_t cell({}) {{\nreturn {};\n}}\n",
      variables, counting, writer.parameters(cell), cell);
}

std::string Grid::loops(Writer& writer, Facts facts, const Sweep& sweep,
                        const std::string& body) const {
  const std::vector<Declaration>& coordinates = model_.rules.coordinates;
  // Here a cell is not yet known to be in range.
  for (const std::size_t i : order_) facts.declare(coordinates[i].slot, bounds_[i]);
  writer.scope.facts = facts;
  std::set<Slot> inner = model_.coordinate_slots();
  std::vector<Clause> tests;
  std::string text;
  for (const std::size_t i : order_) {
    const Declaration& coordinate = coordinates[i];
    const bool is_rising = !sweep.falling.contains(i);
    if (i == sweep.row) text += sweep.before_row;
    std::array ends{name(i, false), name(i, true)};
    for (const bool is_high : {false, true}) {
      const Expr& end = is_high ? coordinate.highest : coordinate.lowest;
      if (!end || model_.is_fixed(end)) continue;
      if (mentions_any(end, inner) || writer.can_fail(end)) {
        tests.push_back(only_if(is_high ? at_most(name_of(coordinate), end)
                                        : at_most(end, name_of(coordinate))));
      } else {
        ends[is_high] = fmt::format("std::{}<Int>({}, {})", is_high ? "min" : "max", ends[is_high],
                                    writer.value(end));
      }
    }
    inner.erase(coordinate.slot);
    text += fmt::format("for (Int {0} = {1}; {0} {2} {3}; {4}{0}) {{\n",
                        writer.name(coordinate.slot), ends[!is_rising],
                        is_rising ? "<=" : ">=", ends[is_rising], is_rising ? "++" : "--");
  }
  text += writer.clauses(tests, [&] { return body; });
  for (std::size_t i = 0; i < order_.size(); ++i) text += "}\n";
  return text;
}

Expr Grid::variable(std::size_t coordinate, bool is_high) const {
  return rules::variable(model_.rules.variable_names.size() + 2 * coordinate + (is_high ? 1 : 0));
}

Facts Grid::inside(Facts facts) const {
  for (const std::size_t i : order_) {
    const std::array chain{end(i, false), variable(i, false), name_of(model_.rules.coordinates[i]),
                           variable(i, true), end(i, true)};
    for (const bool is_high : {false, true}) facts.declare(variable(i, is_high)->slot, bounds_[i]);
    for (std::size_t link = 1; link < chain.size(); ++link)
      facts.assume(at_most(chain[link - 1], chain[link]));
  }
  return facts;
}

void Grid::enter(Writer& writer) const {
  writer.scope.facts = inside(writer.scope.facts);
  for (const std::size_t i : order_) {
    for (const bool is_high : {false, true}) {
      writer.scope.names[variable(i, is_high)->slot] =
          names_.empty() ? "end" : unmarked(name(i, is_high));
    }
  }
}

std::string Grid::set_ends(Writer& writer, Facts input) const {
  const Writer::Scope outer =
      std::exchange(writer.scope, {std::move(input), 1, false, writer.scope.names});
  std::string text;
  for (const std::size_t i : order_) {
    for (const bool is_high : {false, true}) {
      text += fmt::format("{} = {};\n", name(i, is_high), writer.value(end(i, is_high)));
    }
  }
  writer.scope = outer;
  return text;
}

}  // namespace whowins::emit
