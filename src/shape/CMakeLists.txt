target_sources(whowins PRIVATE
  bounds.cpp
  integer_set.cpp
  linear_audit.cpp
  linear_game.cpp
  linear_reader.cpp
  termination.cpp
)
