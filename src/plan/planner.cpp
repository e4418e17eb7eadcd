// One rule shares out the work: the next turn goes to the method that is due first. A sure method
// is due at its whole cost, so the cheapest of them runs without a break. A gamble is due at what
// it has spent, divided by its share, so it has had its share by the time that a sure method starts
// or another gamble ends. The job then costs a small multiple of what the best method alone would.
//
// Only steps are counted, so a plan goes the same way on any machine and under any load. A method
// that cannot pause is not thrown away: the others take their turns from inside its ticks.
// Tested in tests/plan/planner_test.cpp.

#include "plan/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace whowins::plan {
namespace {

constexpr std::int64_t steps_in_a_turn = Budget::steps_in_a_second / 1000;

/// Unwinds a method that cannot pause, once another has done the job. No method may catch it.
struct Overtaken {
  const Planner* planner;
};

}  // namespace

Planner::Planner(std::vector<Method> methods, Budget& budget) : budget_(budget) {
  for (Method& method : methods) {
    entries_.push_back({.method = std::move(method),
                        .budget = budget.for_trial(),
                        .stage = Entry::Stage::waiting});
  }
}

double Planner::due(const Entry& entry) {
  const Forecast left =
      entry.trial ? entry.trial->forecast() : Forecast{.least = entry.method.steps_to_start};
  const auto spent = static_cast<double>(entry.budget.steps_spent());
  return std::min(spent + left.most, (spent + left.least) / entry.method.share);
}

Planner::Entry* Planner::next() {
  Entry* first = nullptr;
  for (Entry& entry : entries_) {
    if (entry.stage == Entry::Stage::waiting && (!first || due(entry) < due(*first)))
      first = &entry;
  }
  return first;
}

Trial::State Planner::advance() {
  while (!is_done_) {
    Entry* entry = next();
    if (entry == nullptr) {
      const auto crowded = std::ranges::find(entries_, Entry::Stage::crowded_out, &Entry::stage);
      if (crowded == entries_.end()) break;
      entry = &*crowded;
    }
    try {
      give_turn(*entry);
    } catch (const Overtaken& overtaken) {
      if (overtaken.planner != this) throw;
    }
    if (!is_done_ && budget_.turn_is_over()) return State::paused;
  }
  if (winner_ == nullptr) {
    for (const Entry& entry : entries_) {
      if (entry.failure) std::rethrow_exception(entry.failure);
    }
    throw Declined("no method fits");
  }
  for (Entry& entry : entries_) {
    if (&entry != winner_) entry.trial.reset();
  }
  return is_done_ ? State::done : State::partly_done;
}

void Planner::give_turn(Entry& entry) {
  entry.stage = Entry::Stage::running;
  entry.budget.begin_turn(steps_in_a_turn, [&] { serve_others(entry); });
  try {
    take_turn(entry);
  } catch (const Declined& declined) {
    drop(entry, declined.what());
  } catch (const OutOfMemory& error) {
    drop(entry, error.what());
    const auto holds_memory = [](const Entry& other) {
      return other.trial && other.stage != Entry::Stage::over;
    };
    if (std::ranges::any_of(entries_, holds_memory)) entry.stage = Entry::Stage::crowded_out;
    entry.failure = std::current_exception();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    drop(entry, error.what());
    entry.failure = std::current_exception();
  }
  entry.budget.end_turn();
  if (!is_done_) charge(entry);
}

void Planner::take_turn(Entry& entry) {
  if (!entry.trial) {
    entry.trial = entry.method.start(entry.budget);
    entry.stage = Entry::Stage::waiting;  // Its forecast may say that it is not due after all.
    return;
  }
  const State state = entry.trial->advance();
  entry.stage = state == State::paused ? Entry::Stage::waiting : Entry::Stage::over;
  is_done_ = state == State::done;
  if (is_done_ || (state == State::partly_done && winner_ == nullptr)) winner_ = &entry;
}

void Planner::serve_others(Entry& busy) {
  charge(busy);
  // A method that has overrun its turn has no forecast to go by.
  const double reached = static_cast<double>(busy.budget.steps_spent()) / busy.method.share;
  for (Entry* other = next(); other != nullptr && due(*other) < reached; other = next()) {
    give_turn(*other);
    if (is_done_) throw Overtaken{this};
  }
  busy.budget.begin_turn(steps_in_a_turn, [&] { serve_others(busy); });
}

void Planner::charge(Entry& entry) {
  const std::int64_t spent = entry.budget.steps_spent();
  budget_.tick(spent - std::exchange(entry.charged, spent));
}

void Planner::drop(Entry& entry, std::string note) {
  entry.trial.reset();
  entry.stage = Entry::Stage::over;
  entry.note = std::move(note);
}

Forecast Planner::forecast() const {
  Forecast best;
  for (const Entry& entry : entries_) {
    if (entry.trial && entry.stage == Entry::Stage::waiting) {
      best.most = std::min(best.most, entry.trial->forecast().most);
    }
  }
  return best;
}

std::vector<std::string> Planner::log() const {
  std::vector<std::string> lines;
  for (const Entry& entry : entries_) {
    const std::int64_t spent = entry.budget.steps_spent();
    const std::string note = &entry == winner_     ? fmt::format("answered in {} steps", spent)
                             : !entry.note.empty() ? entry.note
                             : spent > 0           ? fmt::format("left off after {} steps", spent)
                                                   : "not needed";
    lines.push_back(fmt::format("{}: {}", entry.method.name, note));
  }
  return lines;
}

}  // namespace whowins::plan
