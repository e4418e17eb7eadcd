#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "check/certificate.hpp"

/// The certificate file, whose format docs/proofs.md describes. It holds no statement: that is
/// worded anew from the checked proof, so its wording may change while old files still verify.
namespace whowins::proof {

constexpr std::size_t max_certificate_bytes = 256 << 20;

/// With `where_grundy`, it is about where the Grundy value is that number. It then holds all the
/// values, or else the outcomes of the rules `beside_nim_heap`, which must be the subject's.
std::string write_certificate(const check::Subject& subject, const check::Certificate& certificate,
                              const std::optional<Integer>& where_grundy = std::nullopt);

struct CertificateFile {
  check::SharedSubject subject{};
  check::Certificate certificate{};
  /// False for version 1.
  bool has_witnesses = true;
  std::optional<Integer> where_grundy{};
};

/// Reads, and checks nothing but that it was made for `rules`, whose parameters are unbound. Throws
/// `check::Rejected`, or another `Error`, naming `source`, when `text` is no certificate at all.
CertificateFile read_certificate(std::string_view text, const std::string& source,
                                 const rules::Rules& rules, Budget& budget);

/// Written out and read back, so that what is then checked is what a user can keep.
check::Certificate as_saved(check::Subject& subject, const check::Certificate& certificate,
                            Budget& budget);

/// Whatever is wrong inside a certificate, such as a formula that does not parse, rejects it.
void rejecting_bad_input(FunctionRef<void()> work);

}  // namespace whowins::proof
