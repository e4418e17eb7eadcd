#pragma once

#include <nlohmann/json.hpp>

#include "check/certificate.hpp"

/// The "proof" member of a certificate. Integers that may pass 2^53 are decimal strings.
namespace whowins::proof {

using Json = nlohmann::ordered_json;

Json to_json(const check::Solution& solution, const check::Subject& subject);

/// It trusts nothing: on a wrong shape it throws `check::Rejected`, or lets the JSON library throw.
/// Without `has_witnesses`, those stay empty.
check::Solution read_solution(const std::string& method, check::Value value, const Json& body,
                              bool has_witnesses, check::Subject& subject, Budget& budget);

/// Throws `check::Rejected`, with the `name`, unless it is a whole number in that range.
std::int64_t read_count(const Json& number, const char* name, std::int64_t least,
                        std::int64_t most);
Json integers_to_json(const std::vector<Integer>& values);
std::vector<Integer> read_integers(const Json& list);

}  // namespace whowins::proof
