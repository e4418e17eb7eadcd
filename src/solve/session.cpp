// The default plan has two methods with equal shares: the plan over the searches, and a proof. So
// it takes about twice what the better of them would alone. A proof is first tried briefly with
// every number symbolic, which then serves all their values, and otherwise with the values at hand.
// Tested in tests/solve/session_test.cpp and tests/proof/answers_test.cpp.

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/meter.hpp"
#include "search/sums.hpp"
#include "shape/idle_limits.hpp"
#include "solve/list_formula.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {
namespace {

constexpr std::int64_t steps_to_plan = 100'000;
constexpr double steps_for_the_cheapest_proof = Budget::steps_in_a_second / 100.0;
constexpr double steps_for_a_proof_over_lists = Budget::steps_in_a_second / 10.0;

/// What a proof's answers cost. A search has them at hand, and can often list a table without a
/// step for each cell. But a proof can count one at once, so it is never kept waiting for long.
double steps_to_read_a_proof(const search::Request& request) {
  constexpr double for_a_verdict = 400;
  constexpr double for_a_move = 20'000;
  const double for_the_games =
      static_cast<double>(request.games.size()) * (request.needs.move ? for_a_move : for_a_verdict);
  if (!request.window) return for_the_games;
  return for_the_games + std::clamp(request.window->volume().to_double() * for_a_verdict,
                                    steps_for_the_cheapest_proof,
                                    double{Budget::steps_in_a_second});
}

/// Work that cannot pause: the planner serves the others from inside its ticks.
class InOneGo : public plan::Trial {
 public:
  explicit InOneGo(std::function<State()> work) : work_(std::move(work)) {}
  State advance() override { return work_(); }
  [[nodiscard]] Pauses pauses() const override { return Pauses::never; }

 private:
  std::function<State()> work_;
};

/// A search whose log outlasts it.
class LoggedSearch : public search::Search {
 public:
  LoggedSearch(std::vector<std::string>& lines, auto&&... arguments)
      : Search(std::forward<decltype(arguments)>(arguments)...), lines_(lines) {}

  State advance() override try {
    const State state = Search::advance();
    lines_ = log();
    return state;
  } catch (const Error&) {
    lines_ = log();
    throw;
  }

 private:
  std::vector<std::string>& lines_;
};

/// With the defaults put in.
rules::Arguments values_of(const rules::Rules& unbound, const rules::Rules& bound,
                           bool only_lists) {
  rules::Arguments all;
  for (const rules::Declaration& parameter : unbound.parameters) {
    if (!parameter.is_needed || (only_lists && !parameter.is_list())) continue;
    all[parameter.name] = pack_argument(constant_value(bound.parameter_values.at(parameter.slot)));
  }
  return all;
}

/// A proof writes out each item, so it would spend long on these before it could be stopped.
bool has_long_list(const rules::Rules& rules) {
  constexpr std::size_t most_items = 10'000;
  return std::ranges::any_of(rules.expressions(), [](const rules::Expr& expr) {
    return any_node(expr, [](const rules::Node& node) {
      return node.op == rules::Op::data && node.data.size() > most_items;
    });
  });
}

check::Value value_for(const search::Request& request) {
  return request.has_sums() ? check::Value::grundy : check::Value::outcome;
}

}  // namespace

const search::Solved& Session::solve(const search::Request& request, Budget& budget) {
  search::require_sums_allowed(rules_, request);
  if (!is_kept(request, budget)) {
    kept_ = {};
    log_.clear();
    asked_ = {.window = request.window, .needs = request.needs};
    kept_ = plan(request, budget);
  }
  // A search that used up its time must still be able to report what it found.
  const bool is_partial = !kept_.solution->shortfall().empty();
  kept_.solution->continue_with(is_partial ? budget.without_deadline() : budget);
  return kept_;
}

