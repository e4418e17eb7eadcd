#pragma once

#include <string>

#include "search/dice.hpp"

/// Random rules of each engine's shape, in many spellings. With `near_miss`, one line is added that
/// looks like the shape and usually is not.
namespace whowins::test {

/// On x, y and, where `dimensions` is 3, z.
std::string game_of_lines(Dice& dice, int dimensions, bool near_miss);
/// These four are on n.
std::string game_of_counting_up(Dice& dice);
std::string game_of_amounts(Dice& dice, bool near_miss);
std::string game_of_cuts(Dice& dice, bool near_miss);
std::string game_of_progressions(Dice& dice, bool near_miss);
/// On x and y, both in 0..9.
std::string board_of_progressions(Dice& dice);
/// On x and y. Unless it may loop, each move makes x + y smaller.
std::string shapeless_game(Dice& dice, bool may_loop);

}  // namespace whowins::test
