#pragma once

#include "cli/command.hpp"

/// One function, in a file of its own, adds each command to the program.
namespace whowins::cli {

void add_judge(Command& program);
void add_games(Command& program);
void add_check(Command& program);
void add_play(Command& program);
void add_plot(Command& program);
void add_solve(Command& program);
void add_table(Command& program);
void add_prove(Command& program);
void add_verify(Command& program);
void add_export(Command& program);

}  // namespace whowins::cli
