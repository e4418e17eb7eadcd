#pragma once

#include <map>
#include <string>

#include "check/certificate.hpp"
#include "present/formula.hpp"

namespace whowins::present {

constexpr const char* walnut_commands = "Command Files/whowins.txt";

/// Files for the Walnut prover, by their paths in its folder. The commands print TRUE for every
/// condition only if the certificate is true. It need not be checked. Throws `Unwritable` if the
/// proof has no automaton, or a number is too large for Walnut.
std::map<std::string, std::string> to_walnut(check::Subject& subject,
                                             const check::Certificate& certificate, Budget& budget);

}  // namespace whowins::present
