#include "solve/table.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "rules/print.hpp"
#include "solve/counting.hpp"

namespace whowins::solve {
namespace {

using Row = Table::Row;

constexpr std::int64_t steps_for_a_cell = 10;
constexpr double bytes_for_a_row = 2 * sizeof(Row);
/// Starting on a set of parameters costs about as much as visiting so many cells.
constexpr std::int64_t cells_for_a_sheet = 1000;

bool lists_rows(const TableOptions& request) {
  return !request.count && !request.total && !request.parts;
}

bool is_of_sums(const TableOptions& request) { return request.parts && *request.parts > 1; }

/// Makes the part of a table that one parameter set gives.
class SheetTable {
 public:
  SheetTable(const Ranges& ranges, const TableOptions& request, const Sheet& sheet, Engine engine,
             Budget& budget)
      : ranges_(ranges),
        request_(request),
        sheet_(sheet),
        budget_(budget),
        rules_(sheet.rules),
        filter_(ranges, request, rules_, budget),
        evaluator_(rules_, budget),
        shortcut_(engine, sheet.window.volume()),
        memory_(budget, "the table's rows") {}

  Table run() {
    is_of_sums(request_) ? count_sums() : fill();
    sum_.copy_to(table_.sum);
    return std::move(table_);
  }

 private:
  void fill() {
    const search::Window& window = sheet_.window;
    const bool lists = lists_rows(request_);
    const bool is_plain_count = !lists && !filter_.total && !filter_.where && sheet_.is_whole;
    if (is_plain_count && !request_.only) {
      sum_ = window.volume();
      return;
    }
    const bool is_proved =
        (request_.only || lists) && solve(lists ? request_.value : Value::outcome);
    // Along one line, a proof's own count is the quicker.
    const bool is_one_line = is_plain_count && window.lowest.size() == 1;
    if (is_proved && !is_one_line && add_up_at_once()) return;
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
    if (add_up_at_once()) return;
    visit_every_cell([&](const Position& cell) {
      add(cell, solution_ != nullptr ? solution_->verdict(cell).outcome : Outcome::unknown);
    });
  }

  /// True if the answer is a proof's.
  bool solve(Value value) {
    const search::Solved& solved =
        sheet_.session.solve({.window = sheet_.window, .needs = needs_for(value, rules_)}, budget_);
    solution_ = solved.solution.get();
    table_.shortfall = solution_->shortfall();
    if (!table_.shortfall.empty()) budget_ = budget_.without_deadline();
    return solved.engine == "formula";
  }

  bool add_up_at_once() {
    const auto add_up = [&](Budget& own) {
      const count::Region cells = cells_of(rules_, ranges_, sheet_.window, filter_, own);
      const rules::Expr weight = filter_.total ? filter_.total : rules::number(1);
      const auto proof =
          request_.only ? sheet_.session.proof_of(check::Value::outcome, own) : nullptr;
      sum_ = proof ? count::total(cells, weight, about_cells(*proof, rules_), *request_.only)
                   : count::total(cells, weight);
    };
    return !lists_rows(request_) && table_.shortfall.empty() && shortcut_.take(budget_, add_up);
  }

  void count_sums() {
    if (const auto reason = rules_.why_no_sums()) {
      throw bad_input("--parts needs rules that can be played side by side, but {}", *reason);
    }
    if (const auto reason = rules_.why_no_grundy(); reason && request_.only) {
      throw bad_input("--parts with --only needs Grundy values, and there are none, because {}",
                      *reason);
    }
    count::Tuples tuples{Integer(*request_.parts), request_.unordered};
    if (request_.modulus) tuples.modulus = Integer(*request_.modulus);
    if (!request_.only) fill();
    sum_ = request_.only ? tuples.with(*request_.only, spectrum(), budget_)
                         : tuples.all(sum_, budget_);
  }

  count::Spectrum spectrum() {
    count::Spectrum found;
    const auto from_proof = [&](Budget& own) {
      const auto proof = sheet_.session.proof_of(check::Value::grundy, own);
      found = count::spectrum_of(cells_of(rules_, ranges_, sheet_.window, filter_, own),
                                 about_cells(*proof, rules_));
    };
    if (solve(Value::grundy) && table_.shortfall.empty() && shortcut_.take(budget_, from_proof)) {
      return found;
    }
    std::vector<Integer> histogram;
    const auto add_value = [&](const Position& cell) {
      if (!is_chosen(cell)) return;
      const Measure value = solution_->verdict(cell).grundy;
      const auto name = [&] { return rules::named_values(rules_, cell); };
      if (value.is_unknown()) {
        throw over_limit("the Grundy value of {} is not known: {}", name(), table_.shortfall);
      }
      if (!value.is_known()) {
        throw bad_input(
            "--parts with --only needs Grundy values, and {} has none, since play can "
            "go on for ever",
            name());
      }
      const auto place = static_cast<std::size_t>(count::place_in_histogram(value.value));
      if (place >= histogram.size()) {
        memory_.resize(2.0 * static_cast<double>((place + 1) * sizeof(Integer)));
        histogram.resize(place + 1);
      }
      histogram[place] += 1;
    };
    visit_every_cell(add_value);
    return count::spectrum_of(std::move(histogram), budget_);
  }

