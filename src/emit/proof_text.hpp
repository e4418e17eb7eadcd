#pragma once

#include "check/certificate.hpp"
#include "emit/method.hpp"

namespace whowins::emit {

/// The solution as `proof::outcome_of` or `proof::grundy_of`, with no `code` yet.
MethodText proof_support(check::Subject& subject, const check::Solution& solution,
                         const Task& task);
/// Statements that return the goal's value from those, for a state with these values.
std::string answer_from_proof(check::Value proved, const std::vector<std::string>& state,
                              const Goal& goal);

/// `proof_method` for a position that holds a list.
std::optional<Method> list_proof_method(const Task& task, int effort);

}  // namespace whowins::emit
