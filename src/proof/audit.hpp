#pragma once

#include "proof/proof.hpp"

namespace whowins::proof {

class AuditFailed : public check::Rejected {
 public:
  using Rejected::Rejected;
};

/// Tests the conditions of a proof at some hundreds of states, with the evaluator alone, and throws
/// `AuditFailed` if one fails. It can never make a proof pass. Where a state has too many moves
/// to list, `player`, unless null, is asked for its winning move, which must then stand the test.
void audit(check::Subject& subject, const check::Certificate& certificate, Proof* player,
           Budget& budget);

}  // namespace whowins::proof
