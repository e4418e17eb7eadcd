// The conditions of docs/proofs.md, stated a second time, for provers other than ours.
//
// Each is a few named predicates of one state, so that a person can read it. "Some move reaches P"
// is written out for each P, with the targets put in, and so quantifies only the rules' own loops.
// Tested in tests/present.

#include "present/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "present/formula_reader.hpp"

namespace whowins::present {
namespace {

using rules::Expr;
using rules::Op;
using Sums = std::vector<Affine>;

bool has_quantifier(const Formula& formula) {
  return std::ranges::count(formula.binders, Binder::Kind::some, &Binder::kind) > 0 ||
         std::ranges::any_of(formula.parts, has_quantifier);
}

class ConditionWriter {
 public:
  ConditionWriter(check::Subject& subject, const check::Certificate& certificate, Budget& budget)
      : subject_(subject),
        rules_(subject.over_states()),
        budget_(budget),
        reader_(rules_.variable_names, budget) {
    const auto* automatic = std::get_if<check::AutomaticSolution>(&certificate.solution);
    for (const rules::Declaration& declared : rules_.coordinates) {
      Binder& own =
          all_.state.emplace_back(Binder{.name = declared.name, .variable = state_.size()});
      if (automatic != nullptr) own.lowest = automatic->origin.at(own.variable);
      state_.push_back(reader_.some(declared.name));
    }
    write_rules();
    if (rules_.why_no_grundy() && certificate.value() == check::Value::grundy) {
      deny("There are Grundy values");
    }
    if (rules_.has_splits() &&
        (certificate.value() != check::Value::grundy || rules_.why_no_sums())) {
      deny("Splits are followed by Grundy values");
    }
    std::visit([&](const auto& solution) { write(solution); }, certificate.solution);
    if (certificate.needs_ranking()) write_ranking(certificate.ranking);
  }

  Conditions take() { return std::move(all_); }

 private:
  using Body = FunctionRef<Formula(const Sums&)>;

  static Formula call(const std::string& name, Sums state, const Sums& more = {}) {
    state.insert(state.end(), more.begin(), more.end());
    return {.kind = Formula::Kind::call, .sums = std::move(state), .name = name};
  }
  [[nodiscard]] Formula is(const std::string& name, const Sums& more = {}) const {
    return call(name, state_, more);
  }

  /// The predicate takes a state, and then numbers with these names.
  void define(const std::string& name, const std::vector<std::string>& more, std::string meaning,
              std::optional<Body> body) {
    Conditions::Predicate predicate{name, std::move(meaning), all_.state, {}};
    reader_.scope([&] {
      Sums sums;
      for (const std::string& word : more) {
        predicate.parameters.push_back({.name = word, .variable = predicate.parameters.size()});
        sums.push_back(reader_.some(word));
      }
      if (body) predicate.body = reader_.scope([&] { return (*body)(sums); });
      return Formula();
    });
    all_.predicates.push_back(std::move(predicate));
  }
  void define(const std::string& name, std::string meaning, Formula body) {
    all_.predicates.push_back({name, std::move(meaning), all_.state, std::move(body)});
  }
  void define_moves_to(const std::string& name, const std::vector<std::string>& more = {}) {
    define("to_" + name, more, "Some move reaches `" + name + "`.", [&](const Sums& sums) {
      return some_move([&](const std::vector<Sums>& parts) { return call(name, parts[0], sums); });
    });
  }

  /// No state that needs a check has the `fault`.
  void require(const std::string& meaning, Formula fault) {
    fault = is(checked_) & std::move(fault);
    if (!listed_.empty()) {
      const std::string name = fmt::format("fault_{}", all_.conditions.size() + 1);
      define(name, "This fails: " + meaning + ".", std::exchange(fault, {}));
      for (const Sums& state : listed_) fault = std::move(fault) | call(name, state);
    }
    all_.conditions.push_back({meaning + ".", std::move(fault), !listed_.empty()});
  }
  void deny(const std::string& meaning) {
    all_.conditions.push_back({meaning + ": not so here.", Formula::constant(true)});
  }

