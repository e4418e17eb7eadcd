#include "infer/terms.hpp"

#include <gtest/gtest.h>

#include "infer/atoms.hpp"
#include "infer/box.hpp"
#include "infer/formula.hpp"
#include "infer/properties.hpp"
#include "rules/parser.hpp"

namespace whowins::infer {
namespace {

/// The learner works out its terms by code of its own, so their text must mean the same.
TEST(Terms, MeanWhatTheirTextSays) {
  for (const char* declarations :
       {"param K in 1..9, M in 1..9\nposition A[] in ..",
        "param N in 1..9\nposition x[N] in 1.., i[N] in 1..", "position S[] in \"ab\"",
        "position S[] in '0'..'9'\nmove (S[1..]) if S[0] in \"{35\"",
        "position A[]\nmove (A[1..]) if sum(x*x for x in digits(A[0])) > 3",
        "position E[][2] in 0.., G[1..3][4] in 0..1"}) {
    Budget budget;
    rules::Rules rules = rules::parse_rules(declarations, "game");
    for (rules::Declaration& parameter : rules.parameters) parameter.is_needed = true;
    const auto box = game_box(rules, {}, Result::outcome, "", budget);
    Lesson lesson{box->variables()};
    for (const Variable& variable : lesson.variables) lesson.taken.insert(variable.declared.name);
    add_properties(*box, lesson);
    EXPECT_EQ(lesson.properties.size(), rules.moves.size());
    stress::Random random(1);
    for (int i = 0; i < 10; ++i) {
      if (auto values = box->draw({1 + i % 6, 2 + i}, false, random, budget))
        lesson.examples.push_back({*values});
    }
    Terms terms(lesson.size(), budget);
    add_all_terms(lesson, 200, terms, budget);
    ASSERT_GE(terms.all().size(), 200) << declarations;
    const auto expect = [&](const std::string& text, FunctionRef<int(std::size_t)> value_at) {
      Predictor predictor({.value = text}, box->rules(), lesson.variables, "term", budget);
      for (std::size_t e = 0; e < lesson.size(); ++e)
        ASSERT_EQ(predictor.answer(lesson.examples[e].values).word(), value_at(e)) << text;
    };
    for (const Term& term : terms.all())
      expect(term.text, [&](std::size_t e) { return term.values[e]; });
    const Atoms atoms(lesson, terms.all(), 600, budget);
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
      const bool holds = atom % 2 == 0;
      const Mask mask = atoms.where(atom, holds, Mask{~std::uint64_t{0}});
      expect(atoms.text(atom, holds), [&](std::size_t e) { return int{is_in(mask, e)}; });
    }
  }
}

}  // namespace
}  // namespace whowins::infer
