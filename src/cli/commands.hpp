#pragma once

#include "cli/command.hpp"

/// One function, in a file of its own, adds each command to the program.
namespace whowins::cli {

void add_judge(Command& program);

}  // namespace whowins::cli
