target_sources(whowins PRIVATE
  certificate.cpp
  cpp_expression.cpp
  export.cpp
  linear_conditions.cpp
  linear_proof.cpp
  linear_solution.cpp
  methods.cpp
  subject.cpp
  symbolic_period.cpp
)

# Proofs by automata.
target_sources(whowins PRIVATE
  automatic_expression.cpp
  automatic_game.cpp
  automaton_cpp.cpp
  automaton_proof.cpp
  automaton_reading.cpp
  automaton_statement.cpp
  natural_game.cpp
)

# Proofs by periods.
target_sources(whowins PRIVATE
  period_conditions.cpp
  period_proof.cpp
  period_statement.cpp
  periodic_table.cpp
  split_lines.cpp
)
