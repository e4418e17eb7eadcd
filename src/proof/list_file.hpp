#pragma once

#include "proof/list_proof.hpp"

/// The certificate of a proof over lists, whose format docs/list-proofs.md describes.
namespace whowins::proof {

std::string write_certificate(const check::Reduced& reduced, const check::Certificate& plain);

/// Reads it, and gives it to the checker and the audit. Throws as `read_certificate` does.
std::shared_ptr<ListProof> verify_list_certificate(std::string_view text, const std::string& source,
                                                   const rules::Rules& rules, Budget& budget);

}  // namespace whowins::proof
