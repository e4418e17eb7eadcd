#pragma once

#include "check/certificate.hpp"
#include "check/linear_game.hpp"

namespace whowins::check {

/// Throws `BadWitness` unless every move of the game, and each part of a split, lowers the ranking.
void check_ranking(const Ranking& ranking, Subject& subject, const LinearGame& game,
                   Budget& budget);

}  // namespace whowins::check
