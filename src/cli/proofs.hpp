#pragma once

#include <string>
#include <vector>

#include "discover/prover.hpp"

/// What `prove`, `verify` and `export` share.
namespace whowins::cli {

/// The game with the parameters that `words` give. It prints the rules' warnings, and a note for
/// each default that is not used.
discover::SharedStudy load_subject(const std::string& game, const std::vector<std::string>& words,
                                   Budget& budget);

/// What a proof covers: "every position, and all N, K and L", or "every position, with K=3".
std::string scope_of(const check::Subject& subject);

}  // namespace whowins::cli
