// Tested in tests/stress/check_test.cpp and tests/api/solver_test.cpp.
#include "api/exam_maker.hpp"
#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "rules/features.hpp"
#include "rules/print.hpp"
#include "stress/cases.hpp"
#include "stress/input_template.hpp"

namespace whowins {

namespace {

/// Ranges and templates are read as a proof reads rules, so they serve only plain ones.
stress::Space space_of(const rules::Rules& rules, const solve::Ranges& ranges,
                       const ExamOptions& options, Budget& budget) try {
  return {rules, ranges, options, budget};
} catch (const Error& error) {
  if (error.kind() != Error::Kind::limit) throw;
  const auto feature = unread_feature(rules::bind_some(rules, ranges.fixed, budget), {});
  if (!feature) throw;
  throw bad_input("ranges and --input cannot test these rules, as {}; {}", *feature,
                  rules.problem
                      ? "leave both out, since a problem needs neither"
                      : "say in the rules what is read, with 'input', and leave both out");
}

}  // namespace

class Exam::Maker::OfRanges : public Maker {
 public:
  OfRanges(std::shared_ptr<Inside::State> solver, const solve::Ranges& ranges, ExamOptions options,
           Budget& budget);

  std::vector<Case> cases_below(const Case& failed, Budget& budget) override;
  Case shrink(const Case& failed, const Test& fails, Budget& budget) override;
  std::string describe(const Case& about, Budget& budget) override {
    return describe(state_of(about, budget), budget);
  }
  std::string explain(const Case& about, Budget& budget) override;

 private:
  [[nodiscard]] std::string describe(const check::State& state, Budget& budget) const {
    return rules::named_values(space_.subject()->bound_at(state, budget),
                               space_.position_of(state));
  }
  check::State state_of(const Case& about, Budget& budget) const;
  std::vector<Case> written_out(const std::vector<stress::Case>& found, Budget& budget) const;

