#pragma once

#include "proof/list_proof.hpp"

namespace whowins::present {

std::string statement_of(const proof::ListProof& proof, Budget& budget);

/// For a sum of heaps whose values have a formula: the list's Grundy value, or where it is lost.
std::optional<std::string> formula_over_heaps(const proof::ListProof& proof, check::Value value,
                                              Budget& budget);

}  // namespace whowins::present
