// Tested in tests/proof/sweep_test.cpp.
#include "discover/first_terms.hpp"

#include <algorithm>
#include <set>

#include "discover/sample_table.hpp"

namespace whowins::discover {
namespace {

constexpr std::size_t most_first_terms = 20;

/// The cells in range, by their greatest distance from the corner. So none that comes earlier lies
/// outside the box. They end before the first that is unknown.
std::vector<std::size_t> cells_outward(const SampleTable& table) {
  std::vector<std::pair<int, std::size_t>> by_distance;
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    int distance = 0;
    for (const int offset : table.offsets_of(cell)) distance = std::max(distance, std::abs(offset));
    if (table.labels[cell] != SampleTable::outside) by_distance.emplace_back(distance, cell);
  }
  std::ranges::sort(by_distance);
  std::vector<std::size_t> cells;
  for (const auto& [distance, cell] : by_distance) {
    if (table.labels[cell] == SampleTable::unknown) break;
    cells.push_back(cell);
  }
  return cells;
}

/// Whether the coordinates of each may be put in any order. A swap and a turn make every order.
bool has_every_order(const std::vector<check::State>& states) {
  const std::set<check::State> all(states.begin(), states.end());
  return std::ranges::all_of(states, [&](check::State state) {
    std::swap(state.front(), state.back());
    if (!all.contains(state)) return false;
    std::rotate(state.begin(), state.begin() + 1, state.end());
    return all.contains(state);
  });
}

std::string sequence_line(const std::string& name, std::size_t count,
                          FunctionRef<Integer(std::size_t)> term_at) {
  std::string text = "\n  " + name + ": ";
  for (std::size_t i = 0; i < std::min(count, most_first_terms); ++i) {
    text += (i > 0 ? "," : "") + term_at(i).to_string();
  }
  return text;
}

std::string lost_lines(std::vector<check::State> lost, const std::vector<std::string>& names) {
  std::string order;
  if (names.size() > 1 && has_every_order(lost)) {
    std::erase_if(lost, [](const check::State& state) { return !std::ranges::is_sorted(state); });
    for (const std::string& name : names) order += (order.empty() ? " with " : " <= ") + name;
  }
  if (lost.empty()) return "";
  std::string text = "\nThe first lost positions" + order + ", to search for in the OEIS:";
  for (std::size_t i = 0; i < names.size(); ++i) {
    text += sequence_line(names[i], lost.size(), [&](std::size_t at) { return lost[at][i]; });
  }
  return text;
}

}  // namespace

std::string first_terms(const Study& subject, check::Value value, Budget& budget) {
  if (subject.is_symbolic()) return "";
  SampleTable table;
  try {
    table = tabulate_what_fits(subject, value, nearest_corner(subject), 0, budget);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
    return "";
  }
  const std::vector<std::size_t> cells = cells_outward(table);
  const bool has_grundy = value == check::Value::grundy;
  std::vector<check::State> lost;
  for (const std::size_t cell : cells) {
    if (table.labels[cell] != (has_grundy ? 0 : label_of(Outcome::lose))) continue;
    lost.push_back(table.state_of(cell));
  }
  std::string text = lost_lines(std::move(lost), subject.names());
  if (has_grundy && table.axes.size() == 1 && table.axes[0].low == 0 && !cells.empty()) {
    text += "\nThe first Grundy values, from " + subject.describe(table.state_of(cells[0])) + ":";
    text += sequence_line("G", cells.size(),
                          [&](std::size_t at) { return Integer(table.labels[cells[at]]); });
  }
  return text;
}

}  // namespace whowins::discover
