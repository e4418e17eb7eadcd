#pragma once

#include "check/certificate.hpp"
#include "present/formula.hpp"

namespace whowins::present {

/// All that makes a certificate true, as logic, written from the rules' trees alone.
struct Conditions {
  struct Predicate {
    std::string name;
    std::string meaning;
    /// A state, and perhaps more numbers.
    std::vector<Binder> parameters;
    /// It calls only earlier predicates. There is none for one of the certificate's automata, which
    /// are named `lose`, `draw` and `grundy`.
    std::optional<Formula> body;
  };
  struct Condition {
    std::string meaning;
    /// Over `state`. The condition is that this never holds.
    Formula fault;
    bool reads_cells = false;
  };

  /// With an automaton proof, each has its origin as `lowest`.
  std::vector<Binder> state;
  std::vector<std::int32_t> cells;
  std::vector<Predicate> predicates;
  std::vector<Condition> conditions;
};

/// The certificate need not be checked. Splits call `xor`, the nim-sum of two numbers and a third.
/// Throws `Error` if it is too malformed to state, and `Unwritable` if the rules are not linear.
Conditions conditions_of(check::Subject& subject, const check::Certificate& certificate,
                         Budget& budget);

}  // namespace whowins::present
