#include "plan/planner.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "plan/jobs.hpp"
#include "plan/pace.hpp"

namespace whowins::plan {
namespace {

using State = Trial::State;
using Pauses = Trial::Pauses;

constexpr std::int64_t million = 1'000'000;
constexpr std::int64_t endless = Budget::no_limit;

/// What a made-up method does, and then what became of it.
struct Script {
  std::int64_t cost = endless;
  bool is_sure = false;
  Pauses pauses = Pauses::mostly;
  bool stalls = false;
  double bytes = 0;
  bool has_partial_answer = false;
  std::function<State()> end = [] { return State::done; };

  std::int64_t spent = 0;
  int starts = 0;
  int errors_seen = 0;
};

class Scripted : public Trial {
 public:
  Scripted(Script& script, Budget& budget)
      : script_(script), budget_(budget), memory_(budget, "a script") {
    ++script.starts;
  }

  State advance() override {
    constexpr std::int64_t piece = 10'000;
    memory_.resize(script_.bytes);
    for (; done_ < script_.cost; done_ += piece) {
      if (budget_.turn_is_over() && !script_.stalls && pauses() != Pauses::never)
        return State::paused;
      script_.spent += piece;
      try {
        budget_.tick(piece);
      } catch (const Error&) {
        ++script_.errors_seen;
        throw;
      }
    }
    return script_.end();
  }
  [[nodiscard]] Forecast forecast() const override {
    return script_.is_sure ? Forecast::exactly(static_cast<double>(script_.cost - done_))
                           : Forecast{};
  }
  [[nodiscard]] Pauses pauses() const override { return script_.pauses; }
  std::optional<State> salvage(const Error& /*limit*/) override {
    return script_.has_partial_answer ? std::optional(State::partly_done) : std::nullopt;
  }

