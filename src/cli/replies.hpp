#pragma once

#include <string>

#include "solve/answers.hpp"

/// The forms in which `solve` prints a reply, each on one line.
namespace whowins::cli {

std::string reply_as_text(const rules::Rules& rules, const solve::Query& query,
                          const solve::Reply& reply, const search::Needs& needs);
std::string reply_as_json(const rules::Rules& rules, const solve::Query& query,
                          const solve::Reply& reply, const search::Needs& needs);

}  // namespace whowins::cli
