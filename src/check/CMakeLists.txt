target_sources(whowins PRIVATE
  automatic_game.cpp
  checked.cpp
  integer_set.cpp
  linear_check.cpp
  linear_conditions.cpp
  linear_game.cpp
  linear_reader.cpp
  linear_solution.cpp
  natural_game.cpp
  period_conditions.cpp
  periodic_table.cpp
  set_context.cpp
  split_lines.cpp
  subject.cpp
  symbolic_period.cpp
)
