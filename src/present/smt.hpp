#pragma once

#include <string>

#include "check/certificate.hpp"
#include "present/formula.hpp"

namespace whowins::present {

/// An SMT-LIB 2.6 script in which every `(check-sat)` answers `unsat` only if the certificate is
/// true. It need not be checked. Throws `Unwritable` for an automaton, and for rules with splits.
std::string to_smt2(check::Subject& subject, const check::Certificate& certificate, Budget& budget);

}  // namespace whowins::present
