target_sources(whowins PRIVATE
  answers.cpp
  batch_file.cpp
  explain.cpp
  formula_engine.cpp
  game.cpp
  query.cpp
  ranges.cpp
  solver.cpp
  table.cpp
  words.cpp
)
