// Counterexample-guided learning. A formula is learned from a few hundred examples, tried on all
// that are known, and then examined on larger ones. What it gets wrong joins the lesson. A formula
// that keeps needing repair is given up. Tested in tests/infer/.
#include "infer/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "infer/constants.hpp"
#include "infer/learner.hpp"
#include "infer/properties.hpp"
#include "infer/sampler.hpp"
#include "rules/print.hpp"

namespace whowins::infer {
namespace {

using Status = Guess::Status;

std::string in_words(const Guess& guess) {
  const Formula& formula = guess.formula;
  std::string text;
  if (guess.result != Result::outcome) {
    text = fmt::format("the {} is {}.",
                       guess.result == Result::grundy  ? "Grundy value"
                       : guess.result == Result::score ? "score"
                                                       : "output",
                       formula.value);
  } else if (formula.draw.empty() && (formula.lose == "0" || formula.lose == "1")) {
    text = fmt::format("the player to move always {}.", formula.lose == "0" ? "wins" : "loses");
  } else if (formula.draw.empty()) {
    text = fmt::format("the player to move loses exactly where {}.", formula.lose);
  } else {
    text = fmt::format(
        "by the first line that holds, the player to move\n  loses where {};\n  draws where {};\n"
        "  wins anywhere else.",
        formula.lose, formula.draw);
  }
  if (guess.is_of_problem && guess.result != Result::output)
    text = "for the problem's input, " + text;
  if (!guess.promise.empty()) text = fmt::format("where {}, {}", guess.promise, text);
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

class Inquiry {
 public:
  Inquiry(const rules::Rules& unbound, Box& box, Guess& guess, Budget& budget)
      : unbound_(unbound), box_(box), guess_(guess), budget_(budget), sampler_(box, budget) {}

  void find() {
    constexpr int most_rounds = 14;
    constexpr int most_exams = 3;
    if (!survey()) return;
    Lesson lesson = first_lesson();
    for (int round = 0, effort = 0, exams = 0; round < most_rounds && !lesson.examples.empty();
         ++round) {
      const std::optional<Learned> learned =
          learn(lesson, guess_.result == Result::outcome, effort, budget_);
      if (!learned && effort++ == most_learning_effort) return;
      if (!learned) continue;
      std::optional<Predictor> predictor;
      try {
        predictor.emplace(learned->formula, box_.rules(), box_.variables(), "a guess", budget_);
      } catch (const Error& error) {
        // A name of the rules may hide a function that it needs.
        if (error.kind() != Error::Kind::bad_input) throw;
        guess_.log.emplace_back(error.what());
        return;
      }
      std::vector<Example> wrong = misses_of(*predictor);
      const std::size_t known = sampler_.examples().size();
      if (wrong.empty()) {
        if (exams++ == most_exams) return;
        sampler_.examine(*predictor);
        wrong = misses_of(*predictor);
      }
      const Formula tidy = predictor->tidied();
      guess_.log.push_back(fmt::format("guess: {}{}: wrong on {} of {}", tidy.lose, tidy.value,
                                       wrong.size(), sampler_.examples().size()));
      if (wrong.empty()) return accept(tidy, learned->cost, known);
      if (!add_to(lesson, std::move(wrong))) return;
    }
  }

  void judge(const Formula& claim) {
    Predictor predictor(claim, box_.rules(), box_.variables(),
                        guess_.result == Result::score ? "--score" : "--grundy", budget_);
    if (!survey()) return;
    if (misses_of(predictor).empty()) sampler_.examine(predictor);
    const std::optional<Example> miss = sampler_.smallest_miss(predictor);
    if (!miss) {
      if (const auto constant = untested_constant(box_, sampler_.examples(), budget_))
        warn_of(*constant);
      return set_checked(predictor.tidied());
    }
    std::string where;
    for (std::size_t v = 0; v < miss->values.size(); ++v) {
      const rules::Declaration& name = box_.variables()[v].declared;
      guess_.counterexample.emplace_back(name, miss->values[v]);
      where += fmt::format("{}{}={}", v > 0 ? " " : "", name.name,
                           rules::to_text(miss->values[v], name.type()));
    }
    const auto said = [&](const Integer& answer) {
      return guess_.result != Result::outcome ? answer.to_string()
                                              : to_string(outcome_by_sign(answer));
    };
    guess_.statement = fmt::format("The claim is false at {}, where it says {}, and not {}.", where,
                                   said(predictor.answer(miss->values)), said(miss->answer));
    guess_.status = Status::refuted;
  }

 private:
  bool survey() {
    if (box_.variables().empty()) return false;
    sampler_.survey();
    if (sampler_.faults() > sampler_.examples().size()) throw Error(*sampler_.fault());
    guess_.log.push_back("guess: solved " + region());
    return !sampler_.examples().empty();
  }

  [[nodiscard]] bool is_learnable(const Example& example) const {
    constexpr std::int64_t most_items = 200;
    const Bulk bulk = bulk_of(example.values, box_.variables());
    return bulk.largest <= largest_learned && bulk.items <= most_items &&
           example.answer.bit_length() < 31;
  }

  void sort_by_bulk(std::vector<Example>& examples) const {
    std::multimap<std::pair<std::int64_t, Integer>, Example> sorted;
    for (Example& example : examples) {
      const Bulk bulk = bulk_of(example.values, box_.variables());
      sorted.emplace(std::pair(bulk.items, bulk.total), std::move(example));
    }
    auto place = examples.begin();
    for (auto& entry : sorted) *place++ = std::move(entry.second);
  }

  /// The smallest quarter of so many, and the rest by chance.
  void add_some(std::vector<Example> examples, std::size_t count, Lesson& lesson) {
    std::erase_if(examples, [&](const Example& example) { return !is_learnable(example); });
    sort_by_bulk(examples);
    for (std::size_t i = 0; i < std::min(count, examples.size()); ++i) {
      if (4 * i >= count)
        std::swap(examples[i], examples[i + sampler_.random().below(examples.size() - i)]);
      lesson.examples.push_back(std::move(examples[i]));
    }
  }

  Lesson first_lesson() {
    constexpr std::size_t first_examples = 384;
    constexpr int largest_constant = 1000;
    Lesson lesson{box_.variables()};
    for (const auto* names : {&unbound_.parameters, &unbound_.coordinates}) {
      for (const rules::Declaration& name : *names) lesson.taken.insert(name.name);
    }
    for (const auto& definition : unbound_.definitions) lesson.taken.insert(definition.first);
    add_properties(box_, lesson);
    for (const Integer& constant : constants_of(box_)) {
      if (constant >= 2 && constant <= largest_constant && lesson.constants.size() < 8)
        lesson.constants.insert(constant.word());
    }
    std::map<Integer, std::vector<Example>> classes;
    for (const Example& example : sampler_.examples())
      classes[guess_.result == Result::outcome ? example.answer : 0].push_back(example);
    for (auto& entry : classes)
      add_some(std::move(entry.second), first_examples / classes.size(), lesson);
    sampler_.random().shuffle(lesson.examples);
    return lesson;
  }

  bool add_to(Lesson& lesson, std::vector<Example> wrong) {
    constexpr std::size_t most_added = 32;
    const std::size_t before = lesson.size();
    add_some(std::move(wrong), most_added, lesson);
    return lesson.size() > before;
  }

  std::vector<Example> misses_of(Predictor& predictor) const {
    std::vector<Example> wrong;
    for (const Example& example : sampler_.examples()) {
      if (!is_right(predictor, example)) wrong.push_back(example);
    }
    return wrong;
  }

  void warn_of(const Integer& constant) {
    guess_.note = fmt::format(
        "The rules have the number {}, and nothing that was tried shows what it changes.",
        shortened(constant));
  }

  /// So many examples were `known` when the formula was learned.
  void accept(const Formula& formula, int cost, std::size_t known) {
    const std::size_t all = sampler_.examples().size();
    const bool is_tested = 8 * (all - known) >= std::min<std::size_t>(known, 800) &&
                           std::ssize(sampler_.examples()) >= 8 * (std::int64_t{cost} + 1);
    if (!is_tested && sampler_.has_met_its_limit()) {
      guess_.note = "Too few positions can be solved to test a formula.";
    } else if (const auto constant = untested_constant(box_, sampler_.examples(), budget_)) {
      warn_of(*constant);
    } else {
      set_checked(formula);
    }
  }

  void set_checked(const Formula& formula) {
    guess_.status = Status::checked;
    guess_.formula = formula;
    guess_.region = region();
    guess_.examples = sampler_.examples();
    guess_.statement = in_words(guess_);
    if (sampler_.faults() > 0 && guess_.note.empty())
      guess_.note = "The rules fail at some positions, which were left out.";
  }

  [[nodiscard]] std::string region() const {
    Bulk reach;
    for (const Example& example : sampler_.examples()) {
      for (std::size_t v = 0; v < example.values.size(); ++v) {
        const auto& [name, is_size] = box_.variables()[v];
        if (!is_size && name.name != "player") reach.add(example.values[v], name.is_text);
      }
    }
    std::string text = fmt::format("{} {}", sampler_.examples().size(),
                                   guess_.is_of_problem ? "inputs" : "positions");
    if (reach.longest > 0) text += fmt::format(" with lengths up to {}", reach.longest);
    if (reach.largest > 0)
      text += fmt::format(" {} numbers up to {}", reach.longest > 0 ? "and" : "with",
                          shortened(reach.largest));
    return text;
  }

  const rules::Rules& unbound_;
  Box& box_;
  Guess& guess_;
  Budget& budget_;
  Sampler sampler_;
};

/// Does the work in at most so many seconds of steps.
void within(double seconds, Guess& guess, Budget& budget, FunctionRef<void(Budget&)> work) {
  guess.statement = "No pattern was found.";
  try {
    Budget own = budget.with_steps(static_cast<std::int64_t>(seconds * Budget::steps_in_a_second));
    work(own);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    guess.note = "The search for a formula was cut short.";
  }
}

/// Whether play that starts with this coordinate increasing seems to keep it so, as where tokens
/// cannot pass each other. Other positions are then seldom meant.
bool stays_increasing(Box& box, std::size_t coordinate, Budget& budget) {
  constexpr int tries = 100;
  const std::size_t place = box.place_of(box.rules().coordinates[coordinate]);
  stress::Random random(1);
  int moves = 0;
  for (int i = 0; i < tries; ++i) try {
      const std::optional<Values> values = box.draw({1 + i % 3, 6}, false, random, budget);
      if (!values) continue;
      rules::Evaluator evaluator(box.rules(), budget);
      for (std::size_t v = 0; v < values->size(); ++v)
        evaluator.set(box.variables()[v].declared.slot, (*values)[v]);
      Position position;
      for (const rules::Declaration& name : box.rules().coordinates)
        pack((*values)[box.place_of(name)], position);
      if (evaluator.ending(position)) continue;
      bool is_kept = true;
      evaluator.for_each_move(position, [&](const Parts& parts) {
        for (const Position& part : parts) {
          const Datum list = rules::unpack(part, box.rules())[coordinate];
          is_kept &=
              std::ranges::adjacent_find(list.items(), std::greater_equal()) == list.items().end();
          moves +=
              list.size() > 1 && list.size() == (*values)[place].size() && list != (*values)[place];
        }
        return is_kept ? Next::proceed : Next::stop;
      });
      if (!is_kept) return false;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
    }
  return moves > 0;
}

/// A score may be a plain sum, where its sign is no short condition.
bool should_try_scores(const Guess& guess, const rules::Rules& rules) {
  return !guess.is_checked() && guess.result == Result::outcome && rules.has_scores();
}

constexpr double seconds_for_a_guess = 7;

}  // namespace

Guess after(const Guess& earlier, Guess later) {
  later.log.insert(later.log.begin(), earlier.log.begin(), earlier.log.end());
  return later;
}

Guess guess_game(const rules::Rules& unbound, const rules::Arguments& arguments, Result result,
                 Budget& budget) {
  Guess guess{.result = result};
  within(seconds_for_a_guess, guess, budget, [&](Budget& own) {
    Inquiry(unbound, *game_box(unbound, arguments, result, "", own), guess, own).find();
    for (std::size_t i = 0; i < unbound.named_coordinates() && !guess.is_checked(); ++i) {
      const rules::Declaration& name = unbound.coordinates[i];
      if (name.type() != rules::Type{1, false}) continue;
      const std::string promise = fmt::format("increasing({})", name.name);
      const auto box = game_box(unbound, arguments, result, promise, own);
      if (!stays_increasing(*box, i, own)) continue;
      guess.promise = promise;
      return Inquiry(unbound, *box, guess, own).find();
    }
  });
  if (!should_try_scores(guess, unbound)) return guess;
  return after(guess, guess_game(unbound, arguments, Result::score, budget));
}

Guess guess_problem(const rules::Rules& rules, const Question& question, Budget& budget) {
  Guess guess{.result = question.result, .is_of_problem = true};
  within(seconds_for_a_guess, guess, budget,
         [&](Budget& own) { Inquiry(rules, *problem_box(rules, question), guess, own).find(); });
  if (!should_try_scores(guess, rules)) return guess;
  return after(guess, guess_problem(rules, {Result::score, question.position}, budget));
}

Guess test_claim(const rules::Rules& unbound, const rules::Arguments& arguments, Result result,
                 const Formula& claim, Budget& budget) {
  Guess guess{.result = result};
  within(seconds_for_a_guess, guess, budget, [&](Budget& own) {
    Inquiry(unbound, *game_box(unbound, arguments, result, "", own), guess, own).judge(claim);
  });
  if (guess.status == Status::unknown) guess.statement = "The claim could not be tested.";
  return guess;
}

}  // namespace whowins::infer
