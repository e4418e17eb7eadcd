// One rule shares out the work: the next turn goes to the method that is due first. A sure method
// is due at its whole cost, so the cheapest of them runs without a break. A gamble is due at what
// it has spent, divided by its share, so it has had its share by the time that a sure method starts
// or another gamble ends. The job then costs a small multiple of what the best method alone would.
//
// Only steps are counted, so a plan goes the same way on any machine and under any load. While a
// method overruns its turn, the others take theirs from inside its ticks.
// Tested in tests/plan/planner_test.cpp.

#include "plan/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whowins::plan {
namespace {

constexpr std::int64_t shortest_turn = Budget::steps_in_a_second / 8000;
constexpr std::int64_t longest_turn = Budget::steps_in_a_second / 100;

/// Takes a method out of its work from inside a tick. It is no `Error`, so no method catches it.
struct Unwind {
  const void* entry;
  /// Meant for the plan, and no fault of that method.
  std::exception_ptr cause{};
};

}  // namespace

Planner::Planner(std::vector<Method> methods, Budget& budget)
    : budget_(budget), memory_(budget.memory_left()) {
  for (Method& method : methods) {
    entries_.push_back({.method = std::move(method), .budget = budget.for_trial()});
  }
}

Forecast Planner::Entry::forecast() const {
  return trial ? trial->forecast() : Forecast{.least = method.steps_to_start};
}

double Planner::Entry::due() const {
  const Forecast left = forecast();
  const auto spent = static_cast<double>(budget.steps_spent());
  return std::min(spent + left.most, (spent + left.least) / method.share);
}

bool Planner::Entry::has_pauses(Pauses kind) const {
  return kind == (trial ? trial->pauses() : Pauses::mostly);
}

bool Planner::has_had_its_chance(const Entry& entry) const {
  std::int64_t spent = 0;
  for (const Entry& other : entries_) {
    if (other.last_step < Budget::no_limit) spent += other.budget.steps_spent();
  }
  return spent > entry.last_step;
}

Planner::Entry* Planner::next(bool must_pause) {
  Entry* first = nullptr;
  bool is_earliest = true;
  for (Entry& entry : entries_) {
    if (entry.stage == Stage::waiting && has_had_its_chance(entry)) drop(entry, Stage::over, "");
    if (entry.stage == Stage::crowded_out && is_earliest) entry.stage = Stage::waiting;
    is_earliest &= entry.stage == Stage::over;
    if (entry.stage != Stage::waiting || (must_pause && entry.has_pauses(Pauses::never))) continue;
    if (first == nullptr || entry.due() < first->due()) first = &entry;
  }
  return first;
}

Trial::State Planner::advance() {
  try {
    while (Entry* entry = is_done_ ? nullptr : next(false)) {
      give_turn(*entry);
      if (!is_done_ && budget_.turn_is_over()) return State::paused;
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || !salvage(error)) throw;
  }
  if (winner_ != nullptr) return finish();
  for (const Entry& entry : entries_) {
    if (entry.failure) std::rethrow_exception(entry.failure);
  }
  throw Declined("no method fits");
}

std::optional<Trial::State> Planner::salvage(const Error& limit) {
  for (Entry& entry : entries_) {
    if (is_done_ || !entry.trial || entry.stage == Stage::over) continue;
    entry.stage = Stage::over;
    entry.budget.end_turn();
    if (const auto state = entry.trial->salvage(limit)) record(entry, *state);
  }
  return winner_ != nullptr ? std::optional(finish()) : std::nullopt;
}

Trial::State Planner::finish() {
  for (Entry& entry : entries_) {
    if (&entry != winner_) entry.trial.reset();
  }
  return is_done_ ? State::done : State::partly_done;
}

void Planner::give_turn(Entry& entry) {
  entry.stage = Stage::running;
  entry.turn_start = entry.budget.steps_spent();
  const bool has_rivals = std::ranges::any_of(
      entries_, [&](const Entry& other) { return &other != &entry && other.stage != Stage::over; });
  entry.budget.begin_turn(
      std::clamp(entry.budget.steps_spent() / 8, shortest_turn, longest_turn),
      [this, &entry] { on_overrun(entry); }, has_rivals || budget_.is_awaited());
  try {
    take_turn(entry);
  } catch (const Unwind& unwind) {
    entry.budget.end_turn();
    if (unwind.entry != &entry) throw;
    if (unwind.cause) std::rethrow_exception(unwind.cause);
    drop(entry, Stage::waiting, "");
  }
  entry.budget.end_turn();
  charge(entry);
}

