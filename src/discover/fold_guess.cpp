#include "discover/fold_guess.hpp"

#include "discover/guess.hpp"
#include "rules/bind_values.hpp"
#include "search/engines.hpp"

namespace whowins::discover {
namespace {

/// A table of summaries, without the sum and the length, which the counts of examples decide.
class SummaryTable {
 public:
  explicit SummaryTable(const check::Reduced& reduced)
      : local_(reduced.local()), summary_(*reduced.summary()) {
    constexpr int longest_list = 10;
    constexpr int other_values = 4;
    const int for_a_count = std::max(longest_list / static_cast<int>(summary_.counts().size()), 2);
    for (const rules::Declaration& name : summary_.subject()->over_states().coordinates) {
      if (name.slot == local_.length || (summary_.sum() && name.slot == summary_.sum()->slot))
        continue;
      const auto is_it = [&](const rules::Expr& count) { return count->slot == name.slot; };
      const bool has_least = name.lowest && rules::is_number(name.lowest);
      SampleTable::Axis axis{
          .centre = has_least ? name.lowest->value : 0,
          .high = std::ranges::any_of(summary_.counts(), is_it) ? for_a_count : other_values - 1,
          .cut_low = !has_least,
          .cut_high = true};
      if (name.highest && rules::is_number(name.highest) &&
          name.highest->value - axis.centre <= axis.high) {
        axis.high =
            static_cast<int>(std::max<Integer>(name.highest->value - axis.centre, 0).word());
        axis.cut_high = false;
      }
      table.axes.push_back(axis);
      slots_.push_back(name.slot);
      names.push_back(name.name);
    }
  }

  void fill(check::Value value, Budget& budget) {
    constexpr std::size_t most_cells = 4000;
    std::size_t cells = 1;
    for (const SampleTable::Axis& axis : table.axes) {
      cells *= static_cast<std::size_t>(axis.size());
      if (cells > most_cells) throw plan::Declined("there are too many numbers beside the list");
    }
    table.labels.assign(cells, SampleTable::outside);
    std::map<std::map<rules::Slot, Datum>, std::map<std::size_t, Position>> by_parameters;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      auto [parameters, position] = state_at(cell);
      by_parameters[std::move(parameters)][cell] = std::move(position);
    }
    for (auto& [parameters, positions] : by_parameters) try {
        const rules::Rules rules = rules::bind_values(local_.rules, parameters, budget);
        rules::Evaluator evaluator(rules, budget);
        std::erase_if(positions, [&](const auto& one) { return !evaluator.in_range(one.second); });
        search::Request request{.needs = {.grundy = value == check::Value::grundy}};
        for (const auto& [cell, position] : positions) request.games.push_back({position});
        if (positions.empty()) continue;
        const search::Solved solved = search::solve(rules, request, budget);
        for (const auto& [cell, position] : positions)
          table.labels[cell] = label_of(solved.solution->verdict(position), value);
      } catch (const rules::OutOfRange&) {
        continue;
      }
  }

  SampleTable table;
  Names names;

 private:
  [[nodiscard]] std::pair<std::map<rules::Slot, Datum>, Position> state_at(std::size_t cell) const {
    const check::State state = table.state_of(cell);
    std::map<rules::Slot, Datum> values;
    for (std::size_t i = 0; i < state.size(); ++i) values[slots_[i]] = state[i];
    std::vector<Datum> items;
    for (std::size_t i = 0; i < summary_.counts().size(); ++i) {
      const auto count = values.extract(summary_.counts()[i]->slot).mapped().number().word();
      items.insert(items.end(), static_cast<std::size_t>(count), summary_.examples()[i]);
    }
    if (local_.length) values[*local_.length] = Integer(std::ssize(items));
    values[local_.list().slot] = Datum(std::move(items));
    std::vector<Datum> position;
    position.reserve(local_.rules.coordinates.size());
    for (const rules::Declaration& name : local_.rules.coordinates)
      position.push_back(values.extract(name.slot).mapped());
    return {std::move(values), rules::pack(position, local_.rules)};
  }

  const check::LocalRules& local_;
  const check::ListSummary& summary_;
  std::vector<rules::Slot> slots_;
};

}  // namespace

std::optional<check::LinearSolution> guess_fold(const check::Reduced& reduced, check::Value value,
                                                Budget& budget) {
  SummaryTable samples(reduced);
  samples.fill(value, budget);
  return guess_linear(samples.table, value, samples.names, 0, budget);
}

}  // namespace whowins::discover
