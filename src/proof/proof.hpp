#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "check/checked.hpp"
#include "proof/labels.hpp"
#include "rules/evaluator.hpp"

namespace whowins::proof {

/// What a solution is made of: where it changes are the hard cases for another program.
struct Anatomy {
  /// Sets of states, each of one outcome.
  std::vector<check::IntegerSet> regions{};
  /// Likewise. Variable i of each is a state's i-th value less that of `origin`.
  std::vector<automata::Automaton> automata{};
  check::State origin{};
};

/// The answers that a checked certificate gives. Each method of proof implements this.
class Proof {
 public:
  Proof(check::Checked checked, Budget& budget)
      : checked_(std::move(checked)), labels_(checked_.subject(), checked_.certificate(), budget) {}
  Proof(const Proof&) = delete;
  Proof& operator=(const Proof&) = delete;
  virtual ~Proof() = default;

  [[nodiscard]] const check::Checked& checked() const { return checked_; }
  [[nodiscard]] check::Subject& subject() const { return checked_.subject(); }
  [[nodiscard]] std::string_view method() const { return checked_.certificate().method(); }
  [[nodiscard]] check::Value value() const { return checked_.certificate().value(); }
  [[nodiscard]] const Labels& labels() const { return labels_; }

  /// For a state in the declared ranges, of any size. What it does not know stays unknown.
  Verdict verdict(const check::State& state, Budget& budget) const {
    return labels_.at(state, budget);
  }

  /// Visits what is left by each move from `from` that meets `goal`; repeats do no harm. No ending
  /// holds at `from`. The visitor may call `verdict`. False if some moves may be missing.
  virtual bool for_each_move_to(const check::State& from, const Goal& goal,
                                rules::MoveVisitor visit, Budget& budget) = 0;

  /// From a won or lost state, a move that makes progress: needed where play can loop or the turns
  /// are known. By default there is none, and any move to a lost state will do.
  virtual std::optional<Parts> best_move(const check::State& /*from*/, Budget& /*budget*/) {
    return std::nullopt;
  }

  /// How many states between two corners, all in range, have `outcome`, if it can tell at once.
  virtual std::optional<Integer> count(const check::State& lowest, const check::State& highest,
                                       Outcome outcome, Budget& budget) = 0;

  virtual Anatomy anatomy(Budget& budget) = 0;

 private:
  check::Checked checked_;
  Labels labels_;
};

/// The only way to a `Proof`: the checker, and then the audit. Throws `check::Rejected`.
std::unique_ptr<Proof> certify(const check::SharedSubject& subject, check::Certificate certificate,
                               Budget& budget);

}  // namespace whowins::proof
