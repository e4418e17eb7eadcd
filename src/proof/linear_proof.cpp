// A linear proof is a solution written in the rule language. The checker reads it as Presburger
// sets, as it reads the rules, and tests the conditions of linear_conditions.hpp. The evidence that
// a win is really reached is one of three: the layers, a ranking of the whole game, or a rank that
// the winner lowers. For remainders by parameters, see symbolic_period.cpp. Tested in
// tests/proof/soundness_test.cpp.

#include "proof/linear_proof.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "proof/cpp_expression.hpp"
#include "proof/linear_conditions.hpp"
#include "proof/symbolic_period.hpp"

namespace whowins::proof {
namespace {

using shape::IntegerSet;
using Watch = shape::SetContext::Watch;

constexpr int most_turns = 1000;

class LinearProof : public Proof {
 public:
  LinearProof(const SharedSubject& subject, LinearSolution solution)
      : Proof(subject), solution_(std::move(solution)) {}

  [[nodiscard]] std::string_view method() const override { return "linear"; }
  [[nodiscard]] Value value() const override {
    return solution_.grundy.empty() ? Value::outcome : Value::grundy;
  }
  [[nodiscard]] std::string statement() const override { return statement_of(solution_); }

  [[nodiscard]] Json to_json() const override {
    if (value() == Value::grundy) return {{"grundy", solution_.grundy}};
    Json body{{"cases", Json::array()}};
    for (const LinearSolution::Case& one : solution_.cases) {
      Json entry{{"outcome", to_string(one.outcome)}};
      if (one.turns) entry["turns"] = *one.turns;
      entry["where"] = one.where;
      body["cases"].push_back(std::move(entry));
    }
    if (solution_.otherwise != Outcome::unknown) body["otherwise"] = to_string(solution_.otherwise);
    if (!solution_.rank.empty()) body["rank"] = solution_.rank;
    return body;
  }

  void check(Budget& budget) override {
    game_ = &subject().linear(budget);
    if (!game_->splits.empty()) throw Rejected("a linear proof cannot follow a split");
    const Watch watch(game_->context(), budget);
    std::vector<rules::Expr> formulas;
    if (value() == Value::grundy) formulas.push_back(grundy_ = parse(solution_.grundy));
    for (const LinearSolution::Case& one : solution_.cases) {
      std::vector<rules::Expr>& conditions = conditions_.emplace_back();
      for (const std::string& text : one.where) conditions.push_back(parse(text));
      formulas.insert(formulas.end(), conditions.begin(), conditions.end());
    }
    region_ = game_->domain;
    if (solution_.has_layers()) return check_layers();
    try {
      read_formulas();
    } catch (const shape::NotLinear&) {
      deciding_ = deciding_states(*game_, subject().rules(), formulas);
      if (!deciding_ || !solution_.rank.empty()) throw;
      const IntegerSet moves =
          game_->moves & deciding_->with_free(game_->width(), game_->coordinates);
      region_ = (*deciding_ | moves.without(game_->parameters, game_->coordinates)).simplified();
      read_formulas();
    }
    if (value() == Value::grundy) return check_grundy(budget);
    check_outcomes(budget);
  }

