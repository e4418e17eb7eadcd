// Halving, dividing, trading items and stopping at a win reach few positions, for reasons that are
// hard to read from the rules. So the rules are played, on the inputs that are likely to be the
// worst: the largest, with their numbers random, highest, lowest and most divisible.
#include "emit/walk.hpp"
#include "problem/lines.hpp"
#include "rules/bind_values.hpp"
#include "shape/obstacle.hpp"
#include "solve/start.hpp"
#include "stress/inputs.hpp"

namespace whowins::emit {
namespace {

using rules::Field;
using stress::Style;

/// In the last, the numbers are then lowered to the most divisible.
constexpr std::array first_styles{Style::full, Style::highest, Style::lowest, Style::highest};

/// The model as a problem that `problem::Names` can read: all that is read is a parameter.
rules::Rules playable(const Model& model) {
  rules::Problem problem = model.problem;
  problem.method.reset();
  for (auto* fields : {&problem.header, &problem.each_case}) {
    for (Field& field : *fields) {
      if (field.role != Field::Role::skipped) field.role = Field::Role::parameter;
    }
  }
  rules::Rules rules = model.rules;
  rules.problem = std::make_shared<const rules::Problem>(std::move(problem));
  return rules;
}

Datum most_divisible_below(const Datum& value, std::map<Datum, Datum>& known) {
  if (value.is_list()) {
    std::vector<Datum> items;
    items.reserve(value.size());
    for (const Datum& item : value.items()) items.push_back(most_divisible_below(item, known));
    return Datum(std::move(items));
  }
  constexpr std::size_t most_searches = 100;
  if (const auto found = known.find(value); found != known.end()) return found->second;
  if (value.number() < 2 || known.size() == most_searches) return value;
  return known[value] = most_divisible(value.number()).first;
}

std::optional<stress::ValidInput> input_for(unsigned round, stress::InputMaker& maker,
                                            Budget& budget) {
  stress::Random random(round);
  if (round == 0) return maker.largest(random, budget);
  std::vector reaches(maker.fields().size(), stress::InputMaker::unlimited());
  const Style style = round < first_styles.size() ? first_styles[round] : Style::varied;
  auto input = maker.draw(reaches, stress::InputMaker::most_items, style, random, budget);
  if (!input || round + 1 != first_styles.size()) return input;
  std::map<Datum, Datum> known;
  for (const stress::Demands& field : maker.fields()) {
    if (field.is_size || field.is_count || field.declared().is_text) continue;
    for (problem::Record& record :
         field.is_in_header ? std::span(&input->values.header, 1) : std::span(input->values.cases))
      record.values[field.place] = most_divisible_below(record.values[field.place], known);
  }
  return maker.fitted(input->values, budget);
}

class Trial {
 public:
  Trial(const Model& model, bool stops_at_a_win, const Budget& budget)
      : model_(model), stops_at_a_win_(stops_at_a_win), budget_(budget) {
    names_.evaluator.consult(
        [this](const rules::Node& node, std::span<const Datum> at) { return result(node, at); });
  }

  /// Where the cases are games of their own, the first ones stand for all.
  Census run(const problem::Input& input) {
    const bool is_one_game = model_.is_one_game();
    const std::int64_t enough = budget_.steps_left() / 8 * 7;
    names_.set_all(rules_.problem->header, input.header);
    std::size_t done = 0;
    for (; done < input.cases.size() && (is_one_game || budget_.steps_left() > enough); ++done) {
      names_.begin_case();
      names_.set_all(rules_.problem->each_case, input.cases[done]);
      if (!walk_ || !is_one_game) begin_game();
      if (rules_.start) start_ = outcome_of_start();
      lines_of_case(*rules_.problem, names_, budget_);
      if (done == 0) walk_->add_samples();
    }
    const double scale = static_cast<double>(input.cases.size()) / static_cast<double>(done);
    for (double* total : {&census_.searches, &census_.positions, &census_.moves, &census_.lookups})
      *total *= scale;
    return census_;
  }

 private:
  void begin_game() {
    std::map<Slot, Datum> values;
    for (const Declaration& name : rules_.parameters) values[name.slot] = names_.value(name.slot);
    walk_.emplace(bind_values(rules_, std::move(values), budget_), stops_at_a_win_, census_,
                  budget_);
  }

  Outcome outcome_of_start() {
    rules::MoveRule rule = *rules_.start;
    rule.change_expressions([&](const Expr& expr) { return names_.prepared(expr); });
    Outcome outcome = Outcome::lose;
    names_.evaluator.for_each_choice(rule.clauses, [&] {
      for (const std::vector<Expr>& part : rule.parts) {
        std::vector<Datum> values;
        values.reserve(part.size());
        for (const Expr& value : part) values.push_back(names_.evaluator.datum(value));
        outcome = outcome_at(values);
      }
      return Next::proceed;
    });
    return outcome;
  }

  Outcome outcome_at(std::span<const Datum> values) {
    return walk_->from(rules::pack(values.first(rules_.coordinates.size()), rules_));
  }

  /// Only outcomes are found, so an output that goes by other results may ask about less.
  Datum result(const rules::Node& node, std::span<const Datum> at) {
    const Outcome outcome = at.empty() ? start_ : outcome_at(at);
    if (node.op == Op::winner) return Datum::of_text(to_string(outcome));
    return Integer((node.op == Op::wins && outcome == Outcome::win) ||
                   (node.op == Op::loses && outcome == Outcome::lose));
  }

  const Model& model_;
  bool stops_at_a_win_;
  Budget budget_;
  rules::Rules rules_ = playable(model_);
  problem::Names names_{rules_, budget_};
  Census census_;
  std::optional<Walk> walk_;
  Outcome start_ = Outcome::lose;
};

}  // namespace

std::optional<Census> census_by_trial(const Model& model, bool stops_at_a_win, Budget& budget) {
  constexpr unsigned most_rounds = 40;
  constexpr std::int64_t for_a_round = 3 * Budget::steps_in_a_second;
  Budget all = budget.with_steps(2 * for_a_round);
  const std::int64_t before = all.steps_spent();
  stress::InputMaker maker(model.written);
  std::optional<Census> most;
  for (unsigned round = 0; round < most_rounds; ++round) {
    if (all.steps_spent() - before > for_a_round / (round < first_styles.size() ? 3 : 12)) break;
    try {
      const auto input = input_for(round, maker, all);
      if (!input) continue;
      Census census = Trial(model, stops_at_a_win, all.with_steps(for_a_round)).run(input->values);
      const double held = std::max(census.held, most ? most->held : 0);
      const double waiting = std::max(census.waiting, most ? most->waiting : 0);
      if (!most || census.moves > most->moves) most = std::move(census);
      most->held = held;
      most->waiting = waiting;
    } catch (const shape::Obstacle&) {
      return std::nullopt;
    } catch (const Error& error) {
      budget.check();
      // The rules may fail on an input that the statement rules out and the file does not.
      if (error.kind() != Error::Kind::bad_input) return std::nullopt;
    }
  }
  return most;
}

}  // namespace whowins::emit
