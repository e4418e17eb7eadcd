#pragma once

#include <string>

#include "whowins/solver.hpp"

/// The forms in which `solve` prints an answer, each on one line.
namespace whowins::cli {

std::string answer_as_text(const Game& game, const Query& query, const Answer& answer,
                           const Wanted& wanted);
std::string answer_as_json(const Game& game, const Query& query, const Answer& answer,
                           bool with_score);

/// " in 3 turns", or nothing.
std::string turns_text(const Answer& answer);

}  // namespace whowins::cli