  Verdict verdict(const State& state, Budget& budget) override {
    if (value() == Value::grundy) {
      Integer grundy = subject().value(grundy_, state, budget);
      return {.outcome = grundy == 0 ? Outcome::lose : Outcome::win,
              .grundy = Measure::of(std::move(grundy))};
    }
    Verdict found{.outcome = solution_.otherwise};
    const auto holds = [&](const rules::Expr& test) {
      return subject().value(test, state, budget) != 0;
    };
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      if (std::none_of(conditions_[i].begin(), conditions_[i].end(), holds)) continue;
      found.outcome = solution_.cases[i].outcome;
      if (solution_.cases[i].turns) found.turns = Measure::of(*solution_.cases[i].turns);
      break;
    }
    if (found.outcome == Outcome::draw) {
      found.turns = game_->over_drawn.contains(state) ? Measure::of(0) : Measure::none();
    }
    return found;
  }

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && value() != Value::grundy) return false;
    const Watch watch(game_->context(), budget);
    focus_on(from);
    IntegerSet targets = game_->moves.after(from);
    if (goal.grundy) {
      const std::size_t own = game_->coordinates;
      targets = targets & at_parameters(values_, from)
                              .where({.zero = {shape::term(own, -1, *goal.grundy)}})
                              .without(own, 1);
    } else if (goal.outcome == Outcome::lose) {
      targets = targets & at_parameters(lost_, from);
    } else if (goal.outcome == Outcome::draw) {
      targets = targets - at_parameters(lost_, from) - at_parameters(won_, from);
    } else {
      targets = targets & at_parameters(won_, from);
    }
    targets.for_each_point([&](const Position& target) { return visit({target}); });
    return true;
  }

  std::optional<Parts> best_move(const State& from, Budget& budget) override {
    if (layers_.empty() && solution_.rank.empty()) return std::nullopt;
    const Watch watch(game_->context(), budget);
    const Verdict here = verdict(from, budget);
    const IntegerSet targets = game_->moves.after(from);
    std::optional<Position> best;
    if (here.turns.is_known() && here.turns.value > 0) {
      const Layer& before = layers_[static_cast<std::size_t>(here.turns.value.word()) - 1];
      const bool wins = here.outcome == Outcome::win;
      best = (targets & at_parameters(wins ? before.lost : before.won, from)).any_point();
    } else if (!solution_.rank.empty() && here.outcome == Outcome::win) {
      const std::size_t own = game_->coordinates;
      const IntegerSet ranked = targets.with_free(own, 1) & at_parameters(values_, from);
      if (const auto least = ranked.lowest(own)) {
        best = ranked.where({.zero = {shape::term(own, -1, *least)}}).without(own, 1).any_point();
      }
    }
    if (!best) return std::nullopt;
    return Parts{*best};
  }

  Anatomy anatomy(Budget& /*budget*/) override {
    if (layers_.empty()) return {.regions = {lost_, won_}};
    Anatomy parts;
    for (const Layer& layer : layers_) {
      parts.regions.insert(parts.regions.end(), {layer.lost, layer.won});
    }
    return parts;
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& budget) override {
    constexpr std::uint64_t operations = 5'000'000;
    shape::Conjunction box;
    for (std::size_t i = 0; i < lowest.size(); ++i) {
      box.non_negative.push_back(shape::term(i, 1, -lowest[i]));
      box.non_negative.push_back(shape::term(i, -1, highest[i]));
    }
    try {
      const Watch watch(game_->context(), budget, operations);
      focus_on(lowest);
      if (outcome == Outcome::lose) return lost_.where(box).count();
      if (outcome == Outcome::win) return won_.where(box).count();
      return game_->domain.where(box).count() - (lost_ | won_).where(box).count();
    } catch (const OutOfSteps&) {
      budget.check();
      return std::nullopt;
    }
  }

  [[nodiscard]] std::string to_cpp() const override {
    const CppExpressions cpp(subject().rules());
    if (value() == Value::grundy) {
      return fmt::format("Int grundy_of(const State& s) {{\n{}  return Exact({}).value;\n}}\n",
                         cpp.declarations(), cpp.text(grundy_));
    }
    std::string body = cpp.declarations();
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      for (const rules::Expr& condition : conditions_[i]) {
        body += fmt::format("  if ({}) return Outcome::{};\n", cpp.condition(condition),
                            to_string(solution_.cases[i].outcome));
      }
    }
    return fmt::format("Outcome outcome_of(const State& s) {{\n{}  return Outcome::{};\n}}\n", body,
                       to_string(solution_.has_layers() ? Outcome::draw : solution_.otherwise));
  }

 private:
  /// A comment or a control character could make the statement seem to say something else.
  rules::Expr parse(const std::string& text) {
    const auto is_plain = [](char c) { return ' ' <= c && c <= '~' && c != '#'; };
    if (!std::all_of(text.begin(), text.end(), is_plain)) {
      throw Rejected(quote(text) + " is not a plain expression");
    }
    return subject().parse(text, "certificate");
  }

  [[nodiscard]] IntegerSet at_parameters(const IntegerSet& states, const State& state) const {
    return states.after({state.begin(), state.begin() + std::ssize(subject().rules().parameters)});
  }

  /// The part of `open` that the case at `index` claims, which then leaves `open`.
  IntegerSet take_case(std::size_t index, IntegerSet& open) const {
    IntegerSet holds = open.none();
    for (const rules::Expr& condition : conditions_[index]) {
      holds = holds | shape::read_condition(condition, game_->slots, region_);
    }
    const IntegerSet taken = holds & open;
    open = (open - holds).simplified();
    return taken.simplified();
  }

  /// Reads the outcomes, and any Grundy values, in `region_`.
  void read_formulas() {
    if (value() == Value::grundy) {
      const std::size_t own = game_->width();
      values_ = shape::read_values({grundy_}, {}, game_->slots, region_);
      lost_ = values_.where({.zero = {shape::term(own)}}).without(own, 1);
      won_ = values_.where({.non_negative = {shape::term(own, 1, -1)}}).without(own, 1);
      return;
    }
    IntegerSet open = region_;
    drawn_ = lost_ = won_ = open.none();
    const auto add = [&](Outcome outcome, const IntegerSet& states) {
      IntegerSet& all = outcome == Outcome::lose ? lost_ : outcome == Outcome::win ? won_ : drawn_;
      all = all | states;
    };
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      if (solution_.cases[i].turns) throw Rejected("only a solution by layers has turns");
      add(solution_.cases[i].outcome, take_case(i, open));
    }
    add(solution_.otherwise, open);
  }

  /// A remainder by parameters is linear everywhere only once they have values: those of `state`.
  void focus_on(const State& state) {
    if (!deciding_) return;
    shape::Conjunction fixed;
    for (std::size_t i = 0; i < game_->parameters; ++i) {
      fixed.zero.push_back(shape::term(i, -1, state[i]));
    }
    region_ = game_->domain.where(fixed);
    read_formulas();
  }

  void require_none(IntegerSet faults, std::string_view what) const {
    if (deciding_) faults = faults & *deciding_;
    if (faults.is_empty()) return;
    const std::optional<State> where = faults.smallest_point();
    throw Rejected(fmt::format("{} at {}", what, subject().describe(where.value())), where);
  }

  void check_grundy(Budget& budget) {
    if (const auto why = subject().rules().why_no_grundy()) {
      throw Rejected("there are no Grundy values: " + *why);
    }
    require_none(grundy_faults(*game_, values_), "the Grundy value does not follow from the moves");
    if (!subject().always_ends(budget)) throw Rejected("it is not shown that play always ends");
  }

  void check_outcomes(Budget& budget) {
    require_none(outcome_faults(*game_, lost_, drawn_),
                 "the outcome does not follow from the moves");
    if (!solution_.rank.empty()) {
      values_ = game_->graph(parse(solution_.rank)) & lost_.with_free(game_->width(), 1);
      require_none(rank_faults(*game_, values_), "the winner cannot lower the rank");
    } else if (!subject().always_ends(budget)) {
      throw Rejected("it is not shown that play always ends, or that the winner can end it");
    }
  }

  void check_layers() {
    if (!solution_.rank.empty()) throw Rejected("a solution by layers has no rank");
    IntegerSet open = game_->domain;
    lost_ = won_ = open.none();
    std::size_t next = 0;
    Layer layer{.won = game_->over_won, .lost = game_->over_lost};
    for (int turns = 0; !layer.is_empty(); ++turns) {
      Layer claimed{open.none(), open.none()};
      for (; next < conditions_.size() && solution_.cases[next].turns == turns; ++next) {
        const Outcome outcome = solution_.cases[next].outcome;
        if (outcome == Outcome::draw) throw Rejected("a layer holds no draws");
        IntegerSet& states = outcome == Outcome::win ? claimed.won : claimed.lost;
        states = states | take_case(next, open);
      }
      require_none((claimed.won - layer.won) | (layer.won - claimed.won) |
                       (claimed.lost - layer.lost) | (layer.lost - claimed.lost),
                   fmt::format("layer {} is wrong", turns));
      won_ = won_ | claimed.won;
      lost_ = lost_ | claimed.lost;
      layer = next_layer(*game_, layers_.emplace_back(claimed), open);
    }
    if (next < conditions_.size()) throw Rejected("a case lies in no layer");
    if (solution_.otherwise == Outcome::unknown) require_none(open, "no case holds");
  }

  LinearSolution solution_;
  // The rest is what `check` has read.
  const shape::LinearGame* game_ = nullptr;
  std::vector<std::vector<rules::Expr>> conditions_;
  rules::Expr grundy_;
  /// Set where the formulas repeat by a sum of parameters: the states that need a check.
  std::optional<IntegerSet> deciding_;
  IntegerSet region_;  // Where the sets below have been read.
  IntegerSet lost_;
  IntegerSet won_;
  IntegerSet drawn_;
  IntegerSet values_;  // States followed by their Grundy values, or lost ones by their ranks.
  std::vector<Layer> layers_;
};

