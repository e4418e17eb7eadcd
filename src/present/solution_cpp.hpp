#pragma once

#include <string>

#include "check/certificate.hpp"

/// C++17 that defines `Outcome outcome_of(const State& s)` for states in range or, from Grundy
/// values, only `Int grundy_of(const State& s)`. Before it stand the common standard headers,
/// `using Int = long long`, `using State = std::array<Int, N>`, `enum class Outcome { win, lose,
/// draw }`, `[[noreturn]] void refuse(const char* why)`, and the exact arithmetic of
/// cpp_expression.hpp. Values read are at most 2^63 - 1 in size.
namespace whowins::present {

std::string to_cpp(const check::LinearSolution& solution, check::Subject& subject, Budget& budget);
std::string to_cpp(const check::PeriodicTable& table, check::Subject& subject, Budget& budget);
std::string to_cpp(const check::AutomaticSolution& solution, check::Subject& subject,
                   Budget& budget);

}  // namespace whowins::present
