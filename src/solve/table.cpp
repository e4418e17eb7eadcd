#include "solve/table.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "rules/parser.hpp"

namespace whowins::solve {
namespace {

using Row = Table::Row;

/// Beyond this, a step for each cell would take hours.
constexpr std::int64_t most_cells_to_visit = 100'000'000'000;
constexpr std::int64_t steps_for_a_cell = 10;
constexpr double bytes_for_a_row = 2 * sizeof(Row);

/// Makes the part of a table that one parameter set gives.
class SheetTable {
 public:
  SheetTable(const Ranges& ranges, const TableOptions& request, const Sheet& sheet, Budget& budget)
      : ranges_(ranges),
        request_(request),
        sheet_(sheet),
        budget_(budget),
        rules_(sheet.rules),
        where_(read(request.where, "--where")),
        total_(read(request.total, "--total")),
        evaluator_(rules_, budget),
        memory_(budget, "the table's rows") {}

  Table run() {
    fill();
    sum_.copy_to(table_.sum);
    return std::move(table_);
  }

 private:
  void fill() {
    const search::Window& window = sheet_.window;
    const bool is_plain_count = request_.count && !total_ && !where_ && sheet_.is_whole;
    if (is_plain_count && !request_.only) {
      sum_ = window.volume();
      return;
    }
    if (request_.only || lists_rows()) {
      const Value value = lists_rows() ? request_.value : Value::outcome;
      solution_ =
          sheet_.session.solve({.window = window, .needs = needs_for(value, rules_)}, budget_)
              .solution.get();
      table_.shortfall = solution_->shortfall();
      if (!table_.shortfall.empty()) budget_ = budget_.without_deadline();
    }
    if (request_.only && table_.shortfall.empty()) {
      if (const auto count =
              is_plain_count ? solution_->count(window, *request_.only) : std::nullopt) {
        sum_ = *count;
        return;
      }
      const auto add_lost = [&](const Position& cell) { add(cell, Outcome::lose); };
      if (request_.only == Outcome::lose && solution_->for_each_lost(window, add_lost)) {
        return;
      }
    }
    visit_every_cell();
  }

  rules::Expr read(const std::optional<std::string>& text, const std::string& origin) {
    return text ? rules::parse_expression(*text, origin, rules_, budget_) : nullptr;
  }

  [[nodiscard]] bool lists_rows() const { return !request_.count && !request_.total; }

  void visit_every_cell() {
    const Integer volume = sheet_.window.volume();
    if (volume > most_cells_to_visit) {
      throw over_limit("this table needs a step for each of its {} cells; narrow the ranges",
                       shortened(volume));
    }
    std::uint64_t done = 0;
    sheet_.window.for_each([&](const Position& cell) {
      budget_.set_progress(done++, static_cast<std::uint64_t>(volume.word()));
      budget_.tick(steps_for_a_cell);
      if (sheet_.is_whole || evaluator_.in_range(cell)) {
        add(cell, solution_ != nullptr ? solution_->verdict(cell).outcome : Outcome::unknown);
      }
      return Next::proceed;
    });
  }

  void add(const Position& cell, Outcome outcome) {
    const bool may_belong = request_.only && outcome == Outcome::unknown;
    if (request_.only && outcome != request_.only && !may_belong) return;
    if (where_ && evaluator_.value(where_, cell) == 0) return;
    const Integer term = total_ ? evaluator_.value(total_, cell) : 1;
    if (may_belong && !(lists_rows() && request_.lists_doubtful)) {
      table_.unknown_cells += term != 0 ? 1 : 0;
    } else if (lists_rows()) {
      add_row(cell, outcome);
    } else {
      sum_ += term;
    }
  }

