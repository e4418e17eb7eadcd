target_sources(whowins PRIVATE
  automaton.cpp
  linear.cpp
  logic.cpp
  numeration.cpp
)