bool Session::is_kept(const search::Request& request, Budget& budget) {
  const search::Needs& had = asked_.needs;
  const search::Needs& needs = request.needs;
  if (!kept_.solution || !kept_.solution->shortfall().empty() || needs.turns > had.turns ||
      needs.grundy > had.grundy || needs.all_moves > had.all_moves) {
    return false;
  }
  if (const auto& window = request.window) {
    const auto holds = [&](const Position& corner) { return asked_.window->contains(corner); };
    if (!asked_.window || !holds(window->lowest) || !holds(window->highest)) return false;
  }
  search::Solution& solution = *kept_.solution;
  solution.continue_with(budget);
  return std::ranges::all_of(request.games, [&](const Parts& game) {
    const Verdict verdict = solution.judge(game);
    return verdict.outcome != Outcome::unknown && !(needs.turns && verdict.turns.is_unknown()) &&
           !(needs.grundy && verdict.grundy.is_unknown()) &&
           (!needs.all_moves || solution.winning_moves(game)) &&
           (!needs.move || verdict.outcome == Outcome::lose || solution.best_move(game));
  });
}

search::Solved Session::plan(const search::Request& request, Budget& budget) {
  using State = plan::Trial::State;
  const Engine engine = solver_.engine_;
  const auto searches = engine == Engine::reference ? search::engines().last(1) : search::engines();
  std::vector<std::string> search_log;
  const auto search = [&](Budget& own) {
    return std::make_unique<LoggedSearch>(search_log, rules_, request, own, searches);
  };
  search::Solved proved;
  const auto prove = [&](Proofs which, Budget& own) {
    try {
      by_formula(request, which, proved, own);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input || engine == Engine::formula) throw;
      throw plan::Declined("the rules fail at some position, which play may never reach");
    }
    return proved.solution->shortfall().empty() ? State::done : State::partly_done;
  };
  std::vector<plan::Method> methods;
  const auto add_formula = [&](const char* name, Proofs which, double steps_to_find) {
    const auto start = [&, which](Budget& own) {
      return std::make_unique<InOneGo>([&, which] { return prove(which, own); });
    };
    methods.push_back({name, start, 1, steps_to_find + steps_to_read_a_proof(request)});
  };
  if (engine != Engine::formula) methods.push_back({"search", search, 1, steps_to_plan});
  const bool may_prove =
      engine == Engine::automatic && !unread_feature(rules_, {}) && !has_long_list(rules_);
  if (may_prove && shares_lists_ && budget.jobs() > 1) {
    add_formula("shared formula", Proofs::general, steps_for_the_cheapest_proof / budget.jobs());
  }
  if (rules_.has_list_coordinates() && !rules_.has_scores() && !request.window &&
      (engine == Engine::formula ||
       (engine == Engine::automatic && shares_lists_ && !has_long_list(rules_)))) {
    const auto start = [&](Budget& own) {
      return std::make_unique<InOneGo>([&] {
        proved = solver_.lists().answer(solver_.unbound(), rules_, request, own);
        return State::done;
      });
    };
    methods.push_back({"formula", start, 1, steps_for_a_proof_over_lists / budget.jobs()});
  } else if (engine == Engine::formula || may_prove) {
    add_formula("formula", Proofs::any,
                shelf_at_hand(value_for(request)) ? 0 : steps_for_the_cheapest_proof);
  }
  budget.add_steps(steps_to_plan);
  plan::Planner planner(std::move(methods), budget);
  const auto write_log = [&] {
    for (const std::string& line : planner.log()) {
      log_.push_back(line.substr(0, line.find('\n')));
      for (const std::string& inner : line.starts_with("search") ? search_log : proved.reasons) {
        log_.push_back("  " + inner);
      }
    }
  };
  bool is_whole = false;
  try {
    is_whole = planner.run() == State::done;
  } catch (const rules::BeyondEvaluator&) {
    write_log();
    // A proof knows the divisors of numbers that are too large to factor.
    if (may_prove && proves_briefly(request, proved, budget)) return proved;
    throw;
  } catch (const Error& error) {
    if (!proved.solution || error.kind() != Error::Kind::limit) {
      write_log();
      throw;
    }
  }
  write_log();
  // Of two answers with gaps, that of a proof has at least every outcome.
  if (proved.solution && (!is_whole || planner.winner_name() != "search")) return proved;
  return static_cast<search::Search&>(planner.winner()).take();
}

bool Session::proves_briefly(const search::Request& request, search::Solved& solved,
                             Budget& budget) try {
  Budget brief = budget.with_steps(2 * Budget::steps_in_a_second);
  by_formula(request, Proofs::any, solved, brief);
  return true;
} catch (const Error& error) {
  if (error.kind() == Error::Kind::interrupted) throw;
  return false;
}

