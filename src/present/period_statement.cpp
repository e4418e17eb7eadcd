// Words for a periodic table: a pattern by remainders, and the exceptions to it. Conditions are in
// the rule language, so that they can be given back as claims. Tested in
// tests/proof/period_test.cpp.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <sstream>
#include <utility>

#include "present/statement.hpp"

namespace whowins::present {
namespace {

using Label = check::PeriodicTable::Label;

constexpr std::size_t statement_width = 100;
/// Longer than this, a list is of no use to a reader.
constexpr std::size_t longest_listing = 2000;

/// Breaks long lines after a comma, before an `or`, or else at a space.
std::string wrapped(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    while (line.size() > statement_width) {
      std::size_t cut = line.rfind(" or ", statement_width);
      if (cut == std::string::npos || cut < statement_width / 2) {
        const std::size_t comma = line.rfind(", ", statement_width - 1);
        cut = comma != std::string::npos ? comma + 1 : line.rfind(' ', statement_width);
      }
      if (cut == std::string::npos || cut <= 2) break;
      result += line.substr(0, cut) + "\n";
      line = " " + line.substr(cut);
    }
    result += line + "\n";
  }
  result.pop_back();
  return result;
}

/// That `subject` is, or is not, one of the `numbers`, of which there is at least one.
std::string membership(const std::string& subject, std::vector<Integer> numbers, bool wanted) {
  std::sort(numbers.begin(), numbers.end());
  std::vector<std::pair<Integer, Integer>> runs;
  std::string listed;
  for (const Integer& number : numbers) {
    if (runs.empty() || runs.back().second + 1 != number) runs.emplace_back(number, number);
    runs.back().second = number;
    listed += (listed.empty() ? "" : ", ") + number.to_string();
  }
  const char* const in = wanted ? "in" : "not in";
  std::vector<std::string> tests;
  tests.reserve(runs.size());
  for (const auto& [first, last] : runs) {
    tests.push_back(
        first == last
            ? fmt::format("{} {} {}", subject, wanted ? "==" : "!=", first.to_string())
            : fmt::format("{} {} {}..{}", subject, in, first.to_string(), last.to_string()));
  }
  if (runs.size() == 1) return tests[0];
  const std::string by_runs = fmt::format("({})", fmt::join(tests, wanted ? " or " : " and "));
  const std::string by_list = fmt::format("{} {} [{}]", subject, in, listed);
  return by_runs.size() < by_list.size() ? by_runs : by_list;
}

/// The labels of one phase.
struct Column {
  /// By the heap's remainder, with the least period.
  std::vector<Label> pattern;
  struct Exception {
    Integer heap;
    Label label;
  };
  std::vector<Exception> exceptions{};
  std::int64_t start = 0;

  [[nodiscard]] std::int64_t period() const { return std::ssize(pattern); }
  [[nodiscard]] Label usual_at(const Integer& heap) const {
    return pattern[(heap % period()).word()];
  }
};

Column column_of(const check::PeriodicTable& table, std::int64_t phase,
                 FunctionRef<Label(Label)> seen) {
  const std::int64_t phases = table.strip.phases();
  const auto at = [&](std::int64_t row) { return seen(table.labels[row * phases + phase]); };
  Column column{std::vector<Label>(table.period)};
  for (std::int64_t row = table.start; row < table.rows(); ++row) {
    column.pattern[(table.strip.heap_at(row) % table.period).word()] = at(row);
  }
  std::vector<Label>& pattern = column.pattern;
  std::int64_t least = 1;
  while (table.period % least != 0 ||
         !std::equal(pattern.begin() + least, pattern.end(), pattern.begin())) {
    ++least;
  }
  pattern.resize(least);
  std::int64_t remainder = (table.strip.heap_at(0) % least).word();
  for (std::int64_t row = 0; row < table.start; ++row) {
    const Label label = at(row);
    const Label usual = pattern[remainder];
    remainder += table.strip.direction;
    if (remainder < 0 || remainder == least) remainder -= least * table.strip.direction;
    if (label == check::PeriodicTable::outside || label == usual) continue;
    column.exceptions.push_back({table.strip.heap_at(row), label});
    column.start = row + 1;
  }
  return column;
}

class PeriodWords {
 public:
  PeriodWords(const check::PeriodicTable& table, const std::vector<std::string>& names)
      : table_(table), names_(names), heap_(names[table.strip.heap]) {}

  [[nodiscard]] std::string text() const {
    if (table_.value() == check::Value::outcome) return wrapped(outcomes(true));
    const std::vector<Column> values = columns([](Label label) { return label; });
    std::vector<Label> rising(values[0].pattern.size());
    std::iota(rising.begin(), rising.end(), 0);
    if (values.size() == 1 && values[0].exceptions.empty() && values[0].pattern == rising) {
      return rising.size() == 1 ? "The Grundy value is 0."
                                : fmt::format("The Grundy value is {} % {}.", heap_, rising.size());
    }
    const std::string listing =
        grundy_values(values, true)
            .value_or(
                grundy_values(values, false).value_or("\n`table --value grundy` lists them."));
    return wrapped(fmt::format("The Grundy values have {}.{}\n{}", repetition(values), listing,
                               outcomes(false)));
  }

 private:
  [[nodiscard]] std::vector<Column> columns(FunctionRef<Label(Label)> seen) const {
    std::vector<Column> all;
    all.reserve(table_.strip.phases());
    for (std::int64_t phase = 0; phase < table_.strip.phases(); ++phase) {
      all.push_back(column_of(table_, phase, seen));
    }
    return all;
  }

