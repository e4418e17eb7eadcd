target_sources(whowins PRIVATE
  audit.cpp
  automaton_answers.cpp
  certificate_file.cpp
  labels.cpp
  landmarks.cpp
  linear_answers.cpp
  members.cpp
  period_answers.cpp
  proof.cpp
  set_queries.cpp
  solution_json.cpp
)
