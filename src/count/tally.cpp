// Each pass of the loops becomes a point, followed by its state. A linear solution cuts that set
// down, a period sorts its points into bins by their rows, and an automaton reads their digits.
// Only the solution is used, never the moves. Tested in tests/count/table_test.cpp.
#include "count/tally.hpp"

#include <numeric>

#include "core/error.hpp"
#include "count/polytope.hpp"

namespace whowins::count {
namespace {

using check::AutomaticSolution;
using check::Conjunction;
using check::IntegerSet;
using check::LinearSolution;
using check::PeriodicTable;
using rules::Expr;
using rules::Op;

/// A weight, as a form in a region's variables, and multiples of terms that are not so plain.
struct Weight {
  Affine form{};
  std::vector<std::pair<Integer, Expr>> others{};

  void add(const Expr& expr, const Integer& factor, const std::vector<rules::Slot>& slots) {
    const std::vector<Expr>& operands = expr->operands;
    const auto slot = std::find(slots.rbegin(), slots.rend(), expr->slot);
    if (is_number(expr)) {
      form.constant += factor * expr->value;
    } else if (expr->op == Op::variable && slot != slots.rend()) {
      form = form + term(slots.rend() - slot - 1, factor);
    } else if (expr->op == Op::negate) {
      add(operands[0], -factor, slots);
    } else if (expr->op == Op::add || expr->op == Op::subtract) {
      add(operands[0], factor, slots);
      add(operands[1], expr->op == Op::add ? factor : -factor, slots);
    } else if (expr->op == Op::multiply && std::ranges::any_of(operands, rules::is_number)) {
      const std::size_t known = is_number(operands[0]) ? 0 : 1;
      add(operands[1 - known], factor * operands[known]->value, slots);
    } else {
      others.emplace_back(factor, expr);
    }
  }
};

template <typename Solution>
const Solution* solution_in(const Asked& asked) {
  return std::get_if<Solution>(&asked.proof.checked().certificate().solution);
}

Error no_way_to_count(const Asked& asked) {
  return over_limit("a proof by the {} method gives no counts", asked.proof.method());
}

// From here on, a region's points have their states after the loops' variables.

std::vector<rules::Slot> slots_of_states(const Region& states, const Asked& asked) {
  std::vector<rules::Slot> slots = states.slots();
  for (const rules::Declaration& name : asked.proof.subject().over_states().coordinates)
    slots.push_back(name.slot);
  return slots;
}

Region part_by_formulas(const Region& states, const Asked& asked, const LinearSolution& solution,
                        Outcome outcome) {
  const check::Formulas& formulas = asked.proof.labels().formulas().value();
  const std::vector<rules::Slot> slots = slots_of_states(states, asked);
  IntegerSet open = states.points();
  IntegerSet part = open.none();
  if (formulas.grundy) {
    const Expr test = rules::make(outcome == Outcome::lose ? Op::equal : Op::not_equal,
                                  {formulas.grundy, rules::number(0)});
    return states.at(outcome == Outcome::draw ? part : read_condition(test, slots, open));
  }
  for (std::size_t i = 0; i < solution.cases.size(); ++i) {
    for (const Expr& condition : formulas.cases[i]) {
      const IntegerSet holds = read_condition(condition, slots, open);
      if (solution.cases[i].outcome == outcome) part = part | holds;
      open = (open - holds).simplified();
    }
  }
  return states.at((solution.otherwise == outcome ? part | open : part).simplified());
}

/// Adds to the sum for the bin of each point's label.
void add_by_labels(const Region& states, const Affine& weight, const PeriodicTable& table,
                   FunctionRef<std::int32_t(PeriodicTable::Label)> bin_of,
                   std::vector<Integer>& sums) {
  const check::Strip& strip = table.strip;
  const std::size_t first = states.slots().size();
  const std::int64_t phases = strip.phases();
  const std::vector<Conjunction> pieces = states.pieces();
  Bins bins{strip.row_form(first), table.start, std::vector<std::int32_t>(table.rows())};
  for (std::int64_t phase = 0; phase < phases; ++phase) {
    states.budget().tick(table.rows());
    for (std::int64_t row = 0; row < table.rows(); ++row) {
      const PeriodicTable::Label label = table.labels[row * phases + phase];
      bins.by_row[row] = label == PeriodicTable::outside ? Bins::none : bin_of(label);
    }
    if (std::ranges::max(bins.by_row) == Bins::none) continue;
    const Position position = strip.position_at(phase);
    for (Conjunction piece : pieces) {
      for (std::size_t i = 0; i < position.size(); ++i) {
        if (i != strip.heap) piece.zero.push_back(term(first + i, -1, position[i]));
      }
      add_up(piece, states.points().variables(), weight, bins, sums, states.budget());
    }
  }
}

/// Where the automaton reads a Grundy value, that is the last variable.
Tracks tracks_for(const Region& states, const AutomaticSolution& solution,
                  const automata::Automaton& automaton) {
  Tracks tracks = tracks_of(states, automaton.numeration());
  tracks.automaton = &automaton;
  for (const Integer& origin : solution.origin)
    tracks.lowest[tracks.kept.emplace_back(states.slots().size() + tracks.kept.size())] = origin;
  if (solution.grundy) tracks.kept.push_back(tracks.lowest.size() - 1);
  return tracks;
}

/// With a new last variable that takes each value from 0 to `most`.
Region with_values_up_to(const Region& region, const Integer& most) {
  const std::size_t last = region.points().variables();
  return region.at(region.points().with_free(last, 1).where(
      {.non_negative = {term(last), term(last, -1, most)}}));
}

Portion members_of(const Region& states, const Affine& weight, const AutomaticSolution& solution,
                   const automata::Automaton& automaton, const Integer& most_grundy = 0) {
  const Region read = solution.grundy ? with_values_up_to(states, most_grundy) : states;
  return {read, weight, tracks_for(read, solution, automaton)};
}

void by_automata(const Portion& all, const AutomaticSolution& solution, Outcome outcome,
                 PortionVisitor visit) {
  const auto add = [&](const automata::Automaton& automaton) {
    const Affine weight = (outcome == Outcome::win ? -1 : 1) * all.weight;
    if (!automaton.is_empty()) visit(members_of(all.region, weight, solution, automaton));
  };
  if (outcome == Outcome::win) visit(all);
  if (outcome != Outcome::draw) add(solution.main());
  if (outcome != Outcome::lose && !solution.grundy) add(*solution.drawn);
}

/// The number of points whose last variable lies between two values.
Integer count_between(const std::vector<Conjunction>& pieces, std::size_t last, const Integer& low,
                      const Integer& high, Budget& budget) {
  std::vector<Integer> count(1);
  for (Conjunction piece : pieces) {
    piece.non_negative.insert(piece.non_negative.end(),
                              {term(last, 1, -low), term(last, -1, high)});
    add_up(piece, last + 1, Affine::number(1), Bins(), count, budget);
  }
  return count[0];
}

/// For a histogram that is level but for a few steps. By Cauchy and Schwarz, it is level along a
/// stretch just where the pairs of points with one value are as few as they can be.
Spectrum spectrum_by_steps(const Region& valued, const Integer& most, Budget& budget) {
  constexpr std::size_t most_steps = 16;
  const IntegerSet& points = valued.points();
  const check::SetContext::Watch watch(*points.context(), budget);
  const std::size_t value = points.variables() - 1;
  const std::vector<Conjunction> singles = valued.pieces();
  const std::vector<Conjunction> pairs =
      valued.at(points.with_free(0, value) & points.with_free(value, value)).pieces();
  std::vector<Conjunction> stretches;
  std::vector<Integer> heights;
  for (Integer first = 0; first <= most;) {
    if (heights.size() == most_steps) throw OutOfSteps("the histogram has many steps");
    Integer last = first;
    for (Integer beyond = most + 1; last + 1 < beyond;) {
      const Integer middle = (last + beyond) / 2;
      const Integer count = count_between(singles, value, first, middle, budget);
      const Integer pair_count = count_between(pairs, 2 * value, first, middle, budget);
      (pair_count * (middle - first + 1) == count * count ? last : beyond) = middle;
    }
    stretches.push_back({.non_negative = {term(0, 1, -first), term(0, -1, last)}});
    heights.push_back(count_between(singles, value, first, first, budget));
    first = last + 1;
  }
  return spectrum_of(stretches, {automata::Numeration::base(2), {0}, {most}, {0}}, 0, budget,
                     heights);
}

Spectrum spectrum_by_formula(const Region& states, const Asked& asked) {
  Budget& budget = states.budget();
  const std::size_t value = states.points().variables();
  const Region valued = states.at(read_values({asked.proof.labels().formulas()->grundy}, {},
                                              slots_of_states(states, asked), states.points()));
  Tracks tracks = tracks_of(valued, automata::Numeration::base(2));
  tracks.lowest[value] = 0;
  tracks.kept = {value};
  const Integer most = tracks.highest[value];
  const std::vector<Conjunction> pieces = valued.pieces();
  // Two ways need no place for each value. Each may cost about what that would.
  constexpr std::int64_t steps_for_a_value = 1000;
  for (const bool by_steps : {true, false}) {
    try {
      Budget brief = budget.with_steps(
          std::min<Integer>(most * steps_for_a_value, Budget::steps_in_a_second).word());
      return by_steps ? spectrum_by_steps(valued, most, brief)
                      : spectrum_of(pieces, tracks, value, brief);
    } catch (const OutOfSteps&) {
      budget.check();
    }
  }
  Bins bins{term(value), 0, std::vector<std::int32_t>(place_in_histogram(most) + 1)};
  std::iota(bins.by_row.begin(), bins.by_row.end(), 0);
  std::vector<Integer> histogram(bins.by_row.size());
  for (const Conjunction& piece : pieces)
    add_up(piece, value + 1, Affine::number(1), bins, histogram, budget);
  return spectrum_of(std::move(histogram), budget);
}

Spectrum spectrum_by_automaton(const Region& states, const AutomaticSolution& solution) {
  Budget& budget = states.budget();
  const Affine one = Affine::number(1);
  const Integer positions = Portion{states, one}.total();
  const auto count_up_to = [&](const Integer& most) {
    return members_of(states, one, solution, *solution.grundy, most).total();
  };
  Integer limit = 2;
  while (count_up_to(limit - 1) < positions) limit *= limit;
  if (solution.grundy->numeration() == automata::Numeration::base(2)) {
    const Region read = with_values_up_to(states, limit - 1);
    return spectrum_of(read.pieces(), tracks_for(read, solution, *solution.grundy),
                       states.points().variables(), budget);
  }
  if (limit > most_grundy_values) {
    throw over_limit("the Grundy values are too many to count one by one");
  }
  std::vector<Integer> histogram;
  for (Integer counted; counted < positions; counted += histogram.back()) {
    histogram.push_back(count_up_to(std::ssize(histogram)) - counted);
  }
  return spectrum_of(std::move(histogram), budget);
}

}  // namespace

Asked Asked::about(const proof::Proof& proof, const rules::Rules& bound,
                   const std::vector<Expr>& position) {
  Asked asked{proof, {}};
  for (const rules::Declaration& symbolic : proof.subject().rules().parameters)
    asked.state.push_back(substitute(rules::variable(symbolic.slot), bound.parameter_values));
  asked.state.insert(asked.state.end(), position.begin(), position.end());
  return asked;
}

Tracks tracks_of(const Region& region, automata::Numeration numeration) {
  Tracks tracks{numeration};
  for (std::size_t i = 0; i < region.points().variables(); ++i) {
    tracks.lowest.push_back(region.points().lowest(i).value());
    tracks.highest.push_back(region.points().highest(i).value());
  }
  return tracks;
}

Integer Portion::total() const {
  std::vector<Integer> sum(1);
  if (table != nullptr) {
    const auto bin_of = [&](PeriodicTable::Label label) {
      return table->outcome_of(label) == outcome ? 0 : Bins::none;
    };
    add_by_labels(region, weight, *table, bin_of, sum);
    return sum[0];
  }
  for (const Conjunction& piece : region.pieces()) {
    if (tracks) {
      DigitWalk walk(piece, *tracks, weight, region.budget());
      sum[0] += add_up(walk);
    } else {
      add_up(piece, region.points().variables(), weight, Bins(), sum, region.budget());
    }
  }
  return sum[0];
}

void for_each_portion(const Region& region, const Expr& weight, PortionVisitor visit) {
  if (region.points().is_empty()) return;
  Weight terms;
  terms.add(weight, 1, region.slots());
  for (const auto& [factor, other] : terms.others) {
    const Region wider = region.with({other});
    if (factor != 0) visit({wider, term(region.points().variables(), factor)});
  }
  if (terms.form != Affine()) visit({region, terms.form});
}

void for_each_portion(const Region& region, const Expr& weight, const Asked& asked, Outcome outcome,
                      PortionVisitor visit) {
  const Region states = region.with(asked.state);
  if (const auto* linear = solution_in<LinearSolution>(asked)) {
    return for_each_portion(part_by_formulas(states, asked, *linear, outcome), weight, visit);
  }
  for_each_portion(states, weight, [&](const Portion& all) {
    if (const auto* automatic = solution_in<AutomaticSolution>(asked)) {
      return by_automata(all, *automatic, outcome, visit);
    }
    const auto* table = solution_in<PeriodicTable>(asked);
    if (table == nullptr) throw no_way_to_count(asked);
    visit({all.region, all.weight, std::nullopt, table, outcome});
  });
}

Integer total(const Region& region, const Expr& weight) {
  Integer sum;
  for_each_portion(region, weight, [&](const Portion& portion) { sum += portion.total(); });
  return sum;
}

Integer total(const Region& region, const Expr& weight, const Asked& asked, Outcome outcome) {
  Integer sum;
  for_each_portion(region, weight, asked, outcome,
                   [&](const Portion& portion) { sum += portion.total(); });
  return sum;
}

Spectrum spectrum_of(const Region& region, const Asked& asked) {
  if (region.points().is_empty()) return spectrum_of({}, region.budget());
  const Region states = region.with(asked.state);
  if (solution_in<LinearSolution>(asked) != nullptr) return spectrum_by_formula(states, asked);
  if (const auto* automatic = solution_in<AutomaticSolution>(asked)) {
    return spectrum_by_automaton(states, *automatic);
  }
  const auto* table = solution_in<PeriodicTable>(asked);
  if (table == nullptr) throw no_way_to_count(asked);
  std::vector<Integer> histogram(std::ranges::max(table->labels) + 1);
  add_by_labels(
      states, Affine::number(1), *table, [](PeriodicTable::Label label) { return label; },
      histogram);
  return spectrum_of(std::move(histogram), region.budget());
}

}  // namespace whowins::count