  Formula is_in_range(const Sums& state) {
    Formula inside = Formula::constant(true);
    const auto add = [&](const Expr& test) {
      const Formula holds = reader_.truth(test);
      inside = std::move(inside) & holds;
      reader_.assume(holds);
    };
    for (std::size_t i = 0; i < state.size(); ++i)
      reader_.bind(rules_.coordinates[i].slot, state[i]);
    for (std::size_t i = 0; i < state.size(); ++i) {
      if (i == subject_.rules().parameters.size())
        std::ranges::for_each(subject_.assumptions(), add);
      const rules::Declaration& declared = rules_.coordinates[i];
      const Expr self = rules::variable(declared.slot);
      if (declared.lowest) add(rules::make(Op::less_equal, {declared.lowest, self}));
      if (declared.highest) add(rules::make(Op::less_equal, {self, declared.highest}));
    }
    return inside;
  }

  Formula some_move(const rules::MoveRule& rule,
                    FunctionRef<Formula(const std::vector<Sums>&)> test) {
    return reader_.on_some_pass(rule.clauses, [&] {
      std::vector<Sums> parts;
      Formula inside = Formula::constant(true);
      for (const std::vector<Expr>& part : rule.parts) {
        Sums& target = parts.emplace_back();
        for (const Expr& coordinate : part) target.push_back(reader_.value(coordinate));
        inside = std::move(inside) & call("in_range", target);
      }
      return std::move(inside) & test(parts);
    });
  }
  Formula some_move(FunctionRef<Formula(const std::vector<Sums>&)> test) {
    return reader_.scope([&] {
      reader_.assume(is("open"));
      Formula found;
      for (const rules::MoveRule& rule : rules_.moves)
        found = std::move(found) | some_move(rule, test);
      return found;
    });
  }

  void write_rules() {
    std::vector<FormulaReader::Range> ranges;
    Formula inside;
    reader_.scope([&] {
      inside = is_in_range(state_);
      for (const Affine& one : state_) ranges.push_back(reader_.range_of(one));
      return Formula();
    });
    define("in_range", "The state lies in the declared ranges.", inside);
    // Every other predicate matters only there.
    for (std::size_t i = 0; i < ranges.size(); ++i) reader_.know(i, ranges[i]);
    Formula open = is("in_range");
    for (const rules::Ending& ending : rules_.endings) {
      Formula holds = reader_.scope([&] {
        reader_.assume(open);
        return reader_.truth(ending.condition);
      });
      const std::string name = fmt::format("ending_{}", endings_.size() + 1);
      define(name, "The game is over by this ending, and no earlier one.", std::move(holds));
      endings_.push_back(is(name));
      open = std::move(open) & !is(name);
    }
    define("open", "No ending holds.", std::move(open));
    define("can_move", "There is a move.",
           some_move([](const std::vector<Sums>&) { return Formula::constant(true); }));
    has_loops_ = has_quantifier(*all_.predicates.back().body);
    if (Formula failures = reader_.take_failures(); !failures.is(false)) {
      all_.conditions.push_back(
          {"Each calculation in the rules has a value, among the cases written.",
           std::move(failures)});
    }
  }

  void write_ranking(const std::optional<check::Ranking>& ranking) {
    Sums ranks;
    for (const std::string& text : ranking.value_or(check::Ranking())) {
      const std::optional<Affine> sum = subject_.as_sum(subject_.parse(text, "certificate"));
      if (sum) ranks.push_back(*sum);
    }
    if (!ranking || ranks.size() < ranking->size())
      return deny("Termination has a ranking by sums");
    const auto stays = [&](const std::vector<Sums>& parts) {
      Formula found;
      for (const Sums& part : parts) {
        Formula falls;
        Formula none_rose = Formula::constant(true);
        for (const Affine& rank : ranks) {
          budget_.tick(std::ssize(ranks));
          falls = std::move(falls) | (none_rose & at_most({}, rank) & below(rank.of(part), rank));
          none_rose = std::move(none_rose) & at_most(rank.of(part), rank);
        }
        found = std::move(found) | !std::move(falls);
      }
      return found;
    };
    checked_ = "in_range";
    listed_.clear();
    require("Termination: every move lowers the ranking", some_move(stays));
  }