void Planner::take_turn(Entry& entry) {
  try {
    if (entry.trial) {
      budget_.expect(entry.forecast().least);
      record(entry, entry.trial->advance());
    } else {
      entry.trial = entry.method.start(entry.budget);
      entry.stage = Stage::waiting;  // Its forecast may say that it is not due after all.
      entry.note.clear();
    }
  } catch (const Declined& declined) {
    drop(entry, Stage::over, declined.what());
  } catch (const OutOfTime&) {
    throw;
  } catch (const OutOfMemory& error) {
    meet_limit(entry, error, true);
  } catch (const std::bad_alloc&) {
    const OutOfMemory error("the machine has too little memory");
    meet_limit(entry, error, true);
    if (entry.failure) entry.failure = std::make_exception_ptr(error);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    meet_limit(entry, error, false);
  }
}

void Planner::on_overrun(Entry& busy) {
  const std::int64_t spent = busy.budget.steps_spent();
  try {
    charge(busy);
    // It has no forecast to go by now.
    const double reached = static_cast<double>(spent) / busy.method.share;
    while (!is_done_ && !(budget_.turn_is_over() && budget_.is_awaited())) {
      Entry* other = next(true);
      if (other == nullptr || other->due() >= reached) break;
      give_turn(*other);
    }
  } catch (...) {
    throw Unwind{&busy, std::current_exception()};
  }
  // Some cannot be served from here. A fresh start costs little if each waits thrice as long.
  const bool holds_others_up =
      (budget_.turn_is_over() && budget_.is_awaited()) ||
      std::ranges::any_of(entries_, [&](const Entry& other) {
        return &other != &busy && other.stage != Stage::over &&
               (other.stage == Stage::running || other.has_pauses(Pauses::never));
      });
  const bool has_stalled =
      busy.has_pauses(Pauses::mostly) && spent > 3 * busy.turn_start + longest_turn;
  if (is_done_ || has_had_its_chance(busy) || (has_stalled && holds_others_up)) throw Unwind{&busy};
}

void Planner::charge(Entry& entry) {
  const std::int64_t steps = entry.budget.steps_spent() - entry.charged;
  entry.charged += steps;
  spent_ += steps;
  if (is_done_) return budget_.add_steps(steps);
  budget_.tick(steps);
  const Forecast left = forecast();
  budget_.report(spent_, left.least, left.most);
}

void Planner::record(Entry& entry, State state) {
  entry.stage = state == State::paused ? Stage::waiting : Stage::over;
  if (state == State::paused) return;
  is_done_ = state == State::done;
  if (is_done_ || winner_ == nullptr) winner_ = &entry;
}

void Planner::meet_limit(Entry& entry, const Error& limit, bool is_memory) {
  entry.budget.end_turn();
  if (const auto state = entry.trial ? entry.trial->salvage(limit) : std::nullopt) {
    record(entry, *state);
  } else {
    drop(entry, Stage::over, limit.what());
    entry.failure = std::current_exception();
  }
  // Starting again with more room pays if the others hold more bytes than that would lose steps.
  const auto held = static_cast<std::int64_t>(memory_ - std::min(memory_, budget_.memory_left()));
  const bool is_crowded = is_memory && !entry.trial && held > entry.budget.steps_spent() &&
                          !std::exchange(entry.was_crowded, true);
  if (is_crowded) entry.stage = Stage::crowded_out;
  for (auto later = entries_.rbegin(); &*later != &entry; ++later) {
    if (!is_crowded) {
      later->last_step = later->method.last_chance;
    } else if (later->trial && later->stage == Stage::waiting) {
      drop(*later, Stage::crowded_out, "another needed its memory");
    }
  }
}

void Planner::drop(Entry& entry, Stage stage, std::string note) {
  entry.trial.reset();
  entry.stage = stage;
  entry.note = std::move(note);
}

Forecast Planner::forecast() const {
  Forecast best{.least = std::numeric_limits<double>::infinity()};
  for (const Entry& entry : entries_) {
    if (entry.stage == Stage::over) continue;
    const Forecast left = entry.forecast();
    best = {std::min(best.least, left.least), std::min(best.most, left.most)};
  }
  return std::isinf(best.least) ? Forecast{} : best;
}

std::vector<std::string> Planner::log() const {
  std::vector<std::string> lines;
  for (const Entry& entry : entries_) {
    const std::int64_t spent = entry.budget.steps_spent();
    const std::string note = &entry == winner_     ? fmt::format("answered in {} steps", spent)
                             : !entry.note.empty() ? entry.note
                             : spent > 0           ? fmt::format("left off after {} steps", spent)
                                                   : "";
    if (!note.empty()) lines.push_back(fmt::format("{}: {}", entry.method.name, note));
  }
  return lines;
}

}  // namespace whowins::plan
