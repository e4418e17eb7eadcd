#pragma once

#include "proof/proof.hpp"

/// For `certify`: each method's answers, chosen by the type of its solution.
namespace whowins::proof {

template <typename Solution>
std::unique_ptr<Proof> answers_from(check::Checked checked, Budget& budget);

template <>
std::unique_ptr<Proof> answers_from<check::LinearSolution>(check::Checked, Budget&);
template <>
std::unique_ptr<Proof> answers_from<check::AutomaticSolution>(check::Checked, Budget&);
template <>
std::unique_ptr<Proof> answers_from<check::PeriodicTable>(check::Checked, Budget&);

}  // namespace whowins::proof