  /// Given `lose` and `draw`.
  void write_outcomes(bool has_draws) {
    define("win", "The player to move wins.", (!is("lose")) & !is("draw"));
    define_moves_to("lose");
    if (has_draws) define_moves_to("draw");
    for (std::size_t i = 0; i < endings_.size(); ++i) {
      require(fmt::format("Where ending {} holds, the outcome is the one that it gives", i + 1),
              endings_[i] & !is(std::string(to_string(rules_.endings[i].outcome))));
    }
    require("No move leads from a lost state to a lost one", is("lose") & is("to_lose"));
    const Formula is_playing = rules_.misere ? is("can_move") : is("open");
    require("Some move leads from a won state to a lost one",
            is("win") & is_playing & !is("to_lose"));
    if (rules_.misere) require("Who cannot move wins", is("open") & is("lose") & !is("can_move"));
    if (!has_draws) return;
    require("No state is both lost and drawn", is("lose") & is("draw"));
    require("No move leads from a lost state to a drawn one", is("lose") & is("to_draw"));
    require("No move leads from a drawn state to a lost one", is("draw") & is("to_lose"));
    require("Some move leads from a drawn state to a drawn one",
            is("draw") & is("open") & !is("to_draw"));
  }

  /// Given `grundy`.
  void write_grundy_values() {
    define("to_grundy", {"g"}, "Some move reaches the value g.", [&](const Sums& g) {
      return some_move([&](const std::vector<Sums>& parts) {
        Affine rest = g[0];
        for (std::size_t i = 1; i < parts.size(); ++i) {
          const Affine own = reader_.add({.name = "own"}, {0});
          const Affine others = reader_.add({.name = "others"}, {0});
          reader_.assume(call("grundy", parts[i], {own}) & call("xor", {own, others, rest}));
          rest = others;
        }
        return call("grundy", parts[0], {rest});
      });
    });
    const auto with_value = [&](FunctionRef<Formula(const Affine&)> test) {
      return reader_.scope([&] {
        const Affine g = reader_.add({.name = "g"}, {0});
        return at_most({}, g) & is("grundy", {g}) & test(g);
      });
    };
    require("Each state has a Grundy value, of at least 0",
            !with_value([](const Affine&) { return Formula::constant(true); }));
    require("No move keeps the Grundy value",
            with_value([&](const Affine& g) { return is("to_grundy", {g}); }));
    require("Moves reach every smaller Grundy value", with_value([&](const Affine& g) {
              const Affine less = reader_.add({.name = "less"}, {0});
              return at_most({}, less) & below(less, g) & !is("to_grundy", {less});
            }));
  }

  void write(const check::AutomaticSolution& solution) {
    // Its states are not the prover's natural numbers, so it cannot call `in_range`.
    all_.conditions.push_back(
        {"No state lies below the automata's origin.", reader_.scope([&] {
           Sums state;
           Formula is_low;
           for (const Binder& own : all_.state) {
             state.push_back(reader_.some(own.name));
             is_low = std::move(is_low) | below(state.back(), {{}, solution.origin[own.variable]});
           }
           is_in_range(state);
           return is_low;
         })});
    for (std::size_t i = 0; i < state_.size(); ++i)
      reader_.bind(rules_.coordinates[i].slot, state_[i]);
    if (solution.grundy) {
      define("grundy", {"g"}, "The Grundy value is g.", std::nullopt);
      return write_grundy_values();
    }
    define("lose", {}, "The player to move loses.", std::nullopt);
    define("draw", {}, "The game is drawn.", std::nullopt);
    if (!solution.drawn) all_.predicates.back().body = Formula();
    write_outcomes(solution.drawn && !solution.drawn->is_empty());
  }

