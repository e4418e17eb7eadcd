#include "cli/table_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "cli/output.hpp"
#include "core/integer.hpp"

namespace whowins::cli {
namespace {

using Row = Table::Row;

constexpr std::int64_t steps_for_a_cell = 50;

/// The ranges of a table that lists its rows, so that their sizes are words. It is several times
/// quicker than `Ranges::at`.
struct Axes {
  explicit Axes(const Ranges& ranges) {
    for (const Ranges::Axis& axis : ranges.axes()) {
      firsts.emplace_back(axis.first);
      sizes.push_back((Integer(axis.last) - firsts.back()).word() + 1);
    }
  }

  [[nodiscard]] std::vector<Integer> at(std::int64_t cell) const {
    std::vector<Integer> values(sizes.size());
    for (std::size_t i = sizes.size(); i-- > 0; cell /= sizes[i])
      values[i] = firsts[i] + cell % sizes[i];
    return values;
  }

  std::vector<Integer> firsts;
  std::vector<std::int64_t> sizes;
};

Integer measure_of(const Table& table, const Row& row) {
  return row.state == Row::State::large ? Integer(table.large_values.at(row.cell)) : row.value;
}

std::string measure_text(const Table& table, const Row& row, const char* if_none,
                         const char* if_unknown) {
  if (row.state == Row::State::unknown) return if_unknown;
  return row.state == Row::State::none ? if_none : measure_of(table, row).to_string();
}

std::string grid_cell(const Table& table, const Row& row, Value value) {
  if (value != Value::outcome) return measure_text(table, row, "-", "?");
  switch (row.outcome) {
    case Outcome::win: return ".";
    case Outcome::lose: return "L";
    case Outcome::draw: return "D";
    case Outcome::unknown: break;
  }
  return "?";
}

/// The terms that a row gives a b-file. None where they are unknown.
std::vector<Integer> bfile_terms(const Axes& axes, const TableOptions& request, const Table& table,
                                 const Row& row) {
  if (request.only && row.outcome == Outcome::unknown) return {};
  if (request.value != Value::outcome) {
    if (row.state == Row::State::unknown) return {};
    return {row.state == Row::State::none ? -1 : measure_of(table, row)};
  }
  if (is_filtered(request)) return axes.at(row.cell);
  if (row.outcome == Outcome::unknown) return {};
  return {row.outcome == Outcome::lose ? 0 : row.outcome == Outcome::win ? 1 : 2};
}

void print_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  print_output("{}\n", line);
}

void print_legend(Value value, const std::string& symbols_used) {
  std::string legend = value == Value::outcome ? "the player to move: . wins, L loses" : "";
  const auto add = [&](char symbol, const char* meaning) {
    if (symbols_used.find(symbol) == std::string::npos) return;
    legend += fmt::format("{}{} {}", legend.empty() ? "" : ", ", symbol, meaning);
  };
  add('D', "draws");
  add('-', "has no value");
  add('?', "is unknown");
  if (!legend.empty()) print_line(legend);
}

}  // namespace

void order_by_antidiagonals(const Ranges& ranges, std::vector<Row>& rows) {
  const Axes axes(ranges);
  const std::int64_t width = axes.sizes[1];
  const auto place = [&](const Row& row) {
    return std::pair(row.cell / width + row.cell % width, row.cell);
  };
  std::erase_if(rows,
                [&](const Row& row) { return place(row).first >= std::min(axes.sizes[0], width); });
  std::ranges::sort(rows, {}, place);
}

void print_csv(const Ranges& ranges, const TableOptions& request, const Table& table,
               Budget& budget) {
  const Axes axes(ranges);
  const Value value = request.value;
  std::string line;
  for (const Ranges::Axis& axis : ranges.axes()) line += axis.name + ",";
  print_line(line + (value == Value::outcome ? "outcome"
                     : value == Value::turns ? "turns"
                     : value == Value::score ? "score"
                                             : "grundy"));
  for (const Row& row : table.rows) {
    budget.tick(steps_for_a_cell);
    line.clear();
    for (const Integer& number : axes.at(row.cell)) line += number.to_string() + ",";
    print_line(line + (value == Value::outcome ? to_string(row.outcome)
                                               : measure_text(table, row, "", "unknown")));
  }
}

void print_bfile(const Ranges& ranges, const TableOptions& request, const Table& table,
                 Budget& budget) {
  const Axes axes(ranges);
  if (table.rows.empty()) return;
  const bool index_is_axis = ranges.axes().size() == 1 && !is_filtered(request);
  Integer index = is_filtered(request) ? 1 : axes.at(table.rows[0].cell)[0];
  for (const Row& row : table.rows) {
    budget.tick(steps_for_a_cell);
    if (index_is_axis && index != axes.firsts[0] + row.cell) {
      return print_output("# term {} is outside the declared ranges\n", index.to_string());
    }
    const std::vector<Integer> terms = bfile_terms(axes, request, table, row);
    if (terms.empty()) return print_output("# term {} is unknown\n", index.to_string());
    for (const Integer& term : terms) {
      print_output("{} {}\n", index.to_string(), term.to_string());
      index += 1;
    }
  }
}

void print_grid(const Ranges& ranges, const TableOptions& request, const Table& table,
                Budget& budget) {
  const Axes axes(ranges);
  const Value value = request.value;
  constexpr std::int64_t fold = 10;
  const bool is_folded = ranges.axes().size() == 1;
  const std::int64_t columns = is_folded ? std::min(fold, axes.sizes.back()) : axes.sizes.back();
  const auto column_title = [&](std::int64_t column) {
    return is_folded ? fmt::format("+{}", column) : (axes.firsts.back() + column).to_string();
  };
  const auto row_title = [&](std::int64_t cell) {
    const std::vector<Integer> values = axes.at(cell);
    std::string title = values[0].to_string();
    for (std::size_t i = 1; i + 1 < values.size(); ++i) title += "," + values[i].to_string();
    return title;
  };
  std::string corner = ranges.axes()[0].name;
  for (std::size_t i = 1; i < ranges.axes().size(); ++i) {
    corner += (i + 1 < ranges.axes().size() ? "," : "\\") + ranges.axes()[i].name;
  }

  const std::int64_t cells = ranges.size().get_si();
  std::size_t title_width = corner.size();
  for (std::int64_t cell = 0; cell < cells; cell += columns) {
    title_width = std::max(title_width, row_title(cell).size());
  }
  std::size_t width = std::max(column_title(0).size(), column_title(columns - 1).size());
  std::string symbols_used;
  for (const Row& row : table.rows) {
    const std::string text = grid_cell(table, row, value);
    width = std::max(width, text.size());
    if (text.size() == 1 && symbols_used.find(text[0]) == std::string::npos)
      symbols_used += text[0];
  }

  std::string line = fmt::format("{:>{}} ", corner, title_width);
  for (std::int64_t column = 0; column < columns; ++column) {
    line += fmt::format(" {:>{}}", column_title(column), width);
  }
  auto next = table.rows.begin();
  for (std::int64_t cell = 0; cell < cells; ++cell) {
    budget.tick(steps_for_a_cell);
    if (cell % columns == 0) {
      print_line(line);
      line = fmt::format("{:>{}} ", row_title(cell), title_width);
    }
    const bool is_kept = next != table.rows.end() && next->cell == cell;
    line += fmt::format(" {:>{}}", is_kept ? grid_cell(table, *next++, value) : "", width);
  }
  print_line(line);
  print_legend(value, symbols_used);
}

}  // namespace whowins::cli
