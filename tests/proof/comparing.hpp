#pragma once

#include <gtest/gtest.h>

#include <set>

#include "proof/proving.hpp"
#include "search/engines.hpp"

namespace whowins::test {

/// Compares the answers and the winning moves of a proof with the reference's, for every state that
/// has these symbolic parameters and no coordinate more than `side` above its least.
inline void expect_as_reference(proof::Proof& proof, int side,
                                const check::State& parameters = {}) {
  Budget budget;
  const rules::Rules rules = discover::Study(proof.subject()).bound_at(parameters, budget);
  search::Window window;
  for (const rules::Declaration& declared : rules.coordinates) {
    window.lowest.push_back(declared.lowest->value);
    window.highest.push_back(declared.lowest->value + side);
  }
  const bool has_grundy = proof.value() == check::Value::grundy;
  const auto reference =
      search::solve_by_reference(rules, {.window = window, .needs{.grundy = has_grundy}}, budget)
          .solution;
  window.for_each([&](const Position& position) {
    check::State state = parameters;
    state.insert(state.end(), position.begin(), position.end());
    SCOPED_TRACE(proof.subject().describe(state));
    const Verdict truth = reference->verdict(position);
    const Verdict said = proof.verdict(state, budget);
    EXPECT_EQ(said.outcome, truth.outcome);
    EXPECT_TRUE(!has_grundy || said.grundy == truth.grundy);
    const bool lists =
        position[0] >= window.highest[0] - 2 && position.back() % 4 != 0 && !rules.has_splits();
    if (lists && !rules::Evaluator(rules, budget).ending(position)) {
      std::set<Parts> moves;
      const auto keep = [&](const Parts& parts) { return moves.insert(parts), Next::proceed; };
      EXPECT_TRUE(proof.for_each_move_to(state, {}, keep, budget));
      const std::vector<Parts> wanted = reference->winning_moves({position}).value();
      EXPECT_TRUE(moves == std::set(wanted.begin(), wanted.end()));
    }
    return ::testing::Test::HasFailure() ? Next::stop : Next::proceed;
  });
}

/// The verdict on a proof's certificate, with its rules swapped for others.
inline std::string verdict_for(const proof::Proof& proof, const std::string& other_rules) {
  Budget budget;
  const check::Subject other(rules_of(other_rules), proof.subject().arguments(), budget);
  return verdict_on(proof::write_certificate(other, proof.checked().certificate()), other_rules);
}

/// Whether the checker alone, with no audit, refuses the proof for other rules.
inline bool checker_refuses(const proof::Proof& proof, const std::string& other_rules) try {
  Budget budget;
  const check::Checked checked(
      std::make_shared<check::Subject>(rules_of(other_rules), proof.subject().arguments(), budget),
      proof.checked().certificate(), budget);
  return false;
} catch (const check::Rejected&) {
  return true;
}

}  // namespace whowins::test
