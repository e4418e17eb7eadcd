#pragma once

#include "proof/linear_solution.hpp"
#include "proof/proof.hpp"

namespace whowins::proof {

std::unique_ptr<Proof> make_linear_proof(const SharedSubject& subject, LinearSolution solution);

std::unique_ptr<Proof> read_linear_proof(const SharedSubject& subject, Value value,
                                         const Json& body, Budget& budget);

}  // namespace whowins::proof
