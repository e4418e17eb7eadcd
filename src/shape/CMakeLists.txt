target_sources(whowins PRIVATE
  integer_set.cpp
  linear_audit.cpp
  linear_game.cpp
  linear_reader.cpp
  termination.cpp
)
