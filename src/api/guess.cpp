// Tested in tests/infer/.
#include "api/guess.hpp"

#include <fmt/ranges.h>

#include "api/inside.hpp"
#include "core/error.hpp"
#include "emit/export.hpp"
#include "infer/box.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins {
namespace {

infer::Result result_in(const rules::Rules& rules, Value value) {
  if (value == Value::score && !rules.has_scores()) throw bad_input("these rules have no scores");
  if (const auto why = rules.why_no_grundy(); why && value == Value::grundy)
    throw bad_input("there are no Grundy values: {}", *why);
  return value == Value::score    ? infer::Result::score
         : value == Value::grundy ? infer::Result::grundy
                                  : infer::Result::outcome;
}

}  // namespace

bool has_plain_subject(const rules::Rules& unbound, const rules::Arguments& arguments,
                       Budget& budget) {
  rules::Arguments all = arguments;
  const rules::Rules game = infer::with_given(unbound, all, budget);
  return !unread_feature(game, {}) &&
         std::ranges::none_of(game.parameters, &rules::Declaration::is_list);
}

infer::Guess guess_formula(const rules::Rules& unbound, const rules::Arguments& arguments,
                           Value value, Budget& budget) {
  infer::Result result = result_in(unbound, value);
  std::optional<infer::Question> question =
      arguments.empty() ? infer::question_of(unbound) : std::nullopt;
  if (question && question->result == infer::Result::score) result = infer::Result::score;
  infer::Guess guess;
  try {
    guess = infer::guess_game(unbound, arguments, result, budget);
  } catch (const Error& error) {
    // Play may never come from an input to the positions where the rules fail.
    if (!question || error.kind() != Error::Kind::bad_input) throw;
  }
  if (!guess.is_checked() && question &&
      (value == Value::outcome || question->result != infer::Result::output)) {
    if (value != Value::outcome) question->result = result;
    guess = after(guess, infer::guess_problem(unbound, *question, budget));
  }
  for (const rules::Declaration& name : unbound.parameters) {
    if (guess.is_checked() || !guess.note.empty() || unbound.problem) break;
    if (name.is_list() && name.is_needed && !name.default_value && !arguments.contains(name.name))
      guess.note = fmt::format("Giving {0} a value may help, as in {0}=1,3,4.", name.name);
  }
  return guess;
}

infer::Guess judge_claim(const rules::Rules& unbound, const rules::Arguments& arguments,
                         const Claim& claim, Budget& budget) {
  const Value value = claim.score ? Value::score : claim.grundy ? Value::grundy : Value::outcome;
  for (const auto& text : {claim.lose, claim.draw, claim.grundy, claim.score}) {
    if (text && text->empty()) throw bad_input("a claim cannot be empty");
  }
  return infer::test_claim(unbound, arguments, result_in(unbound, value),
                           {claim.lose.value_or(""), claim.draw.value_or(""),
                            claim.score.value_or(claim.grundy.value_or(""))},
                           budget);
}

Proof as_proof(const infer::Guess& guess) {
  using Status = infer::Guess::Status;
  Proof proof;
  proof.status = guess.is_checked()                ? Proof::Status::checked
                 : guess.status == Status::refuted ? Proof::Status::refuted
                                                   : Proof::Status::unknown;
  if (guess.status != Status::unknown) proof.method = "search";
  proof.statement = guess.statement;
  proof.region = guess.region;
  proof.note = guess.note;
  proof.log = guess.log;
  for (const auto& [name, value] : guess.counterexample) {
    if (name.type() == rules::Type{}) {
      proof.counterexample.emplace_back(name.name, value.number().to_mpz());
    } else {
      add_json(proof.counterexample_lists.emplace_back(name.name, "").second, value, name.type());
    }
  }
  return proof;
}

std::optional<std::string> export_guess(const check::Subject& subject,
                                        const present::InputLayout& layout,
                                        const ExportOptions& options, Budget& budget) try {
  const std::vector<std::string> names = subject.names();
  std::vector<std::string> fields;
  fields.reserve(layout.fields.size());
  for (const auto& field : layout.fields) fields.push_back(field ? names[*field] : "_");
  std::string text = rules::to_text(subject.rules());
  if (layout.header_words > 0)
    text += fmt::format("input {}\n", fmt::join(std::string(layout.header_words, '_'), ", "));
  text += fmt::format("cases: {}\n", fmt::join(fields, ", "));
  return emit::export_guess(rules::parse_rules(text, subject.rules().name, budget),
                            options.guess ? options.on_guess : nullptr, budget);
} catch (const Error& error) {
  // Not every layout is a problem's: who is to move cannot be read.
  if (error.kind() == Error::Kind::interrupted) throw;
  return std::nullopt;
}

}  // namespace whowins