  void write(const check::PeriodicTable& table) {
    const check::Strip& strip = table.strip;
    const std::size_t width = state_.size();
    if (strip.heap >= width || strip.corner.size() != width || strip.sizes.size() != width ||
        strip.sizes[strip.heap] != 1 || std::ranges::min(strip.sizes) < 1 ||
        std::abs(strip.direction) != 1 || table.start < 0 || table.period < 1 ||
        table.labels.empty()) {
      throw Unwritable("the table does not fit the rules");
    }
    Affine row = strip.direction * (state_[strip.heap] - strip.corner[strip.heap]);
    Integer phases = 1;
    Formula inside = at_most({}, row);
    Affine phase;
    for (std::size_t i = 0; i < state_.size(); ++i) {
      if (i == strip.heap) continue;
      const Affine own = state_[i] - strip.corner[i];
      inside = std::move(inside) & at_most({}, own) & below(own, {{}, strip.sizes[i]});
      phase = strip.sizes[i] * phase + own;
      phases *= strip.sizes[i];
    }
    define("label", {"g"}, "The table holds g for the state.", [&](const Sums& g) {
      Affine late = reader_.divided(Op::remainder, row - table.start, table.period) + table.start;
      const Affine stored = table.start == 0 ? late
                                             : reader_.either(
                                                   below(row, {{}, table.start}),
                                                   [&] { return row; }, [&] { return late; });
      const Affine cell = phases * stored + phase;
      Binder labels{.kind = Binder::Kind::cases, .name = "label"};
      if (!has_loops_) labels = {.kind = Binder::Kind::cell, .name = "label", .sums = {cell}};
      for (std::int64_t i = 0; has_loops_ && i < std::ssize(table.labels); ++i) {
        if (i > 0 && table.labels[i] == table.labels[i - 1]) continue;
        reader_.charge(2);
        if (i > 0) labels.tests.push_back(below(cell, {{}, i}));
        labels.sums.push_back({{}, table.labels[i]});
      }
      return equals(reader_.add(std::move(labels), {}), g[0]);
    });
    require("The table has a cell for each state", !inside);
    if (!has_loops_) list_first_rows(table, row, phases);
    const auto holds = [&](int label) { return is("label", {{{}, label}}); };
    require("The table has a value for each state", holds(check::PeriodicTable::outside));
    if (table.value() == check::Value::grundy) {
      define("grundy", {"g"}, "The Grundy value is g.",
             [&](const Sums& g) { return is("label", g); });
      return write_grundy_values();
    }
    const auto draw = static_cast<int>(Outcome::draw);
    define("lose", "The player to move loses.", holds(static_cast<int>(Outcome::lose)));
    define("draw", "The game is drawn.", holds(draw));
    write_outcomes(std::ranges::count(table.labels, draw) > 0);
  }

  /// Provers are slow to reason about a long table, but quick to look things up in it. So where
  /// each state has a few moves, the first rows are listed, and the rest must repeat them.
  void list_first_rows(const check::PeriodicTable& table, const Affine& row,
                       const Integer& phases) {
    const check::Strip& strip = table.strip;
    const Integer rows = std::max(Integer(table.start) + table.period, Integer(table.checked_rows));
    define_move();
    require(
        "Each state past the first rows has the ending and moves of one a period before",
        at_most({{}, rows}, row) &
            differs(strip.heap, {{}, Integer(table.period) * -strip.direction}, row - table.start));
    all_.cells = table.labels;
    for (std::int64_t cell = 0; cell < rows * phases; ++cell) {
      reader_.charge(state_.size() * 4);
      Sums& state = listed_.emplace_back();
      for (const Integer& value : strip.position_at(cell)) state.push_back({{}, value});
    }
  }

  void write(const check::LinearSolution& solution) {
    const check::Formulas formulas(subject_, solution, budget_);
    reader_.take_failures();
    if (formulas.grundy) {
      define("grundy", {"g"}, "The Grundy value is g.",
             [&](const Sums& g) { return equals(reader_.value(formulas.grundy), g[0]); });
    }
    std::map<Outcome, Formula> claimed;
    Formula is_left = Formula::constant(true);
    for (std::size_t i = 0; i < formulas.cases.size(); ++i) {
      const check::LinearSolution::Case& own = solution.cases[i];
      if (own.outcome == Outcome::unknown ||
          (solution.has_layers() ? own.turns < 0 || own.outcome == Outcome::draw
                                 : own.turns.has_value())) {
        deny("Each case has an outcome, and turns just if it is a layer");
      }
      Formula holds;
      for (const Expr& one : formulas.cases[i]) holds = std::move(holds) | reader_.truth(one);
      define(fmt::format("case_{}", i + 1), "This case is the first that holds.", is_left & holds);
      define(fmt::format("after_{}", i + 1), "No case so far holds.", is_left & !is_case(i));
      Formula& states = claimed[own.outcome];
      states = std::move(states) | is_case(i);
      is_left = is(fmt::format("after_{}", i + 1));
    }
    Formula failures = reader_.take_failures();
    if (!solution.directions.empty()) write_modulus(solution, formulas);
    if (!failures.is(false)) {
      define("failing", "A calculation in the solution has no value among the cases written.",
             std::move(failures));
      define_moves_to("failing");
      require("The solution has a value at each state", is("failing"));
      require("The solution has a value after each move", is("to_failing"));
    }
    if (formulas.grundy) return write_grundy_values();
    if (solution.otherwise == Outcome::unknown) require("Some case holds", is_left);
    claimed[solution.otherwise] = claimed[solution.otherwise] | is_left;
    define("lose", "The player to move loses.", claimed[Outcome::lose]);
    define("draw", "The game is drawn.", claimed[Outcome::draw]);
    write_outcomes(!claimed[Outcome::draw].is(false));
    if (solution.has_layers()) return write_layers(solution);
    if (formulas.rank) write_rank(formulas.rank);
  }

