#pragma once

#include <set>

#include "infer/box.hpp"

/// The numbers that the rules name. A formula may need them, and small tests may never reach them.
namespace whowins::infer {

/// The absolute values of those on which the box's answer depends, but for characters.
std::set<Integer> constants_of(const Box& box);

/// One that the examples have not been seen to depend on, so that they say nothing of where it
/// matters.
std::optional<Integer> untested_constant(const Box& box, const std::vector<Example>& examples,
                                         Budget& budget);

}  // namespace whowins::infer
