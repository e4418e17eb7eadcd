target_sources(whowins PRIVATE
  engines.cpp
  game_graph.cpp
  graph_search.cpp
  position_index.cpp
  reference.cpp
  request.cpp
  retrograde.cpp
  solution.cpp
  sums.cpp
)
