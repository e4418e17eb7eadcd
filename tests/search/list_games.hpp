#pragma once

#include <string>

#include "search/dice.hpp"

/// Random rules with lists and scores.
namespace whowins::test {

/// Parameters with defaults: a row A, pairs E over 0..11, lists G of any length, and a cube C.
std::string random_data(Dice& dice);
/// A number made from that data, x, y and, if asked, a list P and pairs Q. It may fail.
std::string number_from_lists(Dice& dice, int depth, bool has_list_coordinates = false);

// Each has a `start`.

/// On l and r, both in 0..12, with moves that each keep to one way.
std::string game_with_scores(Dice& dice);
/// On i, and perhaps j, both in 0..32, with scores and long runs of choices.
std::string game_with_windows(Dice& dice);
/// On l and r, with scores, and moves that change l only a little.
std::string game_of_short_steps(Dice& dice);
/// On x and y, both in 0..12, with loops in loops and conditions on their sums.
std::string game_with_nested_loops(Dice& dice);
/// On a list of three numbers in 0..2, where play can loop.
std::string list_game_with_loops(Dice& dice);
/// On v in 0..11.
std::string game_on_a_graph(Dice& dice);
/// On n in 0..12.
std::string game_with_repeated_parts(Dice& dice);
/// On x and y, both in 0..12.
std::string rays_with_listed_cells(Dice& dice);
std::string game_on_a_list(Dice& dice);

}  // namespace whowins::test