  [[nodiscard]] Formula is_case(std::size_t index) const {
    return is(fmt::format("case_{}", index + 1));
  }

  void write_layers(const check::LinearSolution& solution) {
    for (const bool wins : {false, true}) {
      const char* const name = wins ? "slow_win" : "quick_loss";
      define(name, {"t"}, wins ? "Won, in t turns or more." : "Lost, in t turns or fewer.",
             [&](const Sums& t) {
               Formula found;
               for (std::size_t i = 0; i < solution.cases.size(); ++i) {
                 if ((solution.cases[i].outcome == Outcome::win) != wins) continue;
                 const Affine own{{}, solution.cases[i].turns.value_or(0)};
                 found = std::move(found) |
                         (is_case(i) & (wins ? at_most(t[0], own) : at_most(own, t[0])));
               }
               return found;
             });
      define_moves_to(name, {"t"});
    }
    for (std::size_t i = 0; i < solution.cases.size(); ++i) {
      const Affine turns{{}, solution.cases[i].turns.value_or(0)};
      const bool wins = solution.cases[i].outcome == Outcome::win;
      const char* const reaches = wins ? "to_quick_loss" : "to_slow_win";
      const std::string lasts = fmt::format("Termination: case {} lasts", i + 1);
      const Formula too_long = turns.constant == 0 ? is("can_move")
                               : wins              ? !is(reaches, {turns - 1})
                                                   : is(reaches, {turns});
      require(lasts + " no more turns than it says", is_case(i) & too_long);
      if (turns.constant == 0) continue;
      require(lasts + " no fewer turns than it says",
              is_case(i) & (wins ? is(reaches, {turns - 2}) : !is(reaches, {turns - 1})));
    }
  }

  void write_rank(const Expr& rank) {
    reader_.take_failures();
    define("lower", {"r"}, "Lost, with a rank below r.", [&](const Sums& r) {
      reader_.assume(is("lose"));
      return below(reader_.value(rank), r[0]);
    });
    require("Termination: each lost state has a rank, of at least 0",
            reader_.take_failures() | is("lower", {Affine()}));
    define_moves_to("lower", {"r"});
    define("unanswered", {"r"}, "There are moves, but none to `lower`.",
           [&](const Sums& r) { return is("can_move") & !is("to_lower", r); });
    define_moves_to("unanswered", {"r"});
    require("Termination: after each move from a lost state, the winner can lower the rank",
            is("lose") & reader_.scope([&] { return is("to_unanswered", {reader_.value(rank)}); }));
  }

