target_sources(whowins PRIVATE
  request.cpp
  solution.cpp
)
