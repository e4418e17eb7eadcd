#pragma once

#include "proof/periodic_table.hpp"

namespace whowins::proof {

std::unique_ptr<Proof> make_period_proof(const SharedSubject& subject, PeriodicTable table);

std::unique_ptr<Proof> read_period_proof(const SharedSubject& subject, Value value,
                                         const Json& body, Budget& budget);

}  // namespace whowins::proof