  ExamOptions options_;
  stress::Space space_;
  stress::InputTemplate template_;
  stress::Oracle oracle_;
  stress::Random random_;
  /// The cases hold every one up to this.
  check::State last_of_the_small_;
};

Exam::Maker::OfRanges::OfRanges(std::shared_ptr<Inside::State> solver, const solve::Ranges& ranges,
                                ExamOptions options, Budget& budget)
    : Maker(std::move(solver)),
      options_(std::move(options)),
      space_(space_of(solver_->rules, ranges, options_, budget)),
      template_(options_.input, space_.subject()),
      oracle_(space_, solver_->inner),
      random_(options_.seed) {
  require_count(options_);
  const auto& [first, second] = solver_->rules.players;
  answers = options_.answers.value_or(
      std::array<std::string, 3>{words_only(first), words_only(second), "Draw"});
  const stress::Suite suite = make_suite(space_, oracle_, options_.count, {}, random_, budget);
  Budget unhurried = budget.without_deadline();
  cases = written_out(suite.cases, unhurried);
  last_of_the_small_ = suite.last_of_the_small;
  if (suite.unsolved) {
    shortfall = fmt::format("some cases were left out as unsolved, the smallest being {}: {}",
                            describe(*suite.unsolved, unhurried), oracle_.shortfall());
  }
  if (suite.is_too_thin) {
    shortfall = fmt::format(
        "only {} of the {} cases wanted were found, and the ranges were not searched to the end; "
        "narrow them, allow more with --time, or ask for fewer with --cases",
        suite.cases.size(), options_.count);
  }
  if (!cases.empty()) return;
  if (!shortfall.empty()) throw over_limit("{}", shortfall);
  throw bad_input(
      "no case was found: every position in these ranges {}is outside the declared ranges or has "
      "already ended",
      options_.where ? "fails --where, " : "");
}

std::vector<Exam::Case> Exam::Maker::OfRanges::written_out(const std::vector<stress::Case>& found,
                                                           Budget& budget) const {
  Reservation memory(budget, "the cases");
  double bytes = 0;
  std::vector<Case> written;
  std::map<std::string, std::size_t> by_input;
  for (const auto& [state, outcome] : found) {
    const bool is_first = options_.answers || space_.player_of(state) == 1;
    const std::size_t answer = outcome == Outcome::draw                ? 2
                               : (outcome == Outcome::win) == is_first ? 0
                                                                       : 1;
    Case one{template_.filled(state, budget), answers[answer], outcome, outer(state)};
    memory.resize(bytes += 2 * static_cast<double>(one.input.size()));
    const auto [earlier, is_new] = by_input.try_emplace(one.input, written.size());
    if (is_new) {
      written.push_back(std::move(one));
    } else if (const Case& twin = written[earlier->second]; twin.answer != one.answer) {
      throw bad_input(
          "--input is the same for {} and for {}, whose answers differ; it must show each name "
          "that has a range, in braces",
          describe(inner(twin.values), budget), describe(state, budget));
    }
  }
  return written;
}

check::State Exam::Maker::OfRanges::state_of(const Case& about, Budget& budget) const {
  check::State state = inner(about.values);
  if (state.size() == space_.lowest().size() && space_.subject()->has(state, budget)) return state;
  throw bad_input("this case is not one of the exam's");
}

std::vector<Exam::Case> Exam::Maker::OfRanges::cases_below(const Case& failed, Budget& budget) {
  const check::State limit = state_of(failed, budget);
  if (stress::is_smaller(limit, last_of_the_small_)) return {};
  std::vector<stress::Case> found;
  try {
    found = make_suite(space_.cut_to(limit), oracle_, options_.count / 2, {limit}, random_,
                       budget.with_steps(Budget::patience))
                .cases;
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
  }
  std::erase_if(found, [&](const stress::Case& one) {
    return !stress::is_smaller(one.state, limit) ||
           stress::is_smaller(one.state, last_of_the_small_);
  });
  return written_out(found, budget);
}

Exam::Case Exam::Maker::OfRanges::shrink(const Case& failed, const Test& fails, Budget& budget) {
  constexpr int most_rounds = 3;
  Case smallest = failed;
  for (int round = 0; round < most_rounds; ++round) {
    const std::vector<Case> below = cases_below(smallest, budget);
    const auto lower = std::ranges::find_if(below, fails);
    if (lower == below.end()) break;
    smallest = *lower;
  }
  return smallest;
}

std::string Exam::Maker::OfRanges::explain(const Case& about, Budget& budget) {
  const check::State state = state_of(about, budget);
  const rules::Rules rules = space_.subject()->bound_at(state, budget);
  const Parts game{space_.position_of(state)};
  const std::string& mover = rules.players[space_.player_of(state) - 1];
  const std::string& other = rules.players[2 - space_.player_of(state)];
  const std::string result = about.outcome == Outcome::draw
                                 ? "It is a draw"
                                 : (about.outcome == Outcome::win ? mover : other) + " wins";
  play::Referee referee(rules, budget);
  if (const auto end = referee.end_of(game)) {
    return end->condition ? fmt::format("{}: the game is over, as {}.", result,
                                        rules::to_text(end->condition, rules))
                          : fmt::format("{}: {} has no move.", result, mover);
  }
  const auto move_from = [&](const Position& position) {
    check::State next = space_.parameters_of(state);
    next.insert(next.end(), position.begin(), position.end());
    return oracle_.judge({next}, true, budget.open_ended())[0].move;
  };
  if (about.outcome != Outcome::lose) {
    const std::optional<Parts> move = move_from(game[0]);
    if (!move) return result + ".";
    const std::string target = rules::to_text(*move, rules);
    if (about.outcome == Outcome::win) return fmt::format("{} by moving to {}.", result, target);
    return fmt::format("{}: no move wins, and {} holds it by moving to {}.", result, mover, target);
  }
  const Parts tried = referee.some_moves(game, 1).first.at(0);
  const std::optional<Parts> reply = tried.size() == 1 ? move_from(tried[0]) : std::nullopt;
  if (!reply) return fmt::format("{} after any move of {}.", result, mover);
  return fmt::format("{} after any move: if {} moves to {}, by moving to {}.", result, mover,
                     rules::to_text(tried, rules), rules::to_text(*reply, rules));
}

void Exam::Maker::require_count(const ExamOptions& options) {
  if (options.count < 1 || options.count > ExamOptions::most_cases) {
    throw bad_input("an exam has from 1 to {} cases", ExamOptions::most_cases);
  }
}

const std::string& Exam::reach() const { return maker_->reach; }
const std::vector<Exam::Case>& Exam::cases() const { return maker_->cases; }
const std::string& Exam::shortfall() const { return maker_->shortfall; }
std::array<std::string, 3> Exam::answers() const { return maker_->answers; }

std::vector<Exam::Case> Exam::cases_below(const Case& failed) {
  Call call = maker_->start();
  return maker_->cases_below(failed, call);
}

Exam::Case Exam::shrink(const Case& failed, const std::function<bool(const Case&)>& fails) {
  Call call = maker_->start();
  return maker_->shrink(failed, fails, call);
}

bool Exam::accepts(const Case& about, std::string_view output) const {
  if (!maker_->answers_in_json) return words_only(output) == words_only(about.answer);
  const nlohmann::json said = nlohmann::json::parse(output, nullptr, false);
  return said.is_primitive() && said.dump() == about.answer;
}

std::string Exam::describe(const Case& about) {
  Call call = maker_->start();
  return maker_->describe(about, call);
}

std::string Exam::explain(const Case& about) {
  Call call = maker_->start();
  return maker_->explain(about, call);
}

Exam Solver::exam(const Ranges& ranges, const ExamOptions& options) {
  Call call = state_->start();
  return Exam(
      std::make_shared<Exam::Maker::OfRanges>(state_, state_->open(ranges).ranges, options, call));
}

}  // namespace whowins
