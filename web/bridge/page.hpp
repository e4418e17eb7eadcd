#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string_view>

#include "whowins/solver.hpp"

/// Answers the page's requests with the public API. ../src/solver/protocol.ts has their forms.
namespace page {

using Json = nlohmann::json;

/// The reply, which is `{"result": ...}` or `{"failure": ...}`.
std::string reply_to(std::string_view request);

Json describe(const whowins::Game& game, const whowins::Limits& limits);
Json extent(whowins::Solver& solver, const Json& request);
Json picture(whowins::Solver& solver, const Json& request);

whowins::Value value_named(const std::string& name);

// These reach the page at once, ahead of the reply.
void send_progress(const std::string& json);
void send_numbers(std::span<const double> numbers);

}  // namespace page
