target_sources(whowins PRIVATE
  condition_text.cpp
  cone_learner.cpp
  far_hunt.cpp
  finders.cpp
  guess.cpp
  hunt.cpp
  layers.cpp
  linear_finder.cpp
  period_finder.cpp
  prover.cpp
  sample_table.cpp
  small_forms.cpp
)

# Guessing automata.
target_sources(whowins PRIVATE
  automaton_finder.cpp
  automaton_learner.cpp
  bit_formulas.cpp
  box_scanner.cpp
  heap_terms.cpp
  natural_table.cpp
  patterns.cpp
)
