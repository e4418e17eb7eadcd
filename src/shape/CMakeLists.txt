target_sources(whowins PRIVATE
  amounts.cpp
  bounds.cpp
  cases.cpp
  cuts.cpp
  flat_moves.cpp
  linear_form.cpp
  loop_stops.cpp
  rays.cpp
)
