#pragma once

#include "rules/rules.hpp"

namespace whowins::check {

/// The game beside a Nim heap of at most `size` counters, which is a new last coordinate. By the
/// theorem of Sprague and Grundy, that is lost where the heap is the game's Grundy value, if play
/// always ends. For size 0 it is the game itself. The rules must have Grundy values, and no split.
rules::Rules beside_nim_heap(rules::Rules game, const Integer& size);

}  // namespace whowins::check
