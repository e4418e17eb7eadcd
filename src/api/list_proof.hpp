#pragma once

#include "api/inside.hpp"

/// `prove` and `verify` where the position holds a list.
namespace whowins {

/// A proof for every length, and else a guess.
Proof prove_lists(Inside::State& state, Value value, Budget& budget);
Proof prove_lists(Inside::State& state, const Claim& claim, Budget& budget);
/// Throws `check::Rejected`.
Proof verify_lists(Inside::State& state, std::string_view certificate, const std::string& source,
                   Budget& budget);

/// What is proved of: "every position and all K, with S=1,3,4".
std::string scope_of(std::string positions, const std::vector<rules::Declaration>& symbolic,
                     const rules::Arguments& arguments);

}  // namespace whowins
