target_sources(whowins PRIVATE
  finders.cpp
)
