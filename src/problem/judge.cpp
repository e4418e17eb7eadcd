// An `output` may ask about any number of positions, and a search is best told of all at once. So
// it is evaluated in rounds. A result that is not known yet is noted and guessed, and what that
// round prints is thrown away. The noted positions are then solved together. A round that needs no
// guess gives the answer. Tested in tests/problem/.
#include "problem/judge.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "plan/jobs.hpp"
#include "problem/box_walk.hpp"
#include "problem/lines.hpp"
#include "problem/long_sums.hpp"
#include "rules/arithmetic.hpp"
#include "rules/bind_values.hpp"
#include "rules/print.hpp"
#include "search/sums.hpp"
#include "solve/query.hpp"
#include "solve/start.hpp"
#include "solve/words.hpp"

namespace whowins::problem {
namespace {

using rules::Op;
using Members = std::span<const std::size_t>;

search::Needs needs_of(const rules::Problem& problem) {
  search::Needs needs;
  const auto note = [&](const rules::Node& node) {
    needs.turns |= node.op == Op::turns;
    needs.grundy |= node.op == Op::grundy;
    return false;
  };
  for (const rules::Output& output : problem.outputs) {
    for (const rules::Expr& value : output.values) any_node(value, note);
    for (const rules::Clause& clause : output.clauses) any_node(clause.expr, note);
  }
  return needs;
}

const Measure* measure_for(Op result, const Verdict& verdict) {
  return result == Op::score    ? &verdict.score
         : result == Op::turns  ? &verdict.turns
         : result == Op::grundy ? &verdict.grundy
                                : nullptr;
}

bool cases_share_lists(const rules::Rules& rules) {
  return std::ranges::none_of(rules.problem->each_case, [&](const rules::Field& field) {
    return is_of_the_game(field, rules) && field.declared.is_list();
  });
}

/// Answers the cases that have one set of the game's parameters.
class Rounds {
 public:
  Rounds(solve::Solver& solver, const rules::Problem& marked, const Input& input,
         const std::string& source, Members members, Budget& budget)
      : rules_(solver.unbound()),
        input_(input),
        source_(source),
        budget_(budget),
        names_(rules_, budget),
        session_(solver, bind_values(rules_, parameters_in(members[0]), budget),
                 cases_share_lists(rules_)),
        bound_(session_.rules(), budget),
        request_{.needs = needs_of(*rules_.problem)},
        marked_(marked),
        sums_(session_, solver.engine(), names_.evaluator, budget) {
    names_.evaluator.consult([this](const rules::Node& node, std::span<const Datum> at) {
      return node.op == Op::total ? sums_.value_of(node) : result(node, at);
    });
  }

  void answer(Members members, std::vector<std::string>& texts) {
    constexpr std::size_t generous = 1 << 18;
    if (try_to_answer(members, generous, texts)) return;
    // Each case may fit alone, and a guess may have asked for what is not needed.
    for (const std::size_t& index : members) {
      const Members one(&index, 1);
      if (members.size() == 1 || !try_to_answer(one, generous, texts)) try_to_answer(one, 0, texts);
    }
  }

 private:
  struct EnoughGuesses {};

  std::map<rules::Slot, Datum> parameters_in(std::size_t index) {
    names_.set_all(rules_.problem->header, input_.header);
    enter(index);
    std::map<rules::Slot, Datum> values;
    for (const rules::Declaration& parameter : rules_.parameters) {
      if (parameter.is_needed) values[parameter.slot] = names_.value(parameter.slot);
    }
    return values;
  }

  void enter(std::size_t index) {
    names_.begin_case();
    names_.set_all(rules_.problem->each_case, input_.cases[index]);
  }