void Session::by_formula(const search::Request& request, Proofs which, search::Solved& solved,
                         Budget& budget) {
  const bool has_grundy = !rules_.why_no_grundy();
  if (request.has_sums() && !has_grundy) {
    throw over_limit("a formula solves a sum by Grundy values, and {}", *rules_.why_no_grundy());
  }
  Budget patience = budget.open_ended();
  const auto answer = [&](check::Value value, const std::string& why_no_grundy) {
    const std::shared_ptr<Shelf> shelf = find_shelf(value, which, patience);
    // What a shared proof has worked out for other jobs must not show in this one's steps.
    solved = {solution_from(shelf, value, rules_, request, why_no_grundy, budget.for_trial()),
              "formula",
              {fmt::format("proved by the {} method", shelf->proof_at_hand(value)->method())}};
  };
  answer(value_for(request), "no formula for the Grundy values was proved in time");
  try {
    if (request.needs.grundy && has_grundy) answer(check::Value::grundy, "");
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    if (!budget.must_stop()) answer(value_for(request), error.what());
  }
}

std::shared_ptr<Shelf> Session::shelf_at_hand(check::Value value) {
  for (const std::shared_ptr<Shelf>& shelf : found_) {
    if (shelf->proof_at_hand(value)) return shelf;
  }
  if (solver_.proved_.empty()) return nullptr;
  return solver_.shelf_with(value, values_of(solver_.unbound(), rules_, false));
}

std::shared_ptr<Shelf> Session::find_shelf(check::Value value, Proofs which, Budget& budget) {
  if (auto shelf = shelf_at_hand(value)) return shelf;
  const rules::Rules& unbound = solver_.unbound();
  Meter meter(budget, "a proof of these rules");
  for (const rules::MoveRule& move : rules_.moves) meter.add(2 * move.bytes());
  for (const auto& [slot, given] : rules_.parameter_values)
    meter.add(3.0 * sizeof(Integer) * double(1 + given->data.weight()));

  const auto found_on = [&](const std::shared_ptr<Shelf>& shelf, int last_effort, Budget& spent) {
    const std::shared_ptr<proof::Proof> proof = shelf->find_proof(value, last_effort, spent);
    if (budget.jobs() > 1) return found_.emplace_back(shelf);
    solver_.keep(proof);
    return solver_.proved_.back();
  };
  // A general shelf outlives the session, so it must be small.
  constexpr double most_bytes = 1 << 20;
  const auto is_number = [](const rules::Declaration& parameter) {
    return parameter.is_needed && !parameter.is_list();
  };
  if (std::ranges::any_of(unbound.parameters, is_number) && meter.bytes() < most_bytes) {
    // Whichever job comes first does this for all, so it is counted for none.
    Budget spent = budget.jobs() > 1 ? budget.for_trial().open_ended() : budget;
    try {
      return found_on(solver_.general_shelf(values_of(unbound, rules_, true), spent), 0, spent);
    } catch (const Error& error) {
      // Rules that fail for some values of a parameter may be fine for those at hand.
      if (error.kind() == Error::Kind::interrupted) throw;
    }
  }
  if (which == Proofs::general) throw plan::Declined("no proof serves all the parameters");
  // A formula for all numbers is simpler than one for those up to a problem's limits. It is of
  // another game, so it is not kept, and serves only for single positions.
  const std::vector<std::size_t> idle =
      unbound.problem && !asked_.window && !asked_.needs.move && !asked_.needs.all_moves
          ? shape::idle_limits(rules_)
          : std::vector<std::size_t>();
  if (!idle.empty()) {
    rules::Rules unlimited = unbound;
    for (const std::size_t i : idle) unlimited.coordinates[i].highest = nullptr;
    try {
      auto shelf = std::make_shared<Shelf>(
          std::make_shared<discover::Study>(unlimited, values_of(unbound, rules_, false), budget));
      shelf->find_proof(value, discover::most_effort, budget);
      return shelf;
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted || budget.must_stop()) throw;
    }
  }
  if (!own_) {
    own_ = std::make_shared<Shelf>(
        std::make_shared<discover::Study>(unbound, values_of(unbound, rules_, false), budget));
  }
  return found_on(own_, discover::most_effort, budget);
}

}  // namespace whowins::solve
