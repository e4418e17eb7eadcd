target_sources(whowins PRIVATE
  amounts.cpp
  bounds.cpp
  cases.cpp
  cuts.cpp
  flat_moves.cpp
  linear_form.cpp
  loop_stops.cpp
  rays.cpp
  integer_set.cpp
  linear_audit.cpp
  linear_game.cpp
  linear_reader.cpp
  termination.cpp
)