  /// False if a search failed that was asked about more than one position.
  bool try_to_answer(Members members, std::size_t most_guesses, std::vector<std::string>& texts) {
    request_.games.clear();
    request_.window.reset();
    asked_.rewind(0);
    std::vector<std::size_t> open(members.begin(), members.end());
    for (most_guesses_ = most_guesses;; most_guesses_ *= 4) {
      const std::size_t solved = request_.games.size();
      // Whichever `any` or `all` waits for, one of two rounds goes through the whole loop.
      guess_ = guess_ == Outcome::lose ? Outcome::win : Outcome::lose;
      std::erase_if(open, [&](std::size_t index) { return is_answered(index, texts[index]); });
      if (open.empty()) return true;
      walk_.move_to(request_);
      try {
        solve_from(solved);
      } catch (const Error& error) {
        solution_ = nullptr;
        if (asks_about_several(solved) && !budget_.must_stop()) return false;
        throw in_case(error, input_.cases[open[0]], source_);
      }
    }
  }

  void solve_from(std::size_t first) {
    solution_ = session_.solve(request_, budget_).solution.get();
    if (solution_->shortfall().empty() && asks_about_several(first)) return;
    const auto require_known = [&](const Parts& game) {
      if (is_complete(solution_->judge(game))) return Next::proceed;
      throw over_limit("the result is not known: {}", solution_->shortfall());
    };
    std::ranges::for_each(std::span(request_.games).subspan(first), require_known);
    if (request_.window)
      request_.window->for_each([&](const Position& cell) { return require_known({cell}); });
  }

  [[nodiscard]] bool asks_about_several(std::size_t first) const {
    return request_.window || request_.games.size() > first + 1;
  }

  [[nodiscard]] bool is_complete(const Verdict& verdict) const {
    const search::Needs& needs = request_.needs;
    return verdict.outcome != Outcome::unknown && !(needs.turns && verdict.turns.is_unknown()) &&
           !(needs.grundy && verdict.grundy.is_unknown());
  }

  bool is_answered(std::size_t index, std::string& text) {
    enter(index);
    guesses_ = 0;
    verdict_of_start_.reset();
    last_asked_.clear();
    try {
      if (rules_.start) find_start();
      text = lines_of_case(marked_, names_, [&](auto at) { return outcome_at(at); }, budget_);
    } catch (const EnoughGuesses&) {
      return false;
    } catch (const Error& error) {
      if (guesses_ == 0 || budget_.must_stop()) throw in_case(error, input_.cases[index], source_);
    }
    return guesses_ == 0;
  }

  Verdict verdict_of(const Parts& game) {
    if (solution_ != nullptr) {
      if (Verdict found = solution_->judge(game); is_complete(found)) return found;
    }
    for (const Position& part : game) asked_.add(2 * solve::bytes_of(part));
    if (game.size() != 1 || !walk_.take(game[0])) request_.games.push_back(game);
    if (++guesses_ > most_guesses_) throw EnoughGuesses();
    return {guess_, Measure::of(0), Measure::of(0), Measure::of(0)};
  }

  void find_start() {
    rules::MoveRule rule = *rules_.start;
    rule.change_expressions([&](const rules::Expr& expr) { return names_.prepared(expr); });
    start_ = solve::start_by(rule, rules_, names_.evaluator, budget_);
  }

  Datum result(const rules::Node& node, std::span<const Datum> at) {
    if (!at.empty() && at.back().number() != 1 && at.back().number() != 2) {
      throw rules::Fault("player is 1 (who moves first) or 2");
    }
    const int player = at.empty() ? 1 : static_cast<int>(at.back().number().word());
    if (at.empty() && !verdict_of_start_) verdict_of_start_ = judge_start();
    const Verdict& verdict = at.empty() ? *verdict_of_start_ : verdict_at(at);
    if (node.op == Op::winner) {
      return Datum::of_text(solve::winner_name(rules_, player, verdict.outcome));
    }
    if (const Measure* measure = measure_for(node.op, verdict)) {
      if (!measure->is_known()) throw rules::Fault("there is none, since play can go on for ever");
      return measure->value;
    }
    return Integer(verdict.outcome == (node.op == Op::wins    ? Outcome::win
                                       : node.op == Op::loses ? Outcome::lose
                                                              : Outcome::draw));
  }