  /// A remainder by parameters is linear only in the first periods. Each other state must be like
  /// one a period nearer to the end of a range, where the solution says the same.
  void write_modulus(const check::LinearSolution& solution, const check::Formulas& formulas) {
    const auto uses_position = [&](const Expr& expr) {
      return std::ranges::any_of(subject_.rules().coordinates, [&](const rules::Declaration& one) {
        return rules::mentions(expr, one.slot);
      });
    };
    const std::optional<Affine> period =
        formulas.modulus ? subject_.as_sum(formulas.modulus) : std::nullopt;
    if (!period || uses_position(formulas.modulus) || solution.has_layers() || formulas.rank) {
      return deny("The modulus is a sum of parameters, in a proof by a ranking");
    }
    Formula is_near = is("in_range");
    std::set<rules::Slot> seen_whole;
    const auto look_at = [&](const auto& self, const Expr& expr) -> void {
      const bool repeats =
          expr->op == Op::remainder && subject_.as_sum(expr->operands[1]) == period;
      if (const auto sum = repeats ? subject_.as_sum(expr->operands[0]) : std::nullopt) {
        const Affine reach = (FormulaReader::most_quotient / 2) * *period;
        is_near = std::move(is_near) & at_most(-1 * reach, *sum) & below(*sum, reach);
        return;
      }
      if (expr->op == Op::variable) seen_whole.insert(expr->slot);
      for (const Expr& operand : expr->operands) self(self, operand);
      for (const rules::Clause& clause : expr->clauses) self(self, clause.expr);
    };
    for (const Expr& formula : formulas.labelling()) look_at(look_at, formula);
    define("near", "Each remainder by the modulus is of a number in its first periods.", is_near);
    define_move();
    Formula is_new = !is("near");
    for (std::size_t i = subject_.rules().parameters.size(); i < state_.size(); ++i) {
      const rules::Declaration& declared = rules_.coordinates[i];
      const auto direction = solution.directions.find(declared.name);
      if (direction == solution.directions.end()) continue;
      const Expr& end = direction->second < 0 ? declared.lowest : declared.highest;
      if (!end || uses_position(end) || seen_whole.contains(declared.slot)) {
        return deny("The solution repeats with the modulus, from a fixed end");
      }
      is_new = std::move(is_new) &
               (at_most(*period, {}) | differs(i, (direction->second < 0 ? -1 : 1) * *period));
    }
    require("Each state past the first periods has the ending and moves of one a period before",
            is_new);
    checked_ = "near";
  }

  void define_move() {
    define("move", subject_.names(), "A move leads from the first state to the second.",
           [&](const Sums& to) {
             return some_move([&](const std::vector<Sums>& parts) {
               Formula same = Formula::constant(true);
               for (std::size_t i = 0; i < to.size(); ++i) {
                 same = std::move(same) & equals(parts[0][i], to[i]);
               }
               return same;
             });
           });
  }

  /// Whether the rules tell a state from its twin, which has `step` added to a variable. A target
  /// may stand for its own twin, unless `margin` is negative at that.
  Formula differs(std::size_t variable, const Affine& step, const Affine& margin = {}) {
    const auto moved = [&](Sums state, int sign) {
      state[variable] = state[variable] + sign * step;
      return state;
    };
    const Sums twin = moved(state_, 1);
    Formula found = !call("in_range", twin);
    // Where no ending holds, like moves are enough.
    for (std::size_t i = 0; i < endings_.size(); ++i) {
      const Outcome outcome = rules_.endings[i].outcome;
      const auto is_over = [&](const Sums& state) {
        Formula over;
        if (outcome == rules_.stuck_outcome())
          over = call("open", state) & !call("can_move", state);
        for (std::size_t j = 0; j < endings_.size(); ++j) {
          if (rules_.endings[j].outcome == outcome)
            over = std::move(over) | call(endings_[j].name, state);
        }
        return over;
      };
      reader_.charge(endings_.size());
      found = std::move(found) | (endings_[i] & !is_over(twin)) |
              (call(endings_[i].name, twin) & !is_over(state_));
    }
    for (const int sign : {1, -1}) {
      const Sums& own = sign > 0 ? state_ : twin;
      const Sums& other = sign > 0 ? twin : state_;
      found = std::move(found) | reader_.scope([&] {
        Sums to;
        for (const Binder& one : all_.state) to.push_back(reader_.some(one.name));
        const Formula may_stand = at_most({}, margin.of(sign > 0 ? moved(to, 1) : to));
        return call("move", own, to) &
               !(call("move", other, to) | (may_stand & call("move", other, moved(to, sign))));
      });
    }
    return found;
  }

  check::Subject& subject_;
  const rules::Rules& rules_;
  Budget& budget_;
  FormulaReader reader_;
  Conditions all_;
  Sums state_;
  std::vector<Formula> endings_;
  bool has_loops_ = false;  // Whether a move has one that is not written out.
  // The states that need a check: those of this predicate, and only the listed, if any are.
  std::string checked_ = "in_range";
  std::vector<Sums> listed_;
};

}  // namespace

Conditions conditions_of(check::Subject& subject, const check::Certificate& certificate,
                         Budget& budget) {
  if (certificate.precision.is_on())
    throw Unwritable("this proof rests on facts about values that are not linear");
  return ConditionWriter(subject, certificate, budget).take();
}

}  // namespace whowins::present
