#pragma once

#include "discover/study.hpp"
#include "proof/certificate_file.hpp"
#include "proof/proof.hpp"

/// The ways from a solution, or a file, to the checker. All throw `check::Rejected`.
namespace whowins::discover {

/// Gives a finder's solution its witnesses, and checks it as it would be saved.
std::unique_ptr<proof::Proof> certify(check::Solution solution, const SharedStudy& study,
                                      Budget& budget, check::Precision precision = {});

/// Reads a certificate without checking it. One of version 1 gets the witnesses that can be found.
proof::CertificateFile open_certificate(std::string_view text, const std::string& source,
                                        const rules::Rules& rules, Budget& budget);

/// Where a witness for version 1 was not found, and nothing shows the solution to be false, it
/// throws an `Error` of kind `limit` instead.
std::unique_ptr<proof::Proof> verify(const proof::CertificateFile& file, Budget& budget);

}  // namespace whowins::discover