  /// It leaves a fault to `result`, whose caller knows the place.
  Outcome outcome_at(std::span<const Datum> at) try {
    return verdict_of(game_at(at)).outcome;
  } catch (const rules::Fault&) {
    return Outcome::unknown;
  }

  /// An output often asks about one position several times running.
  const Verdict& verdict_at(std::span<const Datum> at) {
    if (std::ranges::equal(at, last_asked_)) return last_verdict_;
    last_verdict_ = verdict_of(game_at(at));
    last_asked_.assign(at.begin(), at.end());
    return last_verdict_;
  }

  const Parts& game_at(std::span<const Datum> at) {
    one_position_[0].clear();
    for (std::size_t i = 0; i < rules_.coordinates.size(); ++i)
      pack(rules_.coordinates[i].is_sorted ? in_order(at[i]) : at[i], one_position_[0]);
    if (walk_.contains(one_position_[0])) return one_position_;
    if (const auto index = bound_.first_out_of_range(one_position_[0])) {
      throw rules::Fault(
          "this position is out of range: " +
          bound_.extent_of(session_.rules().coordinates[*index]).fault_of(at[*index]));
    }
    return one_position_;
  }

  Verdict judge_start() {
    if (start_.has_cancelled && (request_.needs.turns || rules_.why_no_grundy())) {
      throw search::too_many_copies();
    }
    if (!start_.parts.empty()) return verdict_of(start_.parts);
    const Measure zero = Measure::of(0);
    return {rules_.has_scores() ? Outcome::draw : rules_.stuck_outcome(), zero, zero, zero};
  }

  const rules::Rules& rules_;
  const Input& input_;
  const std::string& source_;
  Budget& budget_;
  Names names_;
  solve::Session session_;
  rules::Evaluator bound_;
  BoxWalk walk_{session_.rules()};
  search::Request request_;
  const rules::Problem& marked_;
  LongSums sums_;
  Meter asked_{budget_, "the positions that the output asks about"};
  search::Solution* solution_ = nullptr;
  std::size_t most_guesses_ = 0;  // For each case in this round.
  std::size_t guesses_ = 0;
  Outcome guess_ = Outcome::win;
  solve::Start start_;
  std::optional<Verdict> verdict_of_start_;
  Parts one_position_ = Parts(1);
  std::vector<Datum> last_asked_;
  Verdict last_verdict_;
};

/// The cases, by the values that they give the game's own parameters.
std::vector<std::vector<std::size_t>> groups_of(const rules::Rules& rules, const Input& input,
                                                Budget& budget) {
  constexpr std::int64_t steps_for_a_case = 100;
  const rules::Problem& problem = *rules.problem;
  std::map<std::vector<Datum>, std::size_t> group_of;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < input.cases.size(); ++index) {
    budget.tick(steps_for_a_case);
    std::vector<Datum> key;
    for (std::size_t i = 0; i < problem.each_case.size(); ++i) {
      if (is_of_the_game(problem.each_case[i], rules)) key.push_back(input.cases[index].values[i]);
    }
    const auto [entry, is_new] = group_of.try_emplace(std::move(key), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(index);
  }
  return groups;
}

}  // namespace

bool is_of_the_game(const rules::Field& field, const rules::Rules& rules) {
  return std::ranges::any_of(rules.parameters, [&](const rules::Declaration& parameter) {
    return field.role == rules::Field::Role::parameter && parameter.slot == field.declared.slot &&
           parameter.is_needed;
  });
}

std::string answer(solve::Solver& solver, const Input& input, const std::string& source,
                   Budget& budget) {
  const auto groups = groups_of(solver.unbound(), input, budget);
  const rules::Problem marked = with_sums_marked(*solver.unbound().problem);
  std::vector<std::string> texts(input.cases.size());
  run_jobs(groups.size(), solver.threads(), budget, [&](std::size_t index, Budget& own) {
    Rounds(solver, marked, input, source, groups[index], own).answer(groups[index], texts);
  });
  std::string all;
  for (const std::string& text : texts) all += text;
  return all;
}

}  // namespace whowins::problem