  /// Empty where there is only one phase.
  [[nodiscard]] std::string phase_condition(std::size_t phase) const {
    const Position position = table_.strip.position_at(static_cast<std::int64_t>(phase));
    std::string text;
    for (std::size_t i = 0; i < position.size(); ++i) {
      if (table_.strip.sizes[i] == 1) continue;
      text += (text.empty() ? "" : " and ") + names_[i] + " == " + position[i].to_string();
    }
    return text;
  }

  [[nodiscard]] std::string repetition(const std::vector<Column>& columns) const {
    std::int64_t period = 1;
    std::int64_t start = 0;
    for (const Column& column : columns) {
      period = std::lcm(period, column.period());
      start = std::max(start, column.start);
    }
    if (start == 0) return fmt::format("period {} in {}", period, heap_);
    return fmt::format(
        "period {} for {} {} {}", period, heap_,
        table_.strip.direction > 0 ? ">=" : "<=", table_.strip.heap_at(start).to_string());
  }

  /// None if it would be too long.
  [[nodiscard]] std::optional<std::string> grundy_values(const std::vector<Column>& columns,
                                                         bool with_exceptions) const {
    std::string text;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const Column& column = columns[i];
      const std::size_t exceptions = with_exceptions ? column.exceptions.size() : 0;
      if (text.size() + column.pattern.size() + exceptions > longest_listing) return std::nullopt;
      const std::string phase = phase_condition(i);
      text += phase.empty() ? "\nBy" : "\nWhere " + phase + ", by";
      text += fmt::format(" {} % {}, from 0:", heap_, column.period());
      for (const Label label : column.pattern) {
        text += label == check::PeriodicTable::outside ? " -" : fmt::format(" {}", label);
      }
      const char* separator = "\nExceptions: ";
      for (const auto& [heap, label] : std::span(column.exceptions).first(exceptions)) {
        text +=
            fmt::format("{}G({}) = {}", std::exchange(separator, ", "), heap.to_string(), label);
      }
    }
    if (!with_exceptions) text += "\n`table --value grundy` lists the earlier values.";
    return text.size() > longest_listing ? std::nullopt : std::optional(text);
  }

  /// None where no position has this outcome, and empty where all do.
  [[nodiscard]] std::optional<std::string> condition(const Column& column, Label outcome) const {
    std::vector<Integer> remainders;
    for (std::int64_t i = 0; i < column.period(); ++i) {
      if (column.pattern[i] == outcome) remainders.emplace_back(i);
    }
    std::vector<Integer> added;
    std::vector<Integer> removed;
    for (const auto& [heap, label] : column.exceptions) {
      if (label == outcome) added.push_back(heap);
      if (column.usual_at(heap) == outcome) removed.push_back(heap);
    }
    if (remainders.empty() && added.empty()) return std::nullopt;
    std::string text;
    if (!remainders.empty() && column.period() > 1) {
      text = membership(fmt::format("{} % {}", heap_, column.period()), remainders, true);
    }
    if (!removed.empty()) text += (text.empty() ? "" : " and ") + membership(heap_, removed, false);
    if (!added.empty()) text += (text.empty() ? "" : " or ") + membership(heap_, added, true);
    return text;
  }

  [[nodiscard]] std::optional<std::string> sentence(const std::vector<Column>& columns,
                                                    Outcome outcome) const {
    const char* const verb = outcome == Outcome::lose ? "loses" : "draws";
    std::string text;
    for (std::size_t phase = 0; phase < columns.size(); ++phase) {
      const auto where = condition(columns[phase], static_cast<Label>(outcome));
      if (!where) continue;
      if (columns.size() == 1) {
        if (where->empty()) return fmt::format("The player to move always {}.", verb);
        text = " " + *where;
        break;
      }
      text += (text.empty() ? "\n  " : "\n  or ") + phase_condition(phase);
      if (where->empty()) continue;
      text += " and " + (where->find(" or ") == std::string::npos ? *where : "(" + *where + ")");
    }
    if (text.empty()) return std::nullopt;
    if (text.size() > longest_listing) {
      return fmt::format("`table --only {}` lists where the player to move {}.", to_string(outcome),
                         verb);
    }
    return fmt::format("The player to move {} exactly where{}.", verb, text);
  }

  [[nodiscard]] std::string outcomes(bool with_period) const {
    const std::vector<Column> all = columns([&](Label label) {
      return label == check::PeriodicTable::outside ? label
                                                    : static_cast<Label>(table_.outcome_of(label));
    });
    const std::optional<std::string> lost = sentence(all, Outcome::lose);
    const std::optional<std::string> drawn = sentence(all, Outcome::draw);
    if (!lost && !drawn) return "The player to move always wins.";
    std::string text = lost && drawn ? *lost + "\n" + *drawn : lost ? *lost : *drawn;
    if (!lost && !text.ends_with(" always draws.")) text += "\nElsewhere that player wins.";
    const auto is_plain = [](const Column& one) { return one.start == 0 || one.period() == 1; };
    const bool shows_period =
        text.find('`') == std::string::npos && std::all_of(all.begin(), all.end(), is_plain);
    if (!with_period || shows_period) return text;
    return fmt::format("The outcomes have {}.\n{}", repetition(all), text);
  }

  const check::PeriodicTable& table_;
  const std::vector<std::string>& names_;
  const std::string& heap_;
};

}  // namespace

std::string statement_of(const check::PeriodicTable& table, const std::vector<std::string>& names) {
  return PeriodWords(table, names).text();
}

}  // namespace whowins::present