  void add_row(const Position& cell, Outcome outcome) {
    Measure measure = Measure::none();
    if (request_.value != Value::outcome) {
      measure = measure_in(solution_->verdict(cell), request_.value);
    }
    const bool is_unknown =
        (outcome == Outcome::unknown && (request_.only || request_.value == Value::outcome)) ||
        measure.is_unknown();
    table_.unknown_cells += is_unknown ? 1 : 0;

    std::int64_t number = 0;
    for (const Axis& axis : ranges_.axes) {
      const Integer& value =
          axis.coordinate ? cell[*axis.coordinate] : sheet_.arguments.at(axis.name)[0];
      number = number * axis.size().word() + (value - axis.first).word();
    }
    if (table_.rows.size() == table_.rows.capacity()) {
      memory_.resize(bytes_for_a_row * static_cast<double>(table_.rows.size()));
    }
    const Row::State state = measure.is_unknown()      ? Row::State::unknown
                             : !measure.is_known()     ? Row::State::none
                             : measure.value.is_word() ? Row::State::known
                                                       : Row::State::large;
    if (state == Row::State::large) table_.large_values[number] = measure.value.to_mpz();
    table_.rows.push_back({number, measure.value.word(), outcome, state});
  }

  const Ranges& ranges_;
  const TableOptions& request_;
  const Sheet& sheet_;
  Budget& budget_;
  rules::Rules rules_;  // With the variables of `where_` and `total_`.
  rules::Expr where_;
  rules::Expr total_;
  rules::Evaluator evaluator_;
  Reservation memory_;
  search::Solution* solution_ = nullptr;
  Table table_;
  Integer sum_;
};

}  // namespace

search::Needs needs_for(Value value, const rules::Rules& rules) {
  if (const auto reason = rules.why_no_grundy(); reason && value == Value::grundy) {
    throw bad_input("there are no Grundy values, because {}", *reason);
  }
  if (value == Value::score && !rules.has_scores()) {
    throw bad_input("there are no scores, because nothing in the rules has a 'gain'");
  }
  if (value == Value::turns && rules.has_scores()) {
    throw bad_input("rules with scores have no turns; ask for the score");
  }
  return {.turns = value == Value::turns, .grundy = value == Value::grundy};
}

Measure measure_in(const Verdict& verdict, Value value) {
  return value == Value::turns   ? verdict.turns
         : value == Value::score ? verdict.score
                                 : verdict.grundy;
}

Table make_table(Solver& solver, const Ranges& ranges, const TableOptions& request,
                 Budget& budget) {
  if (request.only == Outcome::unknown) throw bad_input("a table can keep only a known outcome");
  const Integer cells = ranges.cell_count();
  const std::string what = fmt::format("a table of {} positions", shortened(cells));
  if (!request.count && !request.total) {
    if (!cells.is_word()) throw over_limit("{} is too large to list; narrow the ranges", what);
    if (!request.only && !request.where) {
      const Reservation must_fit(budget, what, cells.to_double() * sizeof(Row));
    }
  }

  Table table;
  std::size_t first_short_sheet = -1;
  std::mutex merging;
  Reservation memory(budget, what);
  for_each_sheet(solver, ranges, budget, [&](const Sheet& sheet, Budget& own) {
    Table part = SheetTable(ranges, request, sheet, own).run();
    const std::lock_guard lock(merging);
    memory.resize(static_cast<double>((table.rows.size() + part.rows.size()) * sizeof(Row)));
    if (table.rows.empty()) table.rows.swap(part.rows);
    std::move(part.rows.begin(), part.rows.end(), std::back_inserter(table.rows));
    table.large_values.merge(part.large_values);
    table.sum += part.sum;
    table.unknown_cells += part.unknown_cells;
    if (part.unknown_cells > 0 && sheet.index < first_short_sheet) {
      first_short_sheet = sheet.index;
      table.shortfall = std::move(part.shortfall);
    }
  });
  const auto by_cell = [](const Row& a, const Row& b) { return a.cell < b.cell; };
  if (!std::is_sorted(table.rows.begin(), table.rows.end(), by_cell)) {
    std::sort(table.rows.begin(), table.rows.end(), by_cell);
  }
  return table;
}

}  // namespace whowins::solve
