#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "proof/proof.hpp"

/// The certificate file, whose format docs/proofs.md describes. It holds no statement: that is
/// worded anew from the checked proof, so its wording may change while old files still verify.
namespace whowins::proof {

constexpr std::size_t max_certificate_bytes = 16 << 20;

std::string write_certificate(const Proof& proof);

/// The proof in `text`, once it has been checked against `rules`, whose parameters are unbound.
/// Throws `Rejected` when it is wrong, and another `Error`, naming `source`, when `text` is not a
/// certificate at all or the check does not finish.
std::unique_ptr<Proof> verify_certificate(std::string_view text, const std::string& source,
                                          const rules::Rules& rules, Budget& budget);

/// Writes `proof`, reads it back and checks that, exactly as `verify_certificate` does, but with
/// the readings of the rules that its subject already has.
std::unique_ptr<Proof> certify(const Proof& proof, const SharedSubject& subject, Budget& budget);

}  // namespace whowins::proof