Outcome read_outcome(const Json& name) {
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (name == to_string(outcome)) return outcome;
  }
  throw Rejected(quote(name.dump()) + " is not an outcome");
}

}  // namespace

std::unique_ptr<Proof> make_linear_proof(const SharedSubject& subject, LinearSolution solution) {
  return std::make_unique<LinearProof>(subject, std::move(solution));
}

std::unique_ptr<Proof> read_linear_proof(const SharedSubject& subject, Value value,
                                         const Json& body, Budget& /*budget*/) {
  LinearSolution solution;
  if (value == Value::grundy) {
    solution.grundy = body.at("grundy").get<std::string>();
    return make_linear_proof(subject, std::move(solution));
  }
  for (const Json& entry : body.at("cases").get_ref<const Json::array_t&>()) {
    LinearSolution::Case& one = solution.cases.emplace_back();
    one.where = entry.at("where").get<Alternatives>();
    one.outcome = read_outcome(entry.at("outcome"));
    if (one.where.empty()) throw Rejected("a case has no condition");
    if (!entry.contains("turns")) continue;
    const Json& turns = entry["turns"];
    if (!turns.is_number_unsigned() || turns.get<std::uint64_t>() > most_turns) {
      throw Rejected(fmt::format("turns must be a whole number from 0 to {}", most_turns));
    }
    one.turns = turns.get<int>();
  }
  solution.otherwise =
      body.contains("otherwise") ? read_outcome(body["otherwise"]) : Outcome::unknown;
  solution.rank = body.value("rank", "");
  return make_linear_proof(subject, std::move(solution));
}

}  // namespace whowins::proof
