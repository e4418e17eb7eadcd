#pragma once

#include <string>

#include "discover/prover.hpp"
#include "discover/verify.hpp"
#include "present/statement.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"

namespace whowins::test {

/// `game` is rules, or a name from the catalogue.
inline rules::Rules rules_of(const std::string& game) {
  return game.find('\n') == std::string::npos ? rules::load_rules(game)
                                              : rules::parse_rules(game, "test.game");
}

/// Long enough for a sanitizer build on a busy machine.
inline Budget patient_budget() { return Budget({.seconds = 250, .progress{}}); }

struct Question {
  rules::Arguments arguments{};
  check::Value value = check::Value::outcome;
  std::string lose{};
  std::string draw{};
  std::string grundy{};
  int last_effort = discover::most_effort;
};

inline discover::Report prove(const std::string& game, const Question& question = {}) {
  Budget budget = patient_budget();
  discover::Task task{std::make_shared<discover::Study>(rules_of(game), question.arguments, budget),
                      question.grundy.empty() ? question.value : check::Value::grundy};
  const auto parse = [&](const std::string& text) {
    return text.empty() ? nullptr : task.subject->parse(text, "claim");
  };
  if (!question.lose.empty() || !question.grundy.empty()) {
    task.claim = {parse(question.lose), parse(question.draw), parse(question.grundy)};
  }
  return discover::prove(task, budget, question.last_effort);
}

/// What `verify` makes of a text: "verified", "rejected", "undecided" or "no certificate".
inline std::string verdict_on(const std::string& text, const std::string& game,
                              const Limits& limits = {}) {
  Budget budget(limits);
  try {
    const auto file = discover::open_certificate(text, "test.json", rules_of(game), budget);
    const auto proof = discover::verify(file, budget);
    proof::rejecting_bad_input([&] { present::statement_of(proof->checked(), budget); });
    return "verified";
  } catch (const check::Rejected&) {
    return "rejected";
  } catch (const Error& error) {
    return error.kind() == Error::Kind::limit ? "undecided" : "no certificate";
  }
}

}  // namespace whowins::test
