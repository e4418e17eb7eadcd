#pragma once

#include "check/checked_list.hpp"
#include "proof/proof.hpp"

namespace whowins::proof {

/// The answers that a proof over lists gives. `given` holds a number for each symbolic parameter.
class ListProof {
 public:
  /// The checker, and then the audit. Throws `check::Rejected` or `check::NotLinear`.
  ListProof(const std::shared_ptr<const check::Reduced>& reduced, check::Certificate plain,
            Budget& budget);
  ListProof(const ListProof&) = delete;
  ListProof& operator=(const ListProof&) = delete;
  ~ListProof() = default;

  [[nodiscard]] const check::CheckedList& checked() const { return checked_; }
  [[nodiscard]] const check::Reduced& reduced() const { return checked_.reduced(); }
  [[nodiscard]] std::string_view method() const;
  /// That of the plain subject. Null for a fold.
  [[nodiscard]] Proof* plain() const { return plain_.get(); }

  /// For a position in range. It is unknown if the list's length is not the proof's.
  Verdict verdict(const rules::Substitution& given, const Position& position, Budget& budget) const;
  /// For a sum of heaps: visits moves that meet `goal`, one for each different heap and what it
  /// may become. False if it cannot tell the order of what they leave, or some may be missing.
  bool for_each_move_to(const rules::Substitution& given, const Position& position,
                        const Goal& goal, rules::MoveVisitor visit, Budget& budget) const;

 private:
  /// What the result of a sum of heaps depends on.
  struct Totals {
    Integer nim_sum;
    std::int64_t above_one = 0;

    void add(const Integer& value, int copies);
  };

  [[nodiscard]] check::State heap_state(const rules::Substitution& given, const Datum& heap) const;
  Totals totals_of(const rules::Substitution& given, const Datum& list, Budget& budget) const;
  [[nodiscard]] Verdict verdict_of(const Totals& totals) const;
  check::State summary_of(const rules::Substitution& given, const std::vector<Datum>& position,
                          Budget& budget) const;

  std::unique_ptr<Proof> plain_;
  check::CheckedList checked_;
  Labels labels_;
};

/// Tests the conditions of the proof at some hundreds of lists, with the evaluator alone, and
/// throws `AuditFailed` if one fails.
void audit_lists(const ListProof& proof, Budget& budget);

}  // namespace whowins::proof