 private:
  Script& script_;
  Budget& budget_;
  Reservation memory_;
  std::int64_t done_ = 0;
};

Method method(std::string name, Script& script, double share = 1) {
  return {std::move(name),
          [&script](Budget& budget) { return std::make_unique<Scripted>(script, budget); }, share};
}

Method plan_of(const std::vector<Method>& methods) {
  return {"plan", [methods](Budget& budget) { return std::make_unique<Planner>(methods, budget); }};
}

std::string winner_of(std::vector<Method> methods, Budget budget = Budget()) {
  Planner planner(std::move(methods), budget);
  const State state = planner.advance();
  return planner.winner_name() + (state == State::done ? "" : ", partly");
}

State too_large() { throw TooLarge("too large"); }

TEST(Planner, RunsOnlyTheCheapestSureMethod) {
  Script slow{.cost = 90 * million, .is_sure = true};
  Script quick{.cost = 80 * million, .is_sure = true};
  EXPECT_EQ(winner_of({method("slow", slow), method("quick", quick)}), "quick");
  EXPECT_EQ(slow.spent, 0);
}

TEST(Planner, GivesAGambleItsShareAndCountsEveryStep) {
  Script sure{.cost = 80 * million, .is_sure = true};
  Script gamble;
  Budget budget;
  EXPECT_EQ(winner_of({method("sure", sure), method("gamble", gamble, 0.125)}, budget), "sure");
  EXPECT_GE(gamble.spent, 10 * million);
  EXPECT_LE(gamble.spent, 12 * million);
  EXPECT_EQ(budget.steps_spent(), sure.spent + gamble.spent);
}

TEST(Planner, CostsLittleMoreThanTwiceTheBetterOfTwoGambles) {
  for (const Pauses pauses : {Pauses::mostly, Pauses::never}) {
    for (const bool second_wins : {false, true}) {
      Script first;
      Script second{.pauses = pauses};
      (second_wins ? second : first).cost = 100 * million;
      EXPECT_EQ(winner_of({method("first", first), method("second", second)}),
                second_wins ? "second" : "first");
      EXPECT_LE(first.spent + second.spent, 220 * million);
      EXPECT_EQ(first.starts + second.starts, 2);
    }
  }
}

TEST(Planner, LetsNoStalledMethodStarveOneThatCannotPause) {
  for (const bool stalled_one_wins : {false, true}) {
    Script stalled{.stalls = true};
    Script unpausing{.pauses = Pauses::never};
    (stalled_one_wins ? stalled : unpausing).cost = 100 * million;
    EXPECT_EQ(winner_of({plan_of({method("stalled", stalled)}), method("unpausing", unpausing)}),
              stalled_one_wins ? "plan" : "unpausing");
    EXPECT_LE(stalled.spent + unpausing.spent, 600 * million);
    EXPECT_EQ(unpausing.starts, 1);
  }
}

TEST(Planner, KeepsAStalledMethodThatHoldsNobodyUp) {
  Script stalled{.cost = 100 * million, .stalls = true};
  Script side;
  winner_of({plan_of({method("stalled", stalled), method("side", side, 0.1)})});
  EXPECT_EQ(stalled.starts, 1);
  EXPECT_GT(side.spent, 5 * million);
}

TEST(Planner, LogsWhyEachMethodStopped) {
  Script unfit{.cost = 0, .end = []() -> State { throw Declined("another shape"); }};
  Script side;
  Script good{.cost = million};
  Script unneeded;
  Budget budget;
  Planner planner({method("unfit", unfit), method("side", side, 0.5), method("good", good),
                   method("unneeded", unneeded, 0.001)},
                  budget);
  planner.advance();
  EXPECT_EQ(planner.log(), (std::vector<std::string>{
                               "unfit: another shape",
                               "side: left off after " + std::to_string(side.spent) + " steps",
                               "good: answered in 1000000 steps"}));
  EXPECT_THROW(winner_of({method("unfit", unfit)}), Declined);
}

TEST(Planner, GivesOnlyLaterMethodsALastChanceAfterARefusal) {
  for (const bool stalls : {false, true}) {
    Script refusing{.cost = 0, .end = too_large};
    Script long_one{.cost = 100 * million, .stalls = stalls};
    Method limited = method("long", long_one);
    limited.last_chance = million;
    EXPECT_THROW(winner_of({method("refusing", refusing), limited}), TooLarge);
    EXPECT_LE(long_one.spent, 2 * million);
    EXPECT_EQ(winner_of({limited, method("refusing", refusing)}), "long");
  }
}

TEST(Planner, PrefersAWholeAnswerToAnEarlierPartialOne) {
  Script partial{.cost = million, .has_partial_answer = true, .end = too_large};
  Script whole{.cost = 50 * million};
  EXPECT_EQ(winner_of({method("partial", partial), method("whole", whole)}), "whole");
  whole.end = too_large;
  EXPECT_EQ(winner_of({method("partial", partial), method("whole", whole)}), "partial, partly");
}

TEST(Planner, AsksEveryMethodForWhatItHasWhenItsOwnBudgetEnds) {
  Script partial{.has_partial_answer = true};
  Script unpausing{.pauses = Pauses::never};
  const std::vector methods{plan_of({method("partial", partial)}), method("other", unpausing)};
  EXPECT_EQ(winner_of(methods, Budget().with_steps(20 * million)), "plan, partly");
  EXPECT_EQ(unpausing.errors_seen, 0);

  Script late{.cost = endless, .pauses = Pauses::never};
  Method delayed = method("late", late);
  delayed.start = [&](Budget& budget) {
    budget = budget.with_seconds(0);
    return std::make_unique<Scripted>(late, budget);
  };
  EXPECT_EQ(winner_of({methods[0], delayed}), "plan, partly");

  partial.has_partial_answer = false;
  EXPECT_THROW(winner_of(methods, Budget().with_steps(20 * million)), OutOfSteps);
  EXPECT_THROW(winner_of({methods[0], delayed}), OutOfTime);
}

TEST(Planner, DoesNotBeginWhatItsStepsCannotFinish) {
  Script sure{.cost = 100 * million, .is_sure = true};
  EXPECT_THROW(winner_of({method("sure", sure)}, Budget().with_steps(90 * million)), OutOfSteps);
  EXPECT_EQ(sure.spent, 0);
}

TEST(Planner, KeepsOneMethodsErrorFromAnother) {
  Script unpausing{.pauses = Pauses::never};
  Script failing{.cost = million,
                 .end = []() -> State { throw Error(Error::Kind::bad_input, "bad rules"); }};
  EXPECT_THROW(winner_of({method("unpausing", unpausing), method("failing", failing)}), Error);
  EXPECT_EQ(unpausing.errors_seen, 0);
}

TEST(Planner, GivesScarceMemoryToTheEarlierMethodFirst) {
  Limits limits;
  limits.memory_bytes = 1000;
  Script sure{.cost = 80 * million, .is_sure = true, .bytes = 800};
  Script gamble{.bytes = 800};
  const std::vector methods{method("sure", sure), method("gamble", gamble, 0.125)};
  EXPECT_EQ(winner_of(methods, Budget(limits)), "sure");
  sure.end = []() -> State { throw Declined("another shape"); };
  gamble.cost = 50 * million;
  EXPECT_EQ(winner_of(methods, Budget(limits)), "gamble");
}

std::vector<std::string> notices_of(const std::function<void(Budget&)>& work) {
  std::vector<std::string> notices;
  Limits limits;
  limits.notice = [&](const std::string& text) { notices.push_back(text); };
  Budget budget(limits);
  work(budget);
  return notices;
}

TEST(Notice, SaysOnceHowMuchOfLongWorkIsLeft) {
  const auto notices_for = [](Script script) {
    return notices_of([&](Budget& budget) {
      Planner planner({plan_of({method("only", script)})}, budget);
      budget.begin_turn(4 * Budget::steps_in_a_second, [] {});
      planner.advance();
    });
  };
  using Texts = std::vector<std::string>;
  constexpr std::int64_t second = Budget::steps_in_a_second;
  EXPECT_EQ(notices_for({.cost = second}), Texts{});
  EXPECT_EQ(notices_for({.cost = 300 * second, .is_sure = true}),
            Texts{"there is work left for about 5 minutes"});
  EXPECT_EQ(
      notices_for({.cost = 100'000'000 * second, .is_sure = true}),
      Texts{"this looks hopeless, with work left for about 3 years; ask about a smaller case"});
  EXPECT_EQ(notices_for({}),
            Texts{"this may take long, and there is no telling how long; --time sets a limit"});
}

TEST(Notice, IsTheSameForAnyNumberOfThreads) {
  for (const unsigned threads : {1U, 4U}) {
    const auto work = [&](Budget& budget) {
      run_jobs(104, threads, budget,
               [](std::size_t, Budget& own) { own.tick(Budget::steps_in_a_second * 2 / 5); });
    };
    EXPECT_EQ(notices_of(work),
              std::vector<std::string>{"there is work left for about 40 seconds"});
  }
}

TEST(Pace, ForeseesSteadyAndGrowingCosts) {
  for (const double power : {1.0, 1.5, 2.0}) {
    Budget budget;
    Pace pace(million, budget);
    Forecast left;
    for (std::int64_t done = 100; done <= 10'000; done += 100) {
      budget.tick(std::llround(std::pow(done, power)) - budget.steps_spent());
      left = pace.after(done, budget);
    }
    EXPECT_NEAR(left.most / std::pow(million, power), 1, 0.02);
    EXPECT_LT(left.least, left.most);
  }
}

}  // namespace
}  // namespace whowins::plan
