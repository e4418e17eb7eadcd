target_sources(whowins PRIVATE
  automatic_expression.cpp
  automaton_cpp.cpp
  automaton_reading.cpp
  automaton_statement.cpp
  cpp_expression.cpp
  digit_patterns.cpp
  dot.cpp
  export.cpp
  linear_statement.cpp
  period_statement.cpp
  solution_cpp.cpp
  statement.cpp
)
