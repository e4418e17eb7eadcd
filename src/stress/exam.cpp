#include "stress/exam.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include "core/error.hpp"
#include "play/referee.hpp"
#include "rules/print.hpp"

namespace whowins::stress {

std::string words_only(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::string words;
  for (std::string word; stream >> word;) words += (words.empty() ? "" : " ") + word;
  return words;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

Exam::Exam(const rules::Rules& unbound, const solve::Ranges& ranges, ExamOptions options,
           Budget& budget)
    : options_(std::move(options)),
      space_(unbound, ranges, options_.filter, budget),
      template_(options_.input, space_.subject()),
      oracle_(space_, options_.engine, options_.threads),
      random_(options_.seed) {
  const Suite suite = make_suite(space_, oracle_, options_.count, {}, random_, budget);
  Budget unhurried = budget.without_deadline();
  questions_ = questions_for(suite.cases, unhurried);
  last_of_the_small_ = suite.last_of_the_small;
  if (suite.unsolved) {
    shortfall_ =
        fmt::format("some cases were left out as unsolved, the smallest being {}: {}",
                    describe({*suite.unsolved, Outcome::unknown}, unhurried), oracle_.shortfall());
  }
  if (suite.is_too_thin) {
    shortfall_ = fmt::format(
        "only {} of the {} cases wanted were found, and the ranges were not searched to the end; "
        "narrow them, allow more with --time, or ask for fewer with --cases",
        suite.cases.size(), options_.count);
  }
  if (!questions_.empty()) return;
  if (!shortfall_.empty()) throw over_limit("{}", shortfall_);
  throw bad_input(
      "no case was found: every position in these ranges {}is outside the declared ranges or has "
      "already ended",
      options_.filter.where ? "fails --where, " : "");
}

std::array<std::string, 3> Exam::answers() const {
  const rules::Rules& rules = space_.subject()->rules();
  return options_.answers.value_or(std::array<std::string, 3>{
      words_only(rules.players[0]), words_only(rules.players[1]), "Draw"});
}

std::vector<Question> Exam::questions_for(const std::vector<Case>& cases, Budget& budget) const {
  Reservation memory(budget, "the cases");
  double bytes = 0;
  std::vector<Question> questions;
  std::map<std::string, std::size_t> by_input;
  for (const Case& about : cases) {
    const bool is_first = options_.answers || space_.player_of(about.state) == 1;
    const std::size_t answer = about.outcome == Outcome::draw                ? 2
                               : (about.outcome == Outcome::win) == is_first ? 0
                                                                             : 1;
    Question question{about, template_.filled(about.state, budget), answers()[answer]};
    memory.resize(bytes += 2 * static_cast<double>(question.input.size()));
    const auto [earlier, is_new] = by_input.try_emplace(question.input, questions.size());
    if (is_new) {
      questions.push_back(std::move(question));
    } else if (const Question& twin = questions[earlier->second]; twin.answer != question.answer) {
      throw bad_input(
          "--input is the same for {} and for {}, whose answers differ; it must show each name "
          "that has a range, in braces",
          describe(twin.about, budget), describe(about, budget));
    }
  }
  return questions;
}

std::optional<Failure> Exam::first_failure(const std::vector<Question>& questions,
                                           const std::vector<std::string>& command, double seconds,
                                           Budget& budget) const {
  using Kind = Failure::Kind;
  const std::array<std::string, 3> known = answers();
  std::uint64_t done = 0;
  for (const Question& question : questions) {
    budget.set_progress(done++, questions.size());
    Run run = run_process(command, question.input, seconds, budget);
    const std::string said = words_only(run.output);
    Kind kind = Kind::wrong_answer;
    if (run.end == Run::End::timed_out) {
      kind = Kind::time_out;
    } else if (run.code != 0) {
      kind = Kind::crash;
    } else if (run.end == Run::End::flooded || std::ranges::count(known, said) == 0) {
      const auto is_like = [&](const std::string& answer) {
        return same_but_for_case(answer, said);
      };
      const bool is_near = run.end != Run::End::flooded && std::ranges::any_of(known, is_like);
      kind = is_near ? Kind::letter_case : Kind::unreadable;
    } else if (said == question.answer) {
      continue;
    }
    return Failure{kind, question, std::move(run)};
  }
  return std::nullopt;
}

std::optional<Failure> Exam::run(const std::vector<std::string>& command, double seconds,
                                 Budget& budget) {
  constexpr int most_retries = 3;
  constexpr double seconds_to_solve_again = 10;
  std::optional<Failure> failure = first_failure(questions_, command, seconds, budget);
  // Runs just below a time-out would be slow, and would tell little.
  for (int retry = 0; failure && failure->kind != Failure::Kind::time_out && retry < most_retries;
       ++retry) {
    const State& limit = failure->question.about.state;
    if (is_smaller(limit, last_of_the_small_)) break;
    const Space smaller = space_.cut_to(limit);
    std::vector<Case> cases;
    try {
      cases = make_suite(smaller, oracle_, options_.count / 2, {limit}, random_,
                         budget.with_seconds(seconds_to_solve_again))
                  .cases;
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
    }
    std::erase_if(cases, [&](const Case& one) {
      return !is_smaller(one.state, limit) || is_smaller(one.state, last_of_the_small_);
    });
    auto lower = first_failure(questions_for(cases, budget), command, seconds, budget);
    if (!lower || lower->kind == Failure::Kind::time_out) break;
    failure = std::move(lower);
  }
  return failure;
}

std::string Exam::describe(const Case& about, Budget& budget) const {
  return rules::named_values(space_.subject()->bound_at(about.state, budget),
                             space_.position_of(about.state));
}

std::string Exam::explain(const Case& about, Budget& budget) {
  const rules::Rules rules = space_.subject()->bound_at(about.state, budget);
  const Parts game{space_.position_of(about.state)};
  const std::string& mover = rules.players[space_.player_of(about.state) - 1];
  const std::string& other = rules.players[2 - space_.player_of(about.state)];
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
    State state = space_.parameters_of(about.state);
    state.insert(state.end(), position.begin(), position.end());
    return oracle_.judge({state}, true, budget.open_ended())[0].move;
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

}  // namespace whowins::stress
