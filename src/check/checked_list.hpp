#pragma once

#include "check/checked.hpp"
#include "check/heap_game.hpp"
#include "check/list_subject.hpp"
#include "check/reduction.hpp"

namespace whowins::check {

/// A reduction that has passed the checker. Both classes here throw `Rejected`, or `NotLinear`
/// where the rules are not of the method's kind.
class Reduced {
 public:
  Reduced(std::shared_ptr<const ListSubject> subject, Reduction reduction, Budget& budget);
  Reduced(const Reduced&) = delete;
  Reduced& operator=(const Reduced&) = delete;
  ~Reduced() = default;

  [[nodiscard]] const ListSubject& subject() const { return *subject_; }
  [[nodiscard]] const Reduction& reduction() const { return reduction_; }
  [[nodiscard]] const LocalRules& local() const { return local_; }
  /// What is left to prove.
  [[nodiscard]] const SharedSubject& plain() const { return plain_; }
  /// One of these two is set.
  [[nodiscard]] const std::optional<HeapGame>& heaps() const { return heaps_; }
  [[nodiscard]] const std::optional<ListSummary>& summary() const { return summary_; }
  /// With a summary: each variable of a plain state, as an expression over it.
  [[nodiscard]] const std::vector<Expr>& state() const { return state_; }

 private:
  void reduce(const HeapSum&, Budget& budget);
  void reduce(const CountGame& counts, Budget& budget);
  void reduce(const Fold& fold, Budget& budget);

  std::shared_ptr<const ListSubject> subject_;
  Reduction reduction_;
  LocalRules local_;
  std::optional<HeapGame> heaps_;
  std::optional<ListSummary> summary_;
  SharedSubject plain_;
  std::vector<Expr> state_;
};

/// A whole proof over lists that has passed the checker: nothing else can make one.
class CheckedList {
 public:
  /// For heaps or counts, with a proof about the plain subject itself.
  CheckedList(std::shared_ptr<const Reduced> reduced, const Checked& plain, Budget& budget);
  /// For a fold.
  CheckedList(std::shared_ptr<const Reduced> reduced, Certificate plain, Budget& budget);

  [[nodiscard]] const Reduced& reduced() const { return *reduced_; }
  [[nodiscard]] const Certificate& plain() const { return plain_; }
  /// What it proves of the lists.
  [[nodiscard]] Value value() const;

 private:
  std::shared_ptr<const Reduced> reduced_;
  Certificate plain_;
};

}  // namespace whowins::check
