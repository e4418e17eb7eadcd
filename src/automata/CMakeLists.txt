target_sources(whowins PRIVATE
  automaton.cpp
  digit_patterns.cpp
  dot.cpp
  linear.cpp
  logic.cpp
  members.cpp
  numeration.cpp
)