  void visit_every_cell(FunctionRef<void(const Position&)> visit) {
    const Integer volume = sheet_.window.volume();
    if (volume > most_cells_to_visit) {
      throw over_limit("this table needs a step for each of its {} cells; narrow the ranges{}",
                       shortened(volume),
                       table_.shortfall.empty() ? shortcut_.obstacle() : "\n" + table_.shortfall);
    }
    std::uint64_t done = 0;
    sheet_.window.for_each([&](const Position& cell) {
      budget_.set_progress(done++, static_cast<std::uint64_t>(volume.word()));
      budget_.tick(steps_for_a_cell);
      if (sheet_.is_whole || evaluator_.in_range(cell)) visit(cell);
      return Next::proceed;
    });
  }

  bool is_chosen(const Position& cell) {
    const auto holds = [&](const rules::Expr& test) {
      return !test || evaluator_.value(test, cell) != 0;
    };
    return holds(filter_.ties) && holds(filter_.where);
  }

  void add(const Position& cell, Outcome outcome) {
    const bool may_belong = request_.only && outcome == Outcome::unknown;
    if (request_.only && outcome != request_.only && !may_belong) return;
    if (!is_chosen(cell)) return;
    const Integer term = filter_.total ? evaluator_.value(filter_.total, cell) : 1;
    if (may_belong && !(lists_rows(request_) && request_.lists_doubtful)) {
      table_.unknown_cells += term != 0 ? 1 : 0;
    } else if (lists_rows(request_)) {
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
  rules::Rules rules_;  // With the variables of `filter_`.
  Filter filter_;
  rules::Evaluator evaluator_;
  Shortcut shortcut_;
  Reservation memory_;
  search::Solution* solution_ = nullptr;
  Table table_;
  Integer sum_;
};

void require_meaning(const TableOptions& request) {
  if (request.only == Outcome::unknown) throw bad_input("a table can keep only a known outcome");
  if (request.parts && *request.parts < 1) throw bad_input("--parts must be at least 1");
  if (request.parts && request.total) {
    throw bad_input("--parts counts sums of positions, so it takes no --total");
  }
  if (request.unordered && !request.parts) throw bad_input("--unordered needs --parts");
  if (request.modulus && *request.modulus < 1) throw bad_input("--mod must be at least 1");
  if (request.modulus && lists_rows(request)) {
    throw bad_input("--mod needs --count, --total or --parts");
  }
}

Table with_sum_reduced(Table table, const TableOptions& request) {
  if (request.modulus) (Integer(table.sum) % Integer(*request.modulus)).copy_to(table.sum);
  return table;
}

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
  require_meaning(request);
  const Integer cells = ranges.cell_count();
  const std::string what = fmt::format("a table of {} positions", shortened(cells));
  if (lists_rows(request)) {
    if (!cells.is_word()) throw over_limit("{} is too large to list; narrow the ranges", what);
    if (!request.only && !request.where && !ranges.ties) {
      const Reservation must_fit(budget, what, cells.to_double() * sizeof(Row));
    }
  }

  Table table;
  const Integer sheets = ranges.parameter_set_count();
  Shortcut all_at_once(solver.engine(), sheets * cells_for_a_sheet);
  const auto add_up = [&](Budget& own) {
    add_up_all_sheets(solver, ranges, request, own).copy_to(table.sum);
  };
  if (sheets > 1 && !lists_rows(request) && !is_of_sums(request) &&
      all_at_once.take(budget, add_up)) {
    return with_sum_reduced(std::move(table), request);
  }
  require_few_sheets(ranges, all_at_once.obstacle());

  std::size_t first_short_sheet = -1;
  std::mutex merging;
  Reservation memory(budget, what);
  for_each_sheet(solver, ranges, budget, [&](const Sheet& sheet, Budget& own) {
    Table part = SheetTable(ranges, request, sheet, solver.engine(), own).run();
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
  return with_sum_reduced(std::move(table), request);
}

}  // namespace whowins::solve
