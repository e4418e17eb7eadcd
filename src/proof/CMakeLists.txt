target_sources(whowins PRIVATE
  methods.cpp
  subject.cpp
)

# Proofs by automata.
target_sources(whowins PRIVATE
  automatic_expression.cpp
  automatic_game.cpp
  automaton_cpp.cpp
  automaton_proof.cpp
  automaton_reading.cpp
  natural_game.cpp
)
