target_sources(whowins PRIVATE
  finders.cpp
)

# Guessing automata.
target_sources(whowins PRIVATE
  automaton_finder.cpp
  automaton_learner.cpp
  box_scanner.cpp
  heap_terms.cpp
  natural_table.cpp
  patterns.cpp
)
